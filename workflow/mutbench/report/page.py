"""The page: everything in one file, with no request to any other."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd
import yaml
from jinja2 import Environment, PackageLoader, StrictUndefined

from mutbench.io.tidy import read_table
from mutbench.names import Files, capitalised, outcome_name
from mutbench.report import attachments, manuscript, views
from mutbench.report.columns import columns
from mutbench.results.jobs import ReportJob
from mutbench.runtime.records import Provenance
from mutbench.tasks.rows import LISTED_VARIANT

SHOWN_TABLES = (
    *("cohorts", "networks", "coverage", "intake", "grid", "costs", "verdicts", "survival", "leaderboard"),
    *("comparisons", "validation", "clustering", "subtype_tests", "subtype_priors", "subtype_genes", "risk_genes"),
)
MOST_ROWS = 3000


def write_report(job: ReportJob, inputs: Files, outputs: Sequence[str], provenance: Provenance) -> None:
    """Write the page and its references, from the files of `job.inputs` and what their records say."""
    files, (page, references) = {name: Path(path) for name, path in inputs.items()}, map(Path, outputs)
    tables = {
        name: read_table(files[job.tables[name]]) if name in job.tables else pd.DataFrame() for name in SHOWN_TABLES
    }
    tables["subtype_tests"][LISTED_VARIANT] = tables["subtype_tests"]["variant"].map(job.listed_variants)
    methods = manuscript.methods_paragraph(job, tables)
    bibliography = manuscript.bibliography(methods)

    embedded = [figure for figure in job.figures if not figure.names_patients]
    environment = Environment(
        loader=PackageLoader("mutbench", "report"), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    environment.globals |= {
        "columns": columns,
        "zip": zip,
        "capitalised": capitalised,
        "most_rows": MOST_ROWS,
        "relative": lambda path: path.removeprefix("<study>/"),
        "images": attachments.figures(files, [figure.path("png") for figure in embedded]),
        "downloads": attachments.data(files, [path for figure in embedded for path in figure.inputs]),
    }
    text = environment.get_template("report.html.jinja").render(
        study=job,
        tables=tables,
        views=views,
        outcome=outcome_name(tables["cohorts"]["endpoint"]),
        overview={figure.name: figure for figure in job.papers["overview"].figures},
        claims={name: read_table(files[paper.claims]) for name, paper in job.papers.items() if paper.claims},
        settings=yaml.safe_dump(job.settings, sort_keys=False, allow_unicode=True, default_flow_style=None),
        versions={name: " and ".join(used) for name, used in sorted(provenance.versions.items())},
        sources=views.source_view(job.sources, provenance.sources),
        methods=methods,
        bibliography=bibliography,
    )
    page.write_text(text, encoding="utf-8")
    references.write_text(bibliography, encoding="utf-8")
