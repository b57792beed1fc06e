from PIL import Image

from mutbench.plotting.drawing import draw
from mutbench.results.jobs import FigureJob


def test_a_figure_with_nothing_to_draw_says_so_in_its_file(tmp_path):
    (tmp_path / "curves.tsv").write_text("panel\tsubtype\n")
    job = FigureJob("overview", "a", "A", "", "plotting.kaplan_meier:kaplan_meier_figure", True, [("curves", "c")])
    draw(job, {"c": tmp_path / "curves.tsv"}, [str(tmp_path / "a.png")])
    with Image.open(tmp_path / "a.png") as picture:
        assert "no results for this figure" in picture.info["Warning"]
