"""Turn an R file or a workbook into plain tables."""

from pathlib import Path
from typing import TYPE_CHECKING

from mutbench.runtime.logs import logged
from mutbench.io.source import FileDescription
from mutbench.io.text.sheets import convert
from mutbench.loading import from_json

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    convert(from_json(snakemake.params.job, FileDescription).at(snakemake.input.file), Path(snakemake.output.tables))
