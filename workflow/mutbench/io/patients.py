"""Sample identifiers to patients, with one sample for each."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from mutbench.errors import InputError, examples
from mutbench.io.source import Intake, Source
from mutbench.io.text.header import key, plain
from mutbench.io.text.values import not_text

BARCODE = re.compile(r"TCGA[-._]\w{2}[-._][A-Z0-9]{4}([-._]\d\d.*)?", re.IGNORECASE)
CUT_BARCODE = re.compile(r"TCGA(-\w{0,2}(-\w{0,3})?|-\w\w-\w{4}-\d?)?")
SPOILED = re.compile(r"\d[.,]\d+E\+\d\d|#(N/A|REF!|VALUE!|NAME\?)")
"""A long number that was rounded, so that patients merge, or a formula's error."""
PATIENT_LENGTH = 12
NORMAL_TYPES = range(10, 20)
NORMALS = "normal samples"
NORMAL_MARK, TUMOUR_MARK = (
    re.compile(rf"(?<![a-z])({words})(?![a-z])", re.IGNORECASE)
    for words in ("n|normal|blood|germline|pbmc|gl", "t|tumou?r")
)
NOT_A_NAME = re.compile(
    r"((^|\.)(vcf|maf|txt|tsv|csv|tab|ann|\w+_multianno|results|annotation|output)|"
    r"(^|[._-])(vep|snpeff|somatic|snvs?|snps?|indels?|filtered|mutect2?|strelka2?|varscan2?|variants|calls))"
    r"(\W.*|_.*)?$",
    re.IGNORECASE,
)
"""Where the name of a file or folder stops naming its sample."""
PLACEHOLDERS = {"tumor", "tumour", "normal", "sample", "__unknown__"}
"""What callers and annotators call a sample whose name they were not told."""


def _tidy_barcode(barcode: str) -> str:
    return re.sub(r"[._]", "-", barcode.upper())


def patient_of(identifier: str) -> str:
    """Return the patient of a TCGA barcode, in upper case with dashes. Any other identifier stays as it is."""
    return _tidy_barcode(identifier)[:PATIENT_LENGTH] if BARCODE.fullmatch(identifier) else identifier


def _folded(identifier: str) -> str:
    """What two spellings of an identifier share."""
    return plain(identifier).casefold()


class Spellings:
    """Finds an identifier among known ones: as it is, or else in another case or spacing, if only one fits."""

    def __init__(self, known: Iterable[str]):
        self._by_folded = defaultdict(set)
        for identifier in known:
            self._by_folded[_folded(identifier)].add(identifier)

    def find(self, identifier: str) -> str | None:
        """Return the known spelling of an identifier, or None."""
        alike = self._by_folded.get(_folded(identifier), set())
        if identifier in alike:
            return identifier
        return min(alike) if len(alike) == 1 else None


def respellings(own: Iterable[str], known: Iterable[str]) -> dict[str, str]:
    """Return the known spelling of each of one file's identifiers, except those that the file itself tells apart."""
    own = set(own)
    spellings, alike = Spellings(known), Counter(map(_folded, own))
    return {each: found for each in own if alike[_folded(each)] == 1 and (found := spellings.find(each))}


