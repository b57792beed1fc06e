"""Runs Python commands in forks of a process that has imported the libraries already.

Most of a small job's time goes to importing them. The package itself is never imported ahead, so each command loads
the copy on its own path. Tests of kills and of limits start real processes instead.
"""

import importlib
import json
import os
import runpy
import socket
import socketserver
import subprocess
import sys
import tempfile
import traceback
from contextlib import contextmanager
from pathlib import Path

VARIABLE = "WARM_PYTHON_SOCKET"
LIBRARIES = """snakemake.cli snakemake.workflow snakemake.executors.local jsonschema msgspec jinja2 networkx seaborn
    scipy.stats scipy.sparse.linalg scipy.cluster.hierarchy sklearn.cluster sklearn.metrics sklearn.pipeline
    sksurv.linear_model sksurv.nonparametric matplotlib.backends.backend_agg matplotlib.backends.backend_pdf
    fontTools.subset"""


@contextmanager
def server(environment):
    """Yields the address at which commands are taken."""
    with tempfile.TemporaryDirectory() as folder:  # pytest's folders can be too long for a socket's name.
        address = f"{folder}/socket"
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen([sys.executable, __file__, address], env=environment, **pipes) as process:
            assert process.stdout.readline() == b"ready\n"
            yield address


def call(address, arguments, folder, environment, output):
    """Returns the exit status of `python ARGUMENTS`, which prints to the file descriptor `output`."""
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(address)
        socket.send_fds(connection, [b"."], [output])
        request = [[*map(str, arguments)], str(folder), {**environment, VARIABLE: address}]
        connection.sendall(json.dumps(request).encode() + b"\n")
        return int(connection.recv(16) or -9)


def python(arguments):
    sys.path[:1] = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    if arguments[0] == "-m":
        sys.argv = arguments[1:]
        runpy.run_module(arguments[1], run_name="__main__", alter_sys=True)
    else:
        sys.argv = arguments
        runpy.run_path(arguments[0], run_name="__main__")
    sys.exit(0)


class Command(socketserver.BaseRequestHandler):
    def handle(self):
        _, (output,), _, _ = socket.recv_fds(self.request, 1, 1)
        arguments, folder, environment = json.loads(self.request.makefile().readline())
        os.chdir(folder)
        os.environ.clear()
        os.environ.update(environment)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(output, 1)
        os.dup2(output, 2)
        try:
            python(arguments)
        except SystemExit as stop:
            status = stop.code if isinstance(stop.code, int) else int(stop.code is not None)
        except BaseException:
            traceback.print_exc()
            status = 1
        sys.stdout.flush()
        sys.stderr.flush()
        self.request.sendall(str(status).encode())


def run_script(script, path, edit=False):
    """Stands in for Snakemake's own start of a job's script."""
    if status := call(os.environ[VARIABLE], [path], str(Path.cwd()), os.environ, 2):
        raise subprocess.CalledProcessError(status, path)


def serve(address):
    import gc
    import select

    import numba
    from snakemake.script import PythonScript

    for name in LIBRARIES.split():
        importlib.import_module(name)
    numba.njit(lambda: 0)()  # The first kernel of a process fills the compiler's tables.
    PythonScript.execute_script = run_script
    os.execv = lambda program, arguments: python(arguments[1:])
    gc.freeze()

    class Server(socketserver.ForkingMixIn, socketserver.UnixStreamServer):
        pass

    with Server(address, Command) as listening:
        print("ready", flush=True)
        while sys.stdin not in select.select([sys.stdin, listening], [], [])[0]:  # Until the tests close it.
            listening.handle_request()
            listening.collect_children()


if __name__ == "__main__":
    serve(sys.argv[1])
