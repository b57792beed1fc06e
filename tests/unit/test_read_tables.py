"""What holds for any table."""

import gzip
import tarfile
import zipfile

import pytest

from mutbench import InputError, read_cohort, read_network
from mutbench.io import mutations
from mutbench.io.formats import matrix
from mutbench.io.source import Source
from mutbench.io.text import sheets
from mutbench.io.text.delimited import peek
from tests.unit.files import OUTCOMES, PROFILES, clinical, maf, noted, outcomes, profiles, text, with_column, write

CLEAN = text(maf())
SPELLINGS = {
    "commas": text(maf(), ","),
    "semicolons": text(maf(), ";"),
    "spaces": text(maf(), " "),
    "separator hint": "sep=;\n" + text(maf(), ";"),
    "byte order mark and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "blank rows": CLEAN.replace("\n", "\n\n\t\t\n"),
    "title": "Table S1; calls, by sample\n\n" + text(maf(), ";"),
    "thousands of comments": "## contig=<ID=1,length=2>\n" * 3000 + text(maf(), ","),
    "header case and spaces": CLEAN.replace("Hugo_Symbol", " HUGO symbol "),
    "semicolons in free text": text(with_column(maf(), "note", "a;b;c;d;e"), ","),
    "line break in a cell": text(with_column(maf(), "note", "two\nlines"), ","),
    "row names from R": "".join(f"{n or ''}\t{line}".lstrip() for n, line in enumerate(CLEAN.splitlines(True))),
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_a_spelling_reads_as_the_clean_file(tmp_path, name):
    assert profiles(read_cohort(write(tmp_path / "calls.txt", SPELLINGS[name]))) == PROFILES


@pytest.mark.parametrize("name", ["calls.maf.gz", "calls.xlsx"])
def test_a_container_and_its_converted_copy_read_as_the_clean_file(tmp_path, name):
    path = write(tmp_path / name, maf())
    sheets.convert(Source.of(path), tmp_path / "copy.zip")
    assert profiles(read_cohort(path)) == profiles(read_cohort(tmp_path / "copy.zip")) == PROFILES


@pytest.mark.parametrize("note", [b'"open', b'5" mass', b'shut"', b"# 3", b"caf\xe9"])
@pytest.mark.parametrize("separator", ["\t", ","])
def test_stray_marks_in_an_unused_column_lose_no_row(tmp_path, note, separator):
    content = text(with_column(maf(), "note", ["@", "", "x", "@", "", "END"]), separator).encode()
    path = write(tmp_path / "calls", content.replace(b"@", note).replace(b"END", b'end"'))
    assert profiles(read_cohort(path)) == PROFILES


@pytest.mark.parametrize("suffix", [".tsv", ".xlsx"])
def test_identifiers_stay_text(tmp_path, suffix):
    times = {name: (10 + at, True) for at, name in enumerate(["007", "7", "1e5", "NA", "#12"])}
    calls = write(tmp_path / f"calls{suffix}", maf({name: {"TP53"} for name in times}))
    assert outcomes(read_cohort(calls, write(tmp_path / f"clinical{suffix}", clinical(times)))) == times


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
        (CLEAN.replace("P1", "Müller").encode("latin-1"), "identifiers .* not UTF-8"),
        (CLEAN[:-8], "cut short"),
        (text(maf(), ",", quoting=1)[:-3], "cut short"),
        (text(maf({f"TCGA-AA-000{n}": {"TP53"} for n in range(4)}))[:-3], "part of a barcode"),
        (CLEAN + "TP53\tSilent\tP1\textra\n", "4 cells"),
        (text(with_column(maf(), "hugo symbol", "X")), "more than one column"),
    ],
    ids=lambda value: value if len(value) < 30 else "",
)
def test_a_broken_file_is_refused_by_name(tmp_path, content, message):
    with pytest.raises(InputError, match=f"calls.txt: .*{message}"):
        read_cohort(write(tmp_path / "calls.txt", content))


