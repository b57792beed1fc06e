import tracemalloc

import pandas as pd
import rdata

from mutbench.io.text.r_data import read_r_tables


def test_one_long_cell_does_not_widen_its_whole_column(tmp_path):
    notes = ["x" * 50_000, *["short"] * 999]
    rdata.write_rds(tmp_path / "calls.rds", pd.DataFrame({"note": pd.array(notes, dtype=object)}))
    tracemalloc.start()
    table = read_r_tables(tmp_path / "calls.rds")["calls"]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert list(table["note"]) == notes
    assert peak < 20e6  # Padded, the column alone would take 200 MB.
