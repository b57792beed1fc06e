"""What a folder or an archive holds: a cBioPortal study, or a file of calls for each sample.

Planning a study needs this module, so it loads no reader of tables.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path, PurePosixPath

from mutbench.errors import examples
from mutbench.io.source import Source
from mutbench.io.text.sheets import is_archive, lines_of, members

PACKED = r"(\.(gz|bgz|bz2|xz|zip))?"
VCF = re.compile(rf".*\.vcf{PACKED}", re.IGNORECASE)
KINDS_OF_CALLS = (
    re.compile(r".*\.maf(\..+)?(?<!\.parcel)(?<!\.md5)(?<!\.log)(?<!\.tbi)", re.IGNORECASE),
    re.compile(rf".*multianno\.(txt|csv){PACKED}", re.IGNORECASE),
    VCF,
    re.compile(rf".*vep(?!.*(summary|warnings)).*\.(txt|tsv|tab){PACKED}", re.IGNORECASE),
)
"""The names of files of calls. A folder stands for its files of the first kind that it has."""
ANY_TABLE = re.compile(rf".*\.(txt|tsv|tab|csv){PACKED}", re.IGNORECASE)
GERMLINE_CALLER = re.compile(r"\.(haplotypecaller|deepvariant|haplotyper|dnascope)")
META_FILE = re.compile(r"(.*[._])?meta([._].*)?\.txt", re.IGNORECASE)
PANEL_FILE = re.compile(r"(.*_)?gene_panel(?!_matrix).*\.txt")
ROLES = {
    "MAF": "mutations",
    "PATIENT_ATTRIBUTES": "clinical",
    "SAMPLE_ATTRIBUTES": "samples",
    "DISCRETE": "copy_number",
    "GENE_PANEL_MATRIX": "panel_matrix",
}
"""By the `datatype` of a meta file."""
USUAL_FILES = {
    "data_mutations_extended.txt": "mutations",
    "data_mutations.txt": "mutations",
    "data_clinical_patient.txt": "clinical",
    "data_clinical_sample.txt": "samples",
    "data_cna.txt": "copy_number",
    "data_gene_panel_matrix.txt": "panel_matrix",
    "case_lists/cases_sequenced.txt": "sequenced",
}
Metas = dict[PurePosixPath, dict[str, str]]
"""The fields of each meta file."""


def files_in(source: Source) -> dict[PurePosixPath, Source]:
    """Return the files of a folder or an archive by their paths in it, hidden ones apart. Any other file has none."""
    if source.frame is None and source.path.is_dir():
        paths = sorted(path for path in source.path.rglob("[!.]*") if path.is_file())
        return {
            PurePosixPath(path.relative_to(source.path)): replace(source, path=path, name=str(path)) for path in paths
        }
    if is_archive(source) and source.path.is_file() and not source.cancer_type:
        return {
            PurePosixPath(name): replace(source, member=name, name=f"{source.name}/{name}") for name in members(source)
        }
    return {}


def call_files(source: Source) -> list[Source]:
    """Return the files of calls that a source stands for: those of one kind in a folder or an archive, or itself."""
    files = {} if source.sheet and is_archive(source) else files_in(source)
    is_folder = source.frame is None and source.path.is_dir()
    # Beside the annotated files, nf-core/sarek keeps those that they were made from.
    if any(".ann.vcf" in path.name for path in files):
        annotated = {path.name.partition(".")[0] for path in files if ".ann.vcf" in path.name}
        sources = {
            path for path in files if "variant_calling" in path.parts or path.name.partition(".")[0] in annotated
        }
        files = {path: file for path, file in files.items() if ".ann.vcf" in path.name or path not in sources}
        files = {path: file for path, file in files.items() if not GERMLINE_CALLER.search(path.name)} or files
    for kind in [*KINDS_OF_CALLS, *[ANY_TABLE] * is_folder]:
        if found := [file for path, file in files.items() if kind.fullmatch(path.name)]:
            return found
    if is_folder:
        raise source.fault("this folder holds no .maf file, VCF or other table, and is not a cBioPortal study.")
    return [source]


def fields_of(source: Source) -> dict[str, str]:
    """Read the `name: value` lines of a meta file, a case list or a gene panel of cBioPortal."""
    pairs = (line.partition(":") for line in lines_of(source))
    return {name.strip(): value.strip() for name, _, value in pairs}


def cbioportal_files(source: Source) -> dict[str, Source]:
    """Return the files of a cBioPortal study by role, or nothing if this is not one.

    Meta files say which file is which, and the usual names do without them. The study's own gene panels are
    `known_panel_1`, `known_panel_2` and so on.
    """
    files = {} if source.sheet and is_archive(source) else files_in(source)
    metas = {path: fields_of(file) for path, file in files.items() if META_FILE.fullmatch(path.name)}
    if (root := _study_root(source, files, metas)) is None:
        return {}
    found = {role: files[root / name] for name, role in USUAL_FILES.items() if root / name in files}
    found = _with_files_of_metas(found, files, {path: meta for path, meta in metas.items() if path.parent == root})
    for path, file in files.items():
        if path.parent == root / "case_lists" and fields_of(file).get("stable_id", "").endswith("_sequenced"):
            found["sequenced"] = file
    panels = [file for path, file in files.items() if PANEL_FILE.fullmatch(path.name) and path not in metas]
    found |= {f"known_panel_{number}": file for number, file in enumerate(panels, 1) if file not in found.values()}
    if "samples" in found:
        found.setdefault("clinical", found["samples"])
    return found | {role: replace(found[role], optional=True) for role in found.keys() & {"copy_number", "clinical"}}


def _study_root(source: Source, files: Iterable[PurePosixPath], metas: Metas) -> PurePosixPath | None:
    """The folder that holds a profile of mutations."""
    roots = {path.parent for path, meta in metas.items() if meta.get("datatype") == "MAF"}
    roots |= {path.parent for path in files if USUAL_FILES.get(path.name) == "mutations"}
    if len(roots) > 1 and PurePosixPath() not in roots:
        raise source.fault(f"it holds several cBioPortal studies ({examples(sorted(roots))}). Give one of them.")
    return min(roots, default=None)


def _with_files_of_metas(
    usual: dict[str, Source], files: dict[PurePosixPath, Source], metas: Metas
) -> dict[str, Source]:
    found = dict(usual)
    # Of several profiles of mutations, the one with this id is the portal's default, and so comes last.
    for path, meta in sorted(metas.items(), key=lambda item: (item[1].get("stable_id") == "mutations", item[0])):
        role, data = ROLES.get(meta.get("datatype", "")), path.parent / meta.get("data_filename", "")
        if role and data in files:
            found[role] = files[data]
        elif role and role != "copy_number" and role not in found:
            raise files[path].fault(f"it names the file {meta.get('data_filename')!r}, which is not there.")
        if role == "mutations" and "gene_panel" in meta:
            found.setdefault("panel_matrix", files[path])
    return found


def folder_inputs(folder: Path) -> list[Path]:
    """Return the files that a job reads from a path. A pipeline's folder holds far larger ones beside its calls."""
    if not folder.is_dir():
        return [folder]
    paths = [file.path for file in files_in(Source.of(folder)).values()]
    calls = [path for path in paths if any(kind.fullmatch(path.name) for kind in KINDS_OF_CALLS)]
    return calls or paths
