"""The genes that were sequenced in every patient of a cohort."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from mutbench.errors import InputError, examples
from mutbench.io.folders import META_FILE, fields_of
from mutbench.io.formats.gene_tables import clean_symbols
from mutbench.io.formats.lists import read_genes
from mutbench.io.patients import Identifiers
from mutbench.io.source import Intake, Source
from mutbench.io.sources.catalogue import CATALOGUED_PANEL, PANELS
from mutbench.io.text import column_names as names
from mutbench.io.text.header import key
from mutbench.io.text.table import Table, interpret
from mutbench.io.text.values import MISSING

EXOME = "an exome"
NO_PANEL = {"wes", "wxs", "wgs", "exome", "genome", "whole_exome", "whole_genome", "wxs_wgs", key(EXOME)}


@dataclass(frozen=True)
class Panels:
    """Where a cohort's panels come from.

    Attributes
    ----------
    given
        The study's `panel:`, as files or as names of catalogued panels. These replace what the tables say.
    matrix
        cBioPortal's gene panel matrix, or the meta file that names one panel for all samples.
    known
        Files of panels to find by their `stable_id`.
    catalogue
        The table of catalogued panels, which is fetched if it is needed and not given.
    """

    given: Sequence[Source | str] = ()
    matrix: Source | None = None
    known: Sequence[Source] = ()
    catalogue: Source | None = None
    current: Mapping[str, str] = field(default_factory=dict)

    def used_for(self, samples: Collection[str], ids: Identifiers) -> set[str]:
        """Return the names of the panels that the tables give these samples."""
        if self.matrix and META_FILE.fullmatch(self.matrix.filename):
            return {fields_of(self.matrix)["gene_panel"]}
        by_sample = interpret(self.matrix, [*names.SAMPLE, "mutations"], _matrix) if self.matrix else {}
        return {by_sample.get(ids.listed_as(sample) or sample) or ids.label(ids.panels, sample) for sample in samples}

    def shared_genes(self, source: Source, used: Iterable[str], called: Collection[str], intake: Intake) -> set[str]:
        """Return the genes on every panel, or none for exomes. One panel needs no list: it has the `called` genes."""
        used = {EXOME if key(name) in NO_PANEL else name for name in used if key(name) not in MISSING}
        panels = self.given or sorted(used - {EXOME})
        if not panels:
            return set()
        if not self.given and len(used) == 1:
            intake.say(source, "sequenced on one gene panel", examples(panels))
            return set(called)
        try:
            lists = [clean_symbols(source, self._genes_of(panel), self.current, intake) for panel in panels]
        except LookupError as lacking:
            raise source.fault(
                f"its samples were sequenced on several gene panels ({examples(sorted(used), 8)}), so an absent call "
                f"may be a gene that was not looked at. List each panel's file of genes under `panel:`. "
                f"{lacking.args[0]}"
            ) from None
        shared = set(lists[0]).intersection(*lists) - {""}
        named = ", ".join(panel if isinstance(panel, str) else panel.filename for panel in panels)
        intake.say(source, "restricted to the genes on every panel", f"{len(shared)} genes of {named}")
        if called and shared.isdisjoint(called):
            raise source.fault(f"no call is in a gene that every panel lists ({examples(sorted(shared))}).")
        return shared

    def _genes_of(self, panel: Source | str) -> list[str]:
        if not isinstance(panel, str):
            return read_genes(panel)
        if own := [file for file in self.known if fields_of(file).get("stable_id") == panel]:
            return read_genes(own[0])
        try:
            catalogued = self._catalogued if CATALOGUED_PANEL.fullmatch(panel) else {}
        except InputError as problem:
            raise LookupError(str(problem)) from None
        if key(panel) in catalogued:
            return catalogued[key(panel)].split()
        if self.given:
            raise InputError(f"`panel:` has {panel!r}, which is neither a file nor a catalogued panel.")
        raise LookupError(f"{panel} is not catalogued.")

    @cached_property
    def _catalogued(self) -> dict[str, str]:
        def read(table: Table) -> dict[str, str]:
            rows = table.read(table.find_all({"name": ["gene_panel"], "genes": ["genes_in_panel"]}))
            return dict(zip(rows["name"].map(key), rows["genes"], strict=True))

        return interpret(self.catalogue or Source.of(PANELS), (), read)


def _matrix(table: Table) -> dict[str, str]:
    """A sequenced sample without a panel had all of its genes looked at."""
    if (panel := table.find("", ["mutations"])) is None:
        return {}
    rows = table.read({"sample": 0, "panel": panel})
    return {sample: EXOME if key(name) in MISSING else name for sample, name in rows.itertuples(index=False)}
