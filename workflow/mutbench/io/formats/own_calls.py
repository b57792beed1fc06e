"""A table of calls in no named format. Its columns go by their usual names, and where those leave doubt it stops."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

import pandas as pd

from mutbench.errors import examples
from mutbench.io.formats import effects
from mutbench.io.formats.call_formats import OWN_TABLE, columns_of, unpacked
from mutbench.io.formats.gene_tables import GENE_ID
from mutbench.io.patients import Identifiers
from mutbench.io.source import Intake
from mutbench.io.text import column_names as names
from mutbench.io.text.header import NO_COLUMN, key
from mutbench.io.text.table import Table
from mutbench.io.text.values import MISSING

MAF_ONLY_COLUMNS = {"chromosome", "start_position", "variant_type", "reference_allele", "protein_change"}
ABSENT = {"0", "false", "no", "n", "neg", "negative", "absent", "not_detected", "-", "falsch", "nein", "faux"}
PRESENT = {"1", "true", "yes", "y", "x", "+", "pos", "positive", "present", "detected", "mut", "mutated"}
SAYS_IF_MUTATED = re.compile("(is_|has_)?(mutated|mutant|mut|altered|present|detected|called)")
"""Under such a name, any two values are a yes and a no."""
STATUS_NAME = re.compile("mut|status|value|call|present|alter|result|detect|silent|synonym|germline|somatic")
"""Under such a name, or as the only column beside sample and gene, a no can mean that there is no mutation."""
WILD_TYPE = [
    case(word)
    for word in ("wt", "wildtype", "wild type", "wild-type")
    for case in (str.lower, str.upper, str.title, str.capitalize)
]
HOW_TO_USE = {"variant_class": ", with any unusual values under `variant_classes:` and `ignored_classes:`"}
MOST_LEVELS = 300
"""A column with more distinct values than this is no class, status or filter."""


def sample_candidates(table: Table) -> list[int]:
    """Return the columns of the surest kind of identifier that a table has."""
    kinds = names.SAMPLE[:2], names.SAMPLE, names.PATIENT, names.OTHER_IDENTIFIERS
    return next(filter(None, (table.candidates("sample", kind) for kind in kinds)), [])


def own_calls(table: Table, ids: Identifiers, intake: Intake) -> pd.DataFrame:
    """Read the calls. Every column is looked at, since one with an unknown name can say that a row is no mutation."""
    found = columns_of(table, OWN_TABLE)
    rivals = {role: table.candidates(role, OWN_TABLE.names[role]) for role in ("gene", "variant_class")}
    rivals["sample"] = sample_candidates(table)
    kept = sorted({*found.values()}.union(*rivals.values()))
    levels, denying, pieces = {at: set[str]() for at in range(len(table.header))}, set[int](), []
    for chunk in table.chunks({at: at for at in levels}):
        pieces.append(chunk[kept])
        denying.update(_denying_calls(table, chunk, rivals["sample"][0], rivals["gene"][0]))
        for at, seen in levels.items():
            seen.update(chunk[at].unique()[: MOST_LEVELS + 1] if len(seen) <= MOST_LEVELS else ())
    cells = pd.concat(pieces or [pd.DataFrame(columns=kept, dtype=object)], ignore_index=True)
    fits: dict[str, Callable[[Collection[str]], bool]] = {
        "sample": lambda values: any(map(ids.knows, values)),
        "gene": lambda values: not any(map(GENE_ID.fullmatch, values)),
        "variant_class": effects.are_effects,
    }
    for role, positions in rivals.items():
        if positions := [at for at in positions if fits[role](cells[at].unique())] or positions:
            found[role] = _agreed(table, role, positions, cells)
    check_unused(table, found, levels, denying)
    table.say_columns(intake, OWN_TABLE.name, found)
    return unpacked(pd.DataFrame({role: cells[at] for role, at in found.items()}), OWN_TABLE.name)


def _agreed(table: Table, role: str, positions: list[int], cells: pd.DataFrame) -> int:
    """The first of a role's candidates, if it makes no difference which is taken."""
    if len(positions) == 1 or table.keys[positions[0]] in ("hugo_symbol", "variant_classification"):
        return positions[0]

    def meaning(cell: str) -> object:
        found = effects.classify(cell, effects.NON_SILENT, ()) if role == "variant_class" else None
        return found[1] if found else key(cell)

    distinct = cells[positions].drop_duplicates()
    if (differing := distinct[distinct.map(meaning).nunique(axis=1) > 1]).empty:
        return positions[0]
    raise table.undecided(role, positions, f"they differ, as in {examples(differing.iloc[0])}")


def _denying_calls(table: Table, chunk: pd.DataFrame, sample: int, gene: int) -> Iterator[int]:
    """Yield the columns that say of some of a sample's genes, and not of all, that they are not mutated.

    What is the same in all of a sample's rows, such as its ER status, says nothing of a call.
    """
    for at in set(chunk.columns) - {sample, gene}:
        name, values = table.keys[at], chunk[at].unique()
        noes = _noes(values) if len(table.header) == 3 or STATUS_NAME.search(name) else []
        absent = chunk[at].isin([*WILD_TYPE, *noes])
        is_named_so = SAYS_IF_MUTATED.fullmatch(name) and (absent.any() or len(values) == 2)
        by_gene = absent.any() and (chunk[gene].nunique() == 1 or absent.groupby(chunk[sample]).nunique().max() > 1)
        if is_named_so or by_gene:
            yield at


def _noes(values: Sequence[str]) -> list[str]:
    """Those of a column's few values that mean no. A blank does beside nothing but a yes."""
    words = {value: re.sub(r"_0+$", "", key(value)) or value for value in values[:10]}
    if len(set(words.values()) - MISSING) > 3:
        return []
    only_yes = set(words.values()) - {""} <= PRESENT
    return [value for value, word in words.items() if word in ABSENT or (not value and only_yes and len(words) > 1)]


def check_unused(table: Table, found: Mapping[str, int], levels: Mapping[int, set[str]], denying: set[int]) -> None:
    """Stop if a role has no column while another column's values look like it."""
    for at in sorted(levels.keys() - {found.get(role) for role in ("sample", "gene", "variant_class", "status")}):
        few = levels[at] if len(levels[at]) <= MOST_LEVELS else set()
        words = set(map(key, few)) - MISSING
        looks = {
            "variant_class": effects.are_effects(few) or at in denying,
            "status": any("germline" in word for word in words),
            "filter": "pass" in words and len(words) > 1,
        }
        for role in sorted(looks.keys() - found.keys() - table.source.columns.keys()):
            if looks[role]:
                setting = f"`columns: {{{role}: {table.header[at]}}}`{HOW_TO_USE.get(role, '')}"
                raise table.source.fault(
                    f"column {table.header[at]!r} has {examples(sorted(levels[at]), 6)}, so some rows may be no "
                    f"somatic mutations. To use it, set {setting}; to count every row, "
                    f"`columns: {{{role}: {NO_COLUMN}}}`."
                )
    if "variant_class" not in {*found, *table.source.columns} and MAF_ONLY_COLUMNS.intersection(table.keys):
        raise table.source.fault(
            f"no variant class column was found among {examples(table.header, 12)}. Name it with "
            f"`columns: {{variant_class: ...}}`, or count every row with `columns: {{variant_class: {NO_COLUMN}}}`."
        )
