"""The tumours' calls in a VCF that VEP or SnpEff has annotated, as one long table."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from tempfile import NamedTemporaryFile
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from mutbench.errors import InputError, examples
from mutbench.io.patients import BARCODE, PLACEHOLDERS, Identifiers, sample_in_name
from mutbench.io.source import Intake, Source
from mutbench.io.text.header import key
from mutbench.io.text.sheets import lines_of
from mutbench.numerics.arrays import Array

FIELDS = {
    "allele": ("allele",),
    "gene": ("symbol", "gene_name", "gene"),
    "variant_class": ("consequence", "annotation"),
    "protein_change": ("hgvsp", "hgvs_p"),
}
"""Their names in VEP's annotation and in SnpEff's."""
COLUMNS = ["sample", "gene", "variant_class", "protein_change", "chromosome", "position", "filter", "status"]
DECLARED = re.compile(r"(?:##|[<,])(tumor_sample|derived|normal_sample|original)=([^,>\n]+)", re.IGNORECASE)
PAIRED_FILE = re.compile(r"(.+?)_vs_([^.]+)")
"""nf-core/sarek names a file after its tumour and its normal, and their columns `<patient>_<sample>`."""


class VcfCalls(NamedTuple):
    """One file's rows, as `read_calls` gives a table's, and the samples that it shows to be normals."""

    calls: pd.DataFrame
    normals: set[str]


def read_vcf(source: Source, ids: Identifiers, intake: Intake) -> VcfCalls:
    """Read the small variants that each tumour carries. One that its normal carries too has the status `germline`."""
    with _opened(source) as vcf:
        field, positions = _annotation(source, vcf)
        samples = vcf.samples or [""]
        normals = _normals(source, samples, vcf.raw_header, ids)
        tumours = {at: _named(source, sample, ids) for at, sample in enumerate(samples) if sample not in normals}
        if (
            len(tumours) == 1
            and not any(map(ids.knows, *tumours.values()))
            and ids.listed_as(sample_in_name(source, ids))
        ):
            tumours = dict.fromkeys(tumours, (sample_in_name(source, ids), ""))
        intake.say(
            source, "read as VCF", f"annotation: {field}, tumours: {examples(name for name, _ in tumours.values())}"
        )
        intake.note(source, "columns of normals passed over", normals)
        own_normals = {at: _normals_of(samples[at], samples, normals, ids) for at in tumours}
        rows, structural = [], 0
        for record in vcf:
            if record.INFO.get("SVTYPE"):
                structural += 1
                continue
            place = record.CHROM, record.POS, ";".join(record.FILTERS)
            for allele, effects in _effects(record, record.INFO.get(field) or "", positions).items():
                carries, fractions = _carriers(record, allele), _fractions(record, allele, len(samples))
                for at in tumours.keys() & set(np.flatnonzero(carries).tolist()):
                    status = "germline" if "GT" in record.FORMAT and carries[own_normals[at]].any() else ""
                    rows += [(tumours[at][0], *effect, *place, status, fractions[at]) for effect in effects]
    if structural:
        intake.tally(source, "structural variants left out", structural)
    listed = pd.DataFrame(list(tumours.values()), columns=["sample", "owner"], dtype=object)
    calls = pd.concat([pd.DataFrame(rows, columns=[*COLUMNS, "allele_fraction"]), listed], ignore_index=True)
    paired = PAIRED_FILE.match(source.filename)
    return VcfCalls(calls, normals | ({paired[2]} if paired else set()))


@contextmanager
def _opened(source: Source) -> Iterator[Any]:
    """htslib reads a plain copy, so that archives, line ends and limits on size work as for any other file."""
    from cyvcf2 import VCF
    from cyvcf2.cyvcf2 import set_htslib_log_level

    set_htslib_log_level(1)  # It warns of each contig that the header does not declare.
    with NamedTemporaryFile("w", encoding="utf-8", suffix=".vcf") as copy:
        tabs = 0
        for line in (line for line in lines_of(source) if not line.isspace()):
            tabs = line.rstrip().count("\t") if line.startswith("#CHROM") else tabs
            if line.count("\t") < tabs:  # htslib would take what there is of it.
                raise source.fault(f"it may be cut short, since the row {line[:40]!r} lacks some columns.")
            copy.write(line)
        copy.flush()
        try:
            vcf = VCF(copy.name)
            yield vcf
            vcf.close()
        except InputError:
            raise
        except Exception as error:  # cyvcf2 raises plain ones.
            raise source.fault(f"it cannot be read as a VCF, and may be damaged or cut short ({error}).") from None


def _annotation(source: Source, vcf: Any) -> tuple[str, Mapping[str, int]]:
    """The INFO field that holds the annotation, and the position in it of each of `FIELDS` that it has."""
    if "##filtering_status=Warning: unfiltered" in vcf.raw_header:
        raise source.fault("these calls of Mutect2 are unfiltered, and so mostly false. Run FilterMutectCalls first.")
    for field in "CSQ", "vep", "ANN":
        if described := re.search(rf'^##INFO=<ID={field},.*?Description="[^"]*?([^":]*\|[^"]*)"', vcf.raw_header, re.M):
            keys = [key(name) for name in described[1].split("|")]
            found = {role: keys.index(name) for role, names in FIELDS.items() for name in names[::-1] if name in keys}
            if found.keys() >= {"gene", "variant_class"}:
                return field, found
    raise source.fault(
        "this VCF does not say which gene each variant hits. Annotate it with `vep --vcf --symbol` or with SnpEff; "
        "in nf-core/sarek, add vep or snpeff to `--tools`, and give the folder `annotation`."
    )


def _normals(source: Source, samples: Sequence[str], header: str, ids: Identifiers) -> set[str]:
    """The columns that are no tumours, by the first kind of evidence that there is."""
    declared = [(role.lower(), name) for role, name in DECLARED.findall(header) if name in samples]
    tumours = {name for role, name in declared if role in ("tumor_sample", "derived")}
    if (chosen := source.columns.get("sample")) is not None:
        if chosen not in [*samples, *range(1, len(samples) + 1)]:
            raise source.fault(f"it has no sample {chosen!r}, only {examples(samples)}.")
        return set(samples) - {samples[chosen - 1] if isinstance(chosen, int) else chosen}
    paired = PAIRED_FILE.match(source.filename)
    normals = (
        {name for _, name in declared} - tumours
        or {sample for sample in samples if paired and f"_{sample}".endswith(f"_{paired[2]}")}
        or (ids.normals_among(samples) if len(samples) > 1 else set())
        or (set(samples) - tumours if len(samples) == 2 and tumours else set())
    )
    if normals == set(samples):
        raise source.fault(f"it has no tumour sample, only {examples(samples)}.")
    unsure = [each for each in samples if not (normals or BARCODE.fullmatch(each) or ids.reason_to_leave_out(each))]
    share_a_patient = len({ids.owner(each) or each for each in unsure}) < len(unsure)
    if share_a_patient or (len(unsure) == len(samples) == 2 and not all(map(ids.knows, unsure))):
        raise source.fault(
            f"it is not clear which of {examples(unsure)} are tumours and which are normals. Give the tumour's name or "
            "number with `columns: {sample: 2}`, or list the samples under `samples:`, with Tumor or Normal as their "
            "`sample_type`."
        )
    return normals


def _normals_of(tumour: str, samples: Sequence[str], normals: set[str], ids: Identifiers) -> list[int]:
    """The positions of a tumour's own normals. In the file of one pair, the other column is."""
    is_pair = len(samples) == 2
    return [
        at for at, each in enumerate(samples) if each in normals and (is_pair or ids.donor(each) == ids.donor(tumour))
    ]


