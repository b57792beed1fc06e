import pandas as pd
import rdata

from mutbench.io.text.r_data import read_r_tables


def test_one_invalid_byte_does_not_refuse_a_data_frame(tmp_path):
    path = tmp_path / "clinical.rda"
    table = pd.DataFrame({"surgery": pd.array(["radical_resection", None, "biopsy"], "string"), "age": [1.0, 2.0, 3.0]})
    rdata.write_rda(path, {"dat": table}, compression=None)
    path.write_bytes(path.read_bytes().replace(b"radical_", b"radical\xa0"))
    read = read_r_tables(path)["dat"]
    assert list(read["surgery"].fillna("")) == ["radical\ufffdresection", "", "biopsy"]
    assert list(read["age"]) == [1, 2, 3]


def test_nor_does_one_in_a_column_without_missing_values(tmp_path):
    path = tmp_path / "calls.rds"
    rdata.write_rds(path, pd.DataFrame({"note": pd.array(["radical_resection", "biopsy"], "string")}), compression=None)
    path.write_bytes(path.read_bytes().replace(b"radical_", b"radical\xa0"))
    assert list(read_r_tables(path)["calls"]["note"]) == ["radical\ufffdresection", "biopsy"]