@dataclass(frozen=True)
class Labels:
    """A value for each of some rows of a clinical or sample table, by `sample_key`.

    Attributes
    ----------
    own
        By each row's sample, and by its patient.
    inherited
        By the patients of the rows that name no sample, and so hold for all of theirs.
    """

    own: dict[str, str] = field(default_factory=dict)
    inherited: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Identifiers:
    """The patients and samples that a cohort's clinical and sample tables list.

    Attributes
    ----------
    listed : set of str
        Every identifier in them.
    owners : dict
        The patient of each sample.
    panels, cancer_types : Labels
        Each sample's gene panel, and its type.
    unwanted : Labels
        Why a sample is left out.
    wanted : sequence of Labels
        A sample must be in each of these.
    """

    listed: set[str] = field(default_factory=set)
    owners: dict[str, str] = field(default_factory=dict)
    panels: Labels = field(default_factory=Labels)
    cancer_types: Labels = field(default_factory=Labels)
    unwanted: Labels = field(default_factory=Labels)
    wanted: Sequence[Labels] = ()

    @cached_property
    def _spellings(self) -> Spellings:
        return Spellings({*self.listed, *self.owners})

    def listed_as(self, identifier: str) -> str | None:
        """Return the tables' spelling of an identifier, or None if they lack it."""
        return self._spellings.find(identifier)

    def knows(self, identifier: str) -> bool:
        """Return whether an identifier is listed, or is a TCGA barcode."""
        return bool(self.listed_as(identifier) or BARCODE.fullmatch(identifier))

    def owner(self, sample: str) -> str | None:
        """Return a sample's patient, if the tables give one."""
        return self.owners.get(self.listed_as(sample) or sample)

    def label(self, labels: Labels, identifier: str) -> str:
        """Return the label of a sample or patient, or an empty string."""
        if not labels.own:
            return ""
        spelled, patient = (self.listed_as(each) or each for each in (identifier, self.owner(identifier) or identifier))
        return labels.own.get(sample_key(spelled)) or labels.inherited.get(patient_of(patient), "")

    def donor(self, sample: str) -> str:
        """Return what a tumour and its normal share: their patient, or their name without a mark such as `_T`."""
        patient = patient_of(self.owner(sample) or sample)
        return patient if patient != sample else key(TUMOUR_MARK.sub("", NORMAL_MARK.sub("", sample)))

    def normals_among(self, samples: Collection[str]) -> set[str]:
        """Return the samples of normal tissue, by their TCGA barcodes, by the tables, or by their names.

        A name such as `P1_N` counts only beside another sample of its donor, and never if it is a listed patient's.
        """
        known = {
            each for each in samples if _sample_type(each) in NORMAL_TYPES or self.label(self.unwanted, each) == NORMALS
        }
        marked = {each for each in samples if NORMAL_MARK.search(each) and not BARCODE.fullmatch(each)}
        marked = {each for each in marked if self.owner(each) not in (None, each) or not self.listed_as(each)}
        donors = {self.donor(each) for each in set(samples) - marked - known} if marked else set()
        return known | {each for each in marked if self.donor(each) in donors}

    def reason_to_leave_out(self, sample: str) -> str:
        """Return the kind of unwanted sample that the tables make this, in the plural, or an empty string."""
        if not all(self.label(labels, sample) for labels in self.wanted):
            return "samples outside `where:` and `cancer_type:`"
        return self.label(self.unwanted, sample)


def sample_key(identifier: str) -> str:
    """Return what a TCGA barcode of any length has in common with the others of its sample."""
    return _tidy_barcode(identifier)[: PATIENT_LENGTH + 3] if BARCODE.fullmatch(identifier) else identifier


def sample_in_name(file: Source, ids: Identifiers) -> str:
    """Return the sample that a file or else its folder is named after, by choice one that the tables list."""
    *folders, filename = Path(file.name).parts
    starts = [filename[: mark.start()] for mark in re.finditer(r"[-._]", filename)]
    bare = [NOT_A_NAME.sub("", name) for name in [filename, *folders[:-4:-1]]]
    return next(filter(ids.listed_as, [*reversed(starts), *bare]), next(filter(None, bare), filename))


def add_owners(source: Source, owners: dict[str, str], pairs: Iterable[tuple[str, str]]) -> None:
    """Add (sample, patient) pairs to `owners`, refusing a sample that has two patients."""
    for sample, patient in pairs:
        if sample and patient and _folded(owners.setdefault(sample, patient)) != _folded(patient):
            raise source.fault(f"sample {sample!r} belongs to both {owners[sample]!r} and {patient!r}.")


