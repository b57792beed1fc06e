"""R data files to tables: data frames, matrices, maftools objects and GRanges."""

import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import rdata
from rdata.parser import RObject, RObjectType

LONG_TEXT = 100


class _Converter(rdata.conversion.SimpleConverter):
    """rdata pads all the text of a column to its longest cell. One long annotation then takes gigabytes."""

    def _convert_next(self, data: Any) -> Any:
        is_text = isinstance(data, RObject) and data.info.type == RObjectType.STR
        if is_text and data.attributes is None and any(len(cell.value or b"") > LONG_TEXT for cell in data.value):
            return np.array([self._convert_next(cell) for cell in data.value], dtype=object)
        converted = super()._convert_next(data)
        # rdata leaves text that is invalid in its encoding as bytes, and then refuses the whole column.
        is_cell = isinstance(data, RObject) and data.info.type == RObjectType.CHAR
        return converted.decode(errors="replace") if is_cell and isinstance(converted, bytes) else converted


def read_r_tables(path: Path) -> dict[str, pd.DataFrame]:
    """Read the tables of an .rds or .rda file by name. Other objects are passed over."""
    with warnings.catch_warnings():
        # rdata warns about each R class that it has no Python class for, and about files without encoding.
        warnings.simplefilter("ignore")
        parsed = rdata.parser.parse_file(path)
        converted = _Converter().convert(parsed)
    if path.suffix.lower() == ".rds":
        objects = {path.stem: _shaped(converted, parsed.object)}
    else:
        objects = dict(zip(converted, map(_shaped, converted.values(), _items(parsed.object)), strict=True))
    tables = {str(name): _as_table(value) for name, value in objects.items()}
    return {name: table for name, table in tables.items() if table is not None}


def _items(pairlist: RObject | None) -> Iterator[RObject]:
    while pairlist is not None and pairlist.value is not None:
        item, pairlist = pairlist.value
        yield item


def _shaped(value: object, raw: RObject) -> object:
    """rdata returns a matrix of text flat, so its dimensions have to come from the parsed object."""
    if not isinstance(value, np.ndarray) or value.ndim != 1 or raw.attributes is None:
        return value
    attributes = rdata.conversion.SimpleConverter().convert(raw.attributes)
    if "dim" not in attributes:
        return value
    _, columns = attributes.get("dimnames", (None, None))
    return pd.DataFrame(value.reshape(attributes["dim"], order="F"), columns=columns)


def _as_table(value: Any) -> pd.DataFrame | None:
    if hasattr(value, "maf.silent"):
        # maftools keeps silent calls apart, but their samples were sequenced too.
        return pd.concat(
            [part.astype(object) for part in (value.data, getattr(value, "maf.silent")) if len(part)], ignore_index=True
        )
    if hasattr(value, "elementMetadata"):
        return pd.DataFrame(value.elementMetadata.listData)
    if getattr(value, "ndim", 0) != 2:
        return None
    return value.to_pandas() if hasattr(value, "to_pandas") else pd.DataFrame(value)