def _named(source: Source, sample: str, ids: Identifiers) -> tuple[str, str]:
    """A tumour's name and, if the file shows it, its patient's."""
    in_name = paired[1] if (paired := PAIRED_FILE.match(source.filename)) else sample_in_name(source, ids)
    if not sample or sample.lower() in PLACEHOLDERS:
        return in_name, ""
    if ids.knows(sample) or not sample.endswith(f"_{in_name}"):
        return sample, ""
    patient = sample.removesuffix(f"_{in_name}")
    return in_name, patient if ids.knows(patient) and not ids.knows(in_name) else ""


def _carriers(record: Any, allele: int) -> Array:
    """Whether each sample has an allele. Without genotypes, as from Strelka, any value shows that it has."""
    if "GT" in record.FORMAT:
        return (record.genotype.array()[:, :-1] == allele).any(axis=1)
    return np.array([bool(cell.strip(".:,\n")) for cell in str(record).split("\t")[9:]] or [True])


def _effects(record: Any, annotation: str, positions: Mapping[str, int]) -> dict[int, set[tuple[str, ...]]]:
    """The gene, class and protein change in each transcript, by the number of the allele."""
    # VEP drops a first base that all alleles share.
    trimmed = len({allele[:1] for allele in [record.REF, *record.ALT]}) == 1
    spellings = [record.ALT, [allele[1:] or "-" for allele in record.ALT] if trimmed else []]
    entries = [entry.split("|") for entry in annotation.split(",") if entry]
    used = {entry[positions.get("allele", 0)] for entry in entries}
    alleles = max(spellings, key=lambda spelling: len(used.intersection(spelling)))
    found: dict[int, set[tuple[str, ...]]] = {}
    for entry in entries:
        allele, *effect = (entry[positions[role]] if role in positions else "" for role in FIELDS)
        if len(record.ALT) == 1 or allele in alleles:
            found.setdefault(1 if len(record.ALT) == 1 else alleles.index(allele) + 1, set()).add(tuple(effect))
    return found


def _fractions(record: Any, allele: int, samples: int) -> Array:
    """Each sample's share of reads with an allele: from AF, from AD, or from Strelka's counts."""
    fields, counted = (
        record.FORMAT,
        ["TAR", "TIR"] if "TIR" in record.FORMAT else [f"{record.REF}U", f"{record.ALT[0]}U"],
    )
    if "AF" in fields and (given := record.format("AF")).shape[-1] >= allele and given.dtype.kind == "f":
        return given[:, allele - 1].astype(float)
    if "AD" in fields and (given := record.format("AD")).shape[-1] > allele and given.dtype.kind == "i":
        reads = given.clip(0)
    elif set(counted) <= set(fields):
        reads, allele = np.column_stack([record.format(field)[:, 0].clip(0) for field in counted]), 1
    else:
        return np.full(samples, np.nan)
    return reads[:, allele] / np.where(reads.sum(axis=1), reads.sum(axis=1), np.nan)
