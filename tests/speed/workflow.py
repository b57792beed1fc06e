"""Every job of the demo's study through Snakemake, against the same call in a process that is already running.

A ratio here is the share of a job that is not starting Python, importing, loading kernels or writing files. Figures
also stand against matplotlib saving as many empty panels.
"""

import tempfile
from functools import partial
from pathlib import Path

from matplotlib.figure import Figure

from mutbench import read_cohort, read_network
from mutbench.data.simulation import Simulation
from mutbench.io.stored import load_cohort, load_network
from mutbench.io.tidy import read_bundle, write_table
from mutbench.loading import load
from mutbench.plotting.drawing import draw
from mutbench.plotting.style import RC
from mutbench.results.inputs import AnalysisInputs
from mutbench.study.plan import plan_study
from tests.speed import studies
from tests.speed.timing import Ratio, cpu_time

SIZES = {"300 patients": Simulation(), "1,000 patients": Simulation(1000, 2000, passengers=20, edges_per_gene=8)}


def ratios():
    for size, simulation in SIZES.items():
        with tempfile.TemporaryDirectory() as name:
            project = studies.demo(Path(name), simulation)
            run = Run(project)
            for work, log, call, same in [*run.readers(), *run.jobs(), *run.analyses(), *run.figures()]:
                seconds, result = cpu_time(call, repeats=2)
                agrees = bool(same(result))
                verdict = "the same result" if agrees else "another result"
                yield Ratio(
                    f"{work}, {size}, simulated", "the library", seconds, run.seconds[log], None, verdict, agrees
                )
                if log.startswith("draw_figure"):
                    floor, _ = cpu_time(partial(run.empty_panels, result), repeats=2)
                    yield Ratio(f"{work} in the library, {size}", "empty panels", floor, seconds, None, "", True)


class Run:
    """Each kind of job as `(work, log, call, whether the call's result is the job's)`."""

    def __init__(self, project):
        studies.run(project, cores=2)
        self.project, self.plan, self.scratch = project, plan_study(project.study), project.folder / "scratch"
        self.seconds = studies.jobs(project.folder).set_index("job")["seconds"]

    def path(self, planned):
        return planned.replace("<work>", "<study>/work").replace("<study>", str(self.project.results))

    def inputs(self, job):
        return {path: self.path(path) for path in job.inputs}

    def readers(self):
        data = self.project.folder / "data"
        cohort = load_cohort({"mutations": self.path("<work>/cohorts/SIMULATED/mutations.npz")})
        network = load_network(self.path("<work>/networks/simulated.npz"))
        yield (
            "Reading mutations",
            "prepare_cohort/SIMULATED/mutations",
            partial(read_cohort, data / "mutations.maf"),
            lambda found: found.mutations.equals(cohort.mutations),
        )
        yield (
            "Reading a network",
            "prepare_network/simulated",
            partial(read_network, data / "network.sif"),
            lambda found: not (found.adjacency != network.adjacency).nnz,
        )

    def jobs(self):
        def call(job):
            files = {name: self.path(path) for name, path in self.plan.grid.inputs[job.path].items()}
            load(self.plan.steps[job.path].function)(job, files, [self.scratch])

        def same(job, _):
            return read_bundle(self.scratch, job.task).equals(read_bundle(self.path(job.path), job.task))

        for path, job in self.plan.grid.jobs.items():
            name = path.removeprefix(f"<work>/{job.task}/").removesuffix(".zip")
            yield (
                name,
                f"{self.plan.steps[path].function.partition(':')[2]}/{name}",
                partial(call, job),
                partial(same, job),
            )

    def analyses(self):
        def call(job):
            return load(job.function)(AnalysisInputs(job, self.inputs(job)))

        def same(job, tables):
            for path in map(Path, map(self.path, job.outputs.values())):
                if path.suffix == ".tsv" and path.parent.name != "timings":
                    write_table(tables[path.stem], self.scratch)
                    if self.scratch.read_bytes() != path.read_bytes():
                        return False
            return True

        for job in self.plan.outputs.analyses:
            yield job.name, job.name, partial(call, job), partial(same, job)

    def figures(self):
        paths = [f"{self.scratch}.pdf", f"{self.scratch}.png"]

        def same(job, _):
            return Path(paths[1]).read_bytes() == Path(self.path(job.path("png"))).read_bytes()

        for job in self.plan.report.figures:
            name, call = f"{job.paper}/{job.name}", partial(draw, job, self.inputs(job), paths)
            yield f"Figure {name}", f"draw_figure/{name}", call, partial(same, job)

    def empty_panels(self, like):
        figure = Figure(like.get_size_inches(), layout="constrained")
        panels = max(len(like.axes), 1)
        for panel in range(panels):
            figure.add_subplot(-(-panels // 4), min(panels, 4), panel + 1)
        for extension in "png", "pdf":
            figure.savefig(f"{self.scratch}.{extension}", dpi=RC["savefig.dpi"])
