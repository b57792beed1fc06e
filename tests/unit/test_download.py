"""The real HTTP path, against a server on loopback."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from mutbench import InputError
from mutbench.io.sources.checksums import verify
from mutbench.io.sources.download import download

CONTENT = b"TP53\tMDM2\n" * 5000
SHA256 = hashlib.sha256(CONTENT).hexdigest()
NO_WAITS = (0, 0)


@pytest.fixture
def server(monkeypatch):
    """Gives the `answers` in turn, and then the file."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            answer = server.answers.pop(0) if server.answers else CONTENT
            if isinstance(answer, int):
                return self.send_error(answer)
            self.send_response(200)
            self.send_header("Content-Length", len(CONTENT))
            self.end_headers()
            return self.wfile.write(answer)

        def log_message(self, *_):
            pass

    monkeypatch.delenv("MUTBENCH_MIRROR", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.asked, server.answers, server.url = [], [], f"http://127.0.0.1:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


@pytest.mark.parametrize("checksum", [SHA256, hashlib.md5(CONTENT).hexdigest()])
def test_an_error_and_a_cut_connection_are_retried_with_progress(server, tmp_path, capsys, checksum):
    server.answers = [503, CONTENT[:100]]
    download("edges", [f"{server.url}/a"], checksum, tmp_path / "edges", NO_WAITS)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [CONTENT]
    assert len(server.asked) == 3
    assert "edges: 100%" in capsys.readouterr().err


def test_addresses_are_tried_in_order_and_a_missing_one_only_once(server, tmp_path):
    server.answers = [404, 500]
    download("edges", [f"{server.url}/a", f"{server.url}/b"], SHA256, tmp_path / "edges", NO_WAITS)
    assert server.asked == ["/a", "/b", "/b"]


@pytest.mark.parametrize(
    ("answer", "message"), [(CONTENT[::-1], "wrong checksum"), (CONTENT[:9], "closed after 9"), (500, "500")]
)
def test_a_failure_leaves_no_file_and_says_where_to_put_one(server, tmp_path, answer, message):
    server.answers = [answer] * 3
    with pytest.raises(InputError, match=f"(?s){message}.*put it at .*edges"):
        download("edges", [f"{server.url}/a"], SHA256, tmp_path / "edges", NO_WAITS)
    assert not list(tmp_path.iterdir())


def test_a_mirror_replaces_the_network_and_is_checked_too(server, tmp_path, monkeypatch):
    url, location = f"{server.url}/data/a%20b", server.url.removeprefix("http://")
    monkeypatch.setenv("MUTBENCH_MIRROR", f"{server.url}/mirror/")
    download("edges", [url], SHA256, tmp_path / "by_url", NO_WAITS)
    mirrored = tmp_path / "my mirror" / location / "data" / "a b"
    mirrored.parent.mkdir(parents=True)
    mirrored.write_bytes(CONTENT)
    monkeypatch.setenv("MUTBENCH_MIRROR", str(tmp_path / "my mirror"))
    download("edges", [url], SHA256, tmp_path / "by_folder", NO_WAITS)
    assert (tmp_path / "by_folder").read_bytes() == (tmp_path / "by_url").read_bytes() == CONTENT
    mirrored.write_bytes(b"other")
    with pytest.raises(InputError, match="wrong checksum"):
        download("edges", [url], SHA256, tmp_path / "changed", NO_WAITS)
    assert server.asked == [f"/mirror/{location}/data/a%20b"]


def test_without_a_checksum_that_of_the_first_download_is_enforced(server, tmp_path):
    target = tmp_path / "edges"
    download("edges", [server.url], "", target, NO_WAITS)
    verify("edges", target, "")
    server.answers = [CONTENT[::-1]]
    with pytest.raises(InputError, match=f"not {SHA256}"):
        download("edges", [server.url], "", target, NO_WAITS)
    assert target.read_bytes() == CONTENT
    target.write_bytes(b"edited")
    with pytest.raises(InputError, match="wrong checksum"):
        verify("edges", target, "")
