"""The page: everything in one file, with no request to any other."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd
import yaml
from jinja2 import Environment, PackageLoader, StrictUndefined

from mutbench.io.tidy import read_table
from mutbench.report import attachments, manuscript, provenance, views
from mutbench.report.columns import columns
from mutbench.results.jobs import ReportJob
from mutbench.tasks.rows import LISTED_VARIANT

SHOWN_TABLES = (
    *("cohorts", "networks", "coverage", "intake", "grid", "costs", "verdicts", "survival", "leaderboard"),
    *("comparisons", "validation", "clustering", "subtype_tests", "subtype_priors"),
)
MOST_ROWS = 3000


def write_report(study: ReportJob, inputs: Sequence[str], page: Path, references: Path) -> None:
    """Write the page and its references, from the files of `study.inputs`."""
    files = dict(zip(study.inputs, map(Path, inputs), strict=True))
    tables = {
        name: read_table(files[study.tables[name]]) if name in study.tables else pd.DataFrame() for name in SHOWN_TABLES
    }
    tables["subtype_tests"][LISTED_VARIANT] = tables["subtype_tests"]["variant"].map(study.listed_variants)
    methods = manuscript.methods_paragraph(study, tables)
    bibliography = manuscript.bibliography(methods)

    environment = Environment(
        loader=PackageLoader("mutbench", "report"), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    environment.globals |= {
        "columns": columns,
        "zip": zip,
        "most_rows": MOST_ROWS,
        "relative": lambda path: path.removeprefix("<study>/"),
        "images": attachments.figures(files, [figure.path("png") for figure in study.figures]),
        "downloads": attachments.data(files, [path for figure in study.figures for path in figure.inputs]),
    }
    text = environment.get_template("report.html.jinja").render(
        study=study,
        tables=tables,
        views=views,
        overview={figure.name: figure for figure in study.papers["overview"].figures},
        claims={name: read_table(files[paper.claims]) for name, paper in study.papers.items() if paper.claims},
        settings=yaml.safe_dump(study.settings, sort_keys=False, allow_unicode=True, default_flow_style=None),
        versions=provenance.versions(),
        sources=provenance.sources(study, files),
        methods=methods,
        bibliography=bibliography,
    )
    page.write_text(text, encoding="utf-8")
    references.write_text(bibliography, encoding="utf-8")