def choose_samples(source: Source, samples: Collection[str], ids: Identifiers, intake: Intake) -> dict[str, str]:
    """Return the patient of each sample to use: of those wanted, the lowest TCGA type, then the first identifier.

    Identifiers that differ only in case or spacing are one, unless `ids` lists them apart.
    """
    _check_identifiers(source, samples)
    unwanted = {sample: reason for sample in samples if (reason := ids.reason_to_leave_out(sample))}
    unwanted |= dict.fromkeys(ids.normals_among(samples), NORMALS)
    by_patient = defaultdict(list)
    for sample in set(samples) - unwanted.keys():
        patient = patient_of(sample if BARCODE.fullmatch(sample) else ids.owner(sample) or sample)
        by_patient[ids.listed_as(patient) or _folded(patient)].append((patient, sample))
    chosen, respelled = dict[str, str](), set()
    for pairs in by_patient.values():
        patient, *other_spellings = sorted({patient for patient, _ in pairs})
        respelled.update(other_spellings)
        own = {sample: _sample_code(sample, patient, ids) for _, sample in pairs}
        # A barcode's type code comes right after its patient, and a barcode cut short names the same sample.
        best = min(code for code in own.values() if not any(_abbreviates(code, other) for other in own.values()))
        chosen |= {sample: plain(patient) for sample, code in own.items() if code == best or _abbreviates(code, best)}
    intake.note(source, "identifiers merged with another case or spacing", respelled)
    if not chosen:
        kinds = " and ".join(sorted(set(unwanted.values())))
        raise source.fault(
            f"it has no tumour sample to use, only {kinds}: {examples(sorted(samples))}."
            if samples
            else "it has only a header."
        )
    for kind in sorted(set(unwanted.values())):
        intake.note(source, f"{kind} left out", (sample for sample in unwanted if unwanted[sample] == kind))
    intake.note(source, "further samples of a patient left out", set(samples) - unwanted.keys() - set(chosen))
    return chosen


def _sample_type(sample: str) -> int | None:
    barcode = BARCODE.fullmatch(sample)
    return int(barcode[1][1:3]) if barcode and barcode[1] else None


def _sample_code(sample: str, patient: str, ids: Identifiers) -> str:
    """One spelling for each sample of a patient. It is empty for an identifier that names only the patient."""
    if BARCODE.fullmatch(sample):
        return _tidy_barcode(sample)
    if _folded(sample) == _folded(patient) and not ids.owner(sample):
        return ""
    return ids.listed_as(sample) or _folded(sample)


def _abbreviates(short: str, full: str) -> bool:
    return short != full and (not short or bool(BARCODE.fullmatch(short))) and full.startswith(short)


def _check_identifiers(source: Source, samples: Collection[str]) -> None:
    if garbled := sorted(sample for sample in samples if "\ufffd" in sample):
        raise not_text(source, "identifiers", garbled)
    if spoiled := sorted(filter(SPOILED.fullmatch, samples)):
        raise source.fault(
            f"a spreadsheet has spoiled the identifiers {examples(spoiled)}. Format that column as text."
        )
    if '"' in samples:
        raise source.fault("a ditto mark stands for some identifiers. Write each one out.")
    cut = sorted(filter(CUT_BARCODE.fullmatch, samples))
    if cut and 2 * sum(bool(BARCODE.fullmatch(sample)) for sample in samples) > len(samples):
        raise source.fault(f"{examples(cut)} is only part of a barcode, so the file may be cut short. Correct it.")


def no_patient_in_common(source: Source, found: Iterable[str], wanted: Iterable[str]) -> InputError:
    """Return the error for a file whose identifiers match none of the cohort's."""
    return source.fault(
        f"it has no patient in common with the cohort. It has {examples(sorted(found))}; the cohort has "
        f"{examples(sorted(wanted))}. If those are samples, join them to patients with a table under `samples:`."
    )
