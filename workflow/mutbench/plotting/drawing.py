"""Draw a figure in the common style, and save it."""

import textwrap
from collections.abc import Sequence

import matplotlib
from matplotlib.figure import Figure

from mutbench.io.tidy import read_table
from mutbench.loading import load
from mutbench.names import Files
from mutbench.plotting.style import RC, NothingToDraw
from mutbench.results.jobs import FigureJob

SIMULATED = "SIMULATED DATA"
NO_RESULTS = "This study has no results for this figure; tables/grid.tsv says what was skipped."


def draw(job: FigureJob, inputs: Files, paths: Sequence[str]) -> Figure:
    """Draw a figure from the files of `job.inputs`, and save it under each of `paths`.

    One with nothing to draw says so in words, since a blank one would look like a fault. Its PNG file then has
    those words as its `Warning`.
    """
    function, warning = load(job.function), None
    tables = {name: read_table(inputs[path]) if path else None for name, path in job.tables}
    with matplotlib.rc_context(RC):
        try:
            if (first := next(iter(tables.values()))) is None or first.empty:
                raise NothingToDraw(job.if_empty or NO_RESULTS)
            figure = function(**tables)
        except NothingToDraw as reason:
            figure, warning = Figure(figsize=(7, 1.3)), str(reason)
            figure.text(0.5, 0.35, textwrap.fill(str(reason), 110), ha="center", va="center")
        heading = textwrap.fill(
            f"{job.title}  [{SIMULATED}]" if job.simulated else job.title, int(figure.get_figwidth() * 12)
        )
        figure.suptitle(heading, fontweight="bold", fontsize=9.5)
        for path in sorted(paths, key=lambda path: path.endswith(".pdf")):
            # Without a date, the same tables give the same bytes.
            figure.savefig(path, metadata={"CreationDate": None} if path.endswith(".pdf") else {"Warning": warning})
            # Laying out costs as much as drawing, and once is enough.
            figure.set_layout_engine("none")
    return figure
