"""The real HTTP path, against a server on loopback."""

import gzip
import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from mutbench import InputError
from mutbench.io.sources.catalogue import CatalogueEntry
from mutbench.io.sources.checksums import verify
from mutbench.io.sources.download import download

CONTENT = b"TP53\tMDM2\n" * 5000
SHA256 = hashlib.sha256(CONTENT).hexdigest()
PAGE = b"<!DOCTYPE html>\n<html>\n<body>Moved</body>\n</html>\n"


@pytest.fixture
def server(monkeypatch):
    """Gives the `answers` in turn, and then the file. An answer is a status, a body, or a slice of the file."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            server.headers.append(self.headers)
            answer = server.answers.pop(0) if server.answers else slice(None)
            if isinstance(answer, int):
                self.send_response(answer)
                self.send_header("Retry-After", 7)
                return self.end_headers()
            start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if server.resumes else 0
            body = CONTENT[start:] if isinstance(answer, slice) else answer
            body = body[: server.most] if start else body
            self.send_response(206 if start else 200)
            self.send_header("Content-Length", len(body))
            self.send_header("ETag", '"first"')
            if start:
                self.send_header("Content-Range", f"bytes {start}-{start + len(body) - 1}/{len(CONTENT)}")
            self.end_headers()
            return self.wfile.write(body[answer] if isinstance(answer, slice) else body)

        def log_message(self, *_):
            pass

    monkeypatch.delenv("MUTBENCH_MIRROR", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.asked, server.headers, server.answers, server.waits, server.resumes = [], [], [], [], True
    server.most = None
    server.url = f"http://127.0.0.1:{server.server_port}"
    monkeypatch.setattr("time.sleep", server.waits.append)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


def get(target, *urls, **facts):
    download(CatalogueEntry("edges", "Edges", urls, **facts), target)


@pytest.mark.parametrize("checksum", [{"sha256": SHA256}, {"md5": hashlib.md5(CONTENT).hexdigest()}])
def test_an_error_is_retried_when_the_server_says_with_a_name_and_progress(server, tmp_path, capsys, checksum):
    server.answers = [503, 429]
    get(tmp_path / "edges", f"{server.url}/a", **checksum)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [CONTENT]
    assert server.waits == [7, 7]
    assert all(headers["User-Agent"].startswith("mutbench/") for headers in server.headers)
    assert "edges: 100%" in capsys.readouterr().err


def test_a_cut_download_goes_on_where_it_stopped_however_often(server, tmp_path):
    server.answers = [slice(5000)] * 8
    get(tmp_path / "edges", server.url, sha256=SHA256)
    assert [headers["Range"] for headers in server.headers[1:]] == [f"bytes={5000 * cut}-" for cut in range(1, 9)]
    assert server.headers[-1]["If-Range"] == '"first"'


def test_it_starts_again_if_the_server_sends_the_whole_file(server, tmp_path):
    server.answers, server.resumes = [slice(5000)], False
    get(tmp_path / "edges", server.url)
    assert (tmp_path / "edges").read_bytes() == CONTENT


def test_addresses_are_tried_in_order_and_a_missing_one_only_once(server, tmp_path):
    server.answers = [404, 500]
    get(tmp_path / "edges", f"{server.url}/a", f"{server.url}/b", sha256=SHA256)
    assert server.asked == ["/a", "/b", "/b"]


@pytest.mark.parametrize(
    ("answer", "message"),
    [(CONTENT[::-1], "wrong checksum"), (CONTENT[1:], "49,999 bytes"), (slice(9), "closed after 9"), (500, "500")],
)
def test_a_failure_leaves_no_file_and_says_where_to_put_one(server, tmp_path, answer, message):
    server.answers, server.resumes = [answer] * 9, False
    with pytest.raises(InputError, match=f"(?s){message}.*put it at .*edges"):
        get(tmp_path / "edges", f"{server.url}/a", sha256=SHA256, bytes=len(CONTENT))
    assert not list(tmp_path.iterdir())


def test_a_mirror_replaces_the_network_and_is_checked_too(server, tmp_path, monkeypatch):
    url, location = f"{server.url}/data/a%20b", server.url.removeprefix("http://")
    monkeypatch.setenv("MUTBENCH_MIRROR", f"{server.url}/mirror/")
    get(tmp_path / "by_url", url, sha256=SHA256)
    mirrored = tmp_path / "my mirror" / location / "data" / "a b"
    mirrored.parent.mkdir(parents=True)
    mirrored.write_bytes(CONTENT)
    monkeypatch.setenv("MUTBENCH_MIRROR", str(tmp_path / "my mirror"))
    get(tmp_path / "by_folder", url, sha256=SHA256)
    assert (tmp_path / "by_folder").read_bytes() == (tmp_path / "by_url").read_bytes() == CONTENT
    mirrored.write_bytes(b"other")
    with pytest.raises(InputError, match="wrong checksum"):
        get(tmp_path / "changed", url, sha256=SHA256)
    assert server.asked == [f"/mirror/{location}/data/a%20b"]


def test_without_a_checksum_that_of_the_first_download_is_enforced_until_it_is_deleted(server, tmp_path):
    get(target := tmp_path / "edges", server.url)
    verify("edges", target, "")
    server.answers = [CONTENT[::-1]] * 2
    with pytest.raises(InputError, match=f"not {SHA256}"):
        get(target, server.url)
    assert target.read_bytes() == CONTENT
    target.write_bytes(b"edited")
    with pytest.raises(InputError, match="wrong checksum"):
        verify("edges", target, "")
    target.unlink()
    get(target, server.url)
    assert target.read_bytes() == CONTENT[::-1]


@pytest.mark.parametrize(
    ("name", "wrong", "right"),
    [
        ("edges.sif", PAGE, CONTENT),
        ("edges.sif", b"Service unavailable\n", CONTENT),
        ("edges.sif.gz", PAGE, gzip.compress(CONTENT)),
        ("edges.sif.gz", gzip.compress(CONTENT)[:-9], gzip.compress(CONTENT)),
        ("go.obo", b"Moved.\nSee our new site.\n", b"format-version: 1.2\n\n[Term]\nid: GO:1\n"),
    ],
    ids=["a page", "a message", "a page for an archive", "half an archive", "text for an ontology"],
)
def test_without_a_checksum_what_is_no_data_is_neither_kept_nor_recorded(server, tmp_path, name, wrong, right):
    server.answers = [wrong, right]
    with pytest.raises(InputError, match="wrong content"):
        get(tmp_path / name, server.url)
    assert not list(tmp_path.iterdir())
    get(tmp_path / name, server.url)
    assert (tmp_path / name).read_bytes() == right


def test_a_server_that_gives_less_than_the_range_is_asked_for_the_rest(server, tmp_path):
    server.answers, server.most = [slice(5000)], 20_000
    get(tmp_path / "edges", server.url)
    assert (tmp_path / "edges").read_bytes() == CONTENT


def test_without_a_checksum_a_file_of_the_wrong_size_is_refused(server, tmp_path):
    server.answers = [CONTENT[:-10]]
    with pytest.raises(InputError, match="49,990 bytes"):
        get(tmp_path / "edges", server.url, bytes=len(CONTENT))
    assert not list(tmp_path.iterdir())
