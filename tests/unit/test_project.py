"""The project's promises about itself."""

import ast
import re

import pytest

from mutbench.paths import PACKAGE, ROOT

LAYERS = [
    {"numerics"},
    {"data", "runtime"},
    {"io"},
    {"representations"},
    {"survival", "clustering"},
    {"statistics", "tasks"},
    {"results"},
    {"prediction", "plotting"},
    {"overview"},
    {"papers"},
    {"report"},
    {"study"},
    {"cli", "notebook"},
    {"__init__", "__main__"},
]
"""Each may import those above it. The package's other top-level modules lie under them all."""
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("config/*.md"), *ROOT.glob("docs/**/*.md")])


def layer(name):
    return next((number for number, names in enumerate(LAYERS) if name in names), -1)


def modules_named_in(path):
    """By import statements, and by the strings that `loading.load` takes."""
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Constant) and re.fullmatch(r"[a-z_]+(\.\w*)+(:\w+)?", str(node.value)):
            yield from [f"mutbench.{node.value}"] if (PACKAGE / node.value.partition(".")[0]).is_dir() else []


def test_imports_point_one_way():
    upwards = []
    for path in PACKAGE.rglob("*.py"):
        own = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for module in modules_named_in(path):
            package, other, *_ = f"{module}.".split(".")
            if package == "mutbench" and other != own and layer(other) >= max(layer(own), 0):
                upwards.append(f"{path.relative_to(PACKAGE)} names {module}")
            assert package != "snakemake"
    assert upwards == []
    assert len([path for path in PACKAGE.glob("*.py") if not path.stem.startswith("__")]) <= 6


def test_every_kernel_has_the_cache_that_goes_by_its_code():
    assert [path.name for path in PACKAGE.rglob("*.py") if "njit" in path.read_text()] == ["compiling.py"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_librarys_example_runs(simulated_files, monkeypatch):
    monkeypatch.chdir(simulated_files)
    names = {}
    exec(re.search(r"```python\n(.*?)```", (ROOT / "docs" / "library.md").read_text(), re.DOTALL)[1], names)
    assert len(names["risk"]) == len(names["subtypes"].labels_) == 120