def test_rows_may_leave_off_empty_last_cells_and_are_counted(tmp_path):
    rows = with_column(clinical(), "age", 50)
    del rows[2][-1]
    cohort = read_cohort(write(tmp_path / "calls", maf()), write(tmp_path / "clinical", rows))
    assert (outcomes(cohort), noted(cohort.intake, "short rows")) == (OUTCOMES, 1)


def test_a_file_past_the_size_limit_is_refused_unread(tmp_path, monkeypatch):
    monkeypatch.setattr(sheets, "LARGEST_TEXT", 10_000)
    monkeypatch.setattr(sheets, "LARGEST_WORKBOOK", 1000)
    with zipfile.ZipFile(tmp_path / "edges.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("edges", "\0" * 10_001)
    unreadable = [write(tmp_path / name, b"\0" * size) for name, size in [("edges", 10_001), ("edges.rds", 1001)]]
    for path in [*unreadable, tmp_path / "edges.zip", write(tmp_path / "edges.gz", "A\tB\n" * 3000)]:
        with pytest.raises(InputError, match="more than the limit"):
            read_network(path)


def test_an_endless_line_is_refused(tmp_path):
    with pytest.raises(InputError, match="line is longer"):
        read_network(write(tmp_path / "edges", "A" * (sheets.LONGEST_LINE + sheets.BLOCK)))


@pytest.mark.parametrize(
    ("piece", "pieces", "message"),
    [
        ("A" * 15_000_000 + "\n", 300, "line is longer"),
        ("A" * 7_000_000 + "\tP1\n", 600, "cell is longer"),
        ("P1\tTP53\n" * 2**20, 8000, "more than the limit"),
    ],
    ids=["300 lines of 15 million characters", "600 of 7 million", "64 GB of rows"],
)
def test_a_small_archive_of_huge_text_is_refused_after_reading_little(tmp_path, piece, pieces, message):
    (tmp_path / "calls.gz").write_bytes(gzip.compress(piece.encode()) * pieces)
    read = 0
    with pytest.raises(InputError, match=message):
        for line in sheets.lines_of(Source.of(tmp_path / "calls.gz")):
            assert (read := read + len(line)) < 10**8


def test_only_a_few_huge_lines_are_held_at_once():
    lines = iter(["A\t" * 3_000_000 + "\n"] * 300)
    assert len(peek(lines, 200, lambda line: False)) < 5


def test_a_matrix_past_the_limit_is_refused(tmp_path, monkeypatch):
    for module in matrix, mutations:
        monkeypatch.setattr(module, "LARGEST_MATRIX", 3)
    with pytest.raises(InputError, match="limit"):
        read_cohort(write(tmp_path / "calls", maf()))
    with pytest.raises(InputError, match="limit"):
        read_cohort(expression=write(tmp_path / "values", "gene,P1,P2\nA,1,2\nB,3,4\n"))


def test_blocks_and_chunks_change_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(sheets, "BLOCK", 7)
    monkeypatch.setattr("mutbench.io.text.table.CHUNK", 2)
    assert profiles(read_cohort(write(tmp_path / "calls", SPELLINGS["line break in a cell"]))) == PROFILES


def test_an_oversized_member_is_refused_by_its_header(tmp_path):
    member = tarfile.TarInfo("edges")
    member.size = sheets.LARGEST_TEXT + 1
    with pytest.raises(InputError, match="more than the limit"):
        read_network(write(tmp_path / "edges.tar.gz", member.tobuf()))


def test_an_unknown_role_in_columns_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"no role 'status_column'.*event"):
        read_cohort(write(tmp_path / "calls", maf()), columns={"gene": "Hugo_Symbol", "status_column": "dead"})
    with pytest.raises(InputError, match=r"no role 'weight'.*score"):
        read_network(write(tmp_path / "edges", "A\tB\t1\n"), columns={"weight": 3})
