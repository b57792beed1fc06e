"""Compiled kernels follow their code, in a copy of the package that the test may edit."""

import os
import shutil
import subprocess
import sys

from mutbench.digests import PUBLIC, _module, code_digest
from mutbench.paths import PACKAGE

SHARED = "FACTOR = 2\n"
KERNEL = """
from mutbench.numerics.compiling import kernel
from mutbench.numerics.shared import FACTOR

@kernel()
def scaled(x):
    return FACTOR * x + 1
"""
CALL = "from mutbench.numerics.own import scaled; print(scaled(10), len(scaled.stats.cache_misses))"


def test_an_edit_or_damage_is_compiled_again_and_a_comment_is_not(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "mutbench", ignore=shutil.ignore_patterns("__pycache__"))
    own, shared = (tmp_path / "mutbench/numerics" / name for name in ("own.py", "shared.py"))

    def after(path, text):
        """The result, and whether it was compiled. The file keeps one time throughout."""
        path.write_text(text)
        os.utime(path, (1, 1))
        environment = os.environ | {"NUMBA_CACHE_DIR": "cache", "PYTHONDONTWRITEBYTECODE": "1"}
        return subprocess.check_output([sys.executable, "-c", CALL], cwd=tmp_path, env=environment, text=True).split()

    shared.write_text(SHARED)
    assert after(own, KERNEL) == ["21", "1"]
    assert after(shared, SHARED + "# A remark.\n") == ["21", "0"]
    assert after(shared, "FACTOR = 3\n") == ["31", "1"]
    assert after(own, KERNEL.replace("+ 1", "+ 2")) == ["32", "1"]
    for damaged in ("*.nbc", "*.nbi"):
        assert after(next((tmp_path / "cache").rglob(damaged)), "damaged") == ["32", "1"]


def test_a_users_method_depends_on_the_code_behind_every_public_name():
    assert "representations.baselines" in " ".join(_module(f"mutbench.{PUBLIC}")[1])
    assert code_digest(f"mutbench.{PUBLIC}") == code_digest(f"mutbench.{PUBLIC}", "mutbench.representations.baselines")
