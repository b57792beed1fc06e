import base64
import io
import re
import zipfile

import pytest
from PIL import Image
from sklearn.metrics import adjusted_rand_score

from mutbench.io.tidy import read_table
from mutbench.representations.registry import METHODS
from mutbench.study.outputs import PAPERS
from tests.workflow.project import Project

IDENTITY = "cohort representation variant network randomisation draw"
COLUMNS = {
    "cohorts": "cohort patients with_survival events endpoint genes mutations",
    "networks": "network genes edges",
    "survival": f"{IDENTITY} model repeat fold c_index",
    "clustering": f"{IDENTITY} clusterer clusters pac largest_share logrank_chi2 logrank_p",
    "subtypes": f"{IDENTITY} clusterer clusters patient subtype",
}


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("demo"))
    project.printed = project.run()
    return project


def test_it_ends_with_the_report_and_the_command_for_real_data(demo):
    assert re.search(
        r"The report is results/demo/report.html\n.*simulated.*--configfile \S*config/tcga.yaml", demo.printed
    )
    page = (demo.results / "report.html").read_text()
    assert "These data are simulated" in page
    assert not re.search(r"""(src|href)=["'](?!data:|#|tables/|figures/)""", page)


@pytest.mark.parametrize("name", COLUMNS)
def test_the_tables_start_with_their_documented_columns(demo, name):
    assert " ".join(demo.table(name)).startswith(COLUMNS[name])


def test_every_representation_runs_on_each_of_its_tasks(demo):
    others = sorted(METHODS.keys() - set(demo.table("grid")["representation"]))
    every = Project(demo.folder).with_study({"study": "every", "extends": "demo", "representations": others})
    every.run(*(f"results/every/tables/{name}.tsv" for name in ("grid", "survival", "clustering")))
    assert "failed" not in set(every.table("grid")["status"])
    for task in ("survival", "clustering"):
        expected = {name for name, each in METHODS.items() if task in each.tasks}
        assert set(every.table(task)["representation"]) == expected


def test_every_paper_has_its_figures(demo):
    for paper in PAPERS:
        stems = [
            {path.stem for path in (demo.results / "figures" / paper).glob(f"*.{kind}")} for kind in ("pdf", "png")
        ]
        assert stems[0] == stems[1]
        assert len(stems[0]) >= 5


def test_no_figure_is_a_placeholder(demo):
    said = {}
    for path in (demo.results / "figures").rglob("*.png"):
        with Image.open(path) as picture:
            said[path] = picture.info.get("Warning")
    assert len(said) > 50
    assert {path: words for path, words in said.items() if words} == {}


@pytest.mark.parametrize("representation", ["netnorm", "nsqn", "nbs", "scn", "go_onmf"])
def test_the_planted_subtypes_are_recovered(demo, representation):
    truth = read_table(demo.folder / "resources" / "simulated" / "clinical.tsv").set_index("patient")["true_subtype"]
    found = demo.table("subtypes").query("representation == @representation and clusters == 3 and draw == 0")
    for _, rows in found.query("variant == 'default'").groupby(["network", "clusterer"]):
        assert adjusted_rand_score(truth[rows["patient"]], rows["subtype"]) > 0.7
    assert len(found)


@pytest.mark.parametrize("representation", ["netnorm", "nsqn"])
def test_the_real_network_beats_every_draw(demo, representation):
    rows = demo.table("survival").query("representation == @representation and variant == 'default' and model == 'svm'")
    means = rows.groupby("draw")["c_index"].mean()
    assert means[0] > means[1:].max()


def test_a_second_run_does_nothing(demo):
    assert "Nothing to be done" in demo.run()


def test_figures_and_report_redraw_from_the_tables_alone(demo):
    figure = demo.results / "figures" / "netnorm" / "fig2.png"
    before = figure.read_bytes()
    figure.unlink()
    (demo.results / "work").rename(demo.folder / "elsewhere")
    printed = demo.run()
    (demo.folder / "elsewhere").rename(demo.results / "work")
    assert set(re.findall(r"^(?:local)?rule (\w+):", printed, re.MULTILINE)) == {
        "draw_figure",
        "write_report",
        "default",
    }
    assert figure.read_bytes() == before


def test_the_page_holds_no_identifier_and_no_row_for_a_patient(demo):
    page = (demo.results / "report.html").read_text()
    assert "SIM-0" not in page
    embedded = re.findall(r'download="([^"]+)" href="data:[^,]*,([^"]*)"', page)
    for name, content in embedded:
        content = base64.b64decode(content)
        text = zipfile.ZipFile(io.BytesIO(content)).read(name[:-4]) if name.endswith(".zip") else content
        assert b"SIM-0" not in text
        assert not re.search("curves|tree.tsv|consensus|oncoprint", name)
    assert len(embedded) > 50
    assert base64.b64encode((demo.results / "figures/go-onmf/table1.png").read_bytes()).decode() not in page
    assert 'href="tables/netnorm/neighbourhood_burden.tsv"' in page
