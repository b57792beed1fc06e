"""Which models a study saves for each cohort, and what the jobs that save and validate them need."""

from mutbench.names import COEXPRESSION, NONE
from mutbench.representations.registry import CONTROLS, METHODS
from mutbench.results.jobs import RefitJob
from mutbench.study.cohorts import MUTATION_SETTINGS
from mutbench.study.files import InputFiles, reading_job
from mutbench.study.grid import Grid
from mutbench.survival.registry import MODELS
from mutbench.tasks.jobs import ClusteringJob, Job, SurvivalJob, method_key


class ModelPlan:
    """A new patient brings only mutations, so only built-in methods that need nothing else are saved.

    Attributes
    ----------
    jobs
        Those whose models or subtypes are saved, by cohort.
    validations
        The training cohort of each validation cohort.
    """

    def __init__(self, grid: Grid):
        self.grid, self.study = grid, grid.study
        self.jobs: dict[str, list[Job]] = {}
        for job in filter(_is_saved, grid.jobs.values()):
            self.jobs.setdefault(job.cohort, []).append(job)
        validating = {name: cohort.settings.get("validates") for name, cohort in self.study.cohorts.items()}
        self.validations = {name: trained for name, trained in validating.items() if trained in self.jobs}

    def job(self, name: str) -> RefitJob:
        """Plan the saving of one cohort's models."""
        jobs, given = self.jobs[name], self.study.cohorts[name].settings
        settings = {key: given[key] for key in MUTATION_SETTINGS if key in given and key != "min_mutations"}
        return RefitJob(
            cohort=name,
            simulated=self.study.simulated,
            survival_jobs=[job for job in jobs if isinstance(job, SurvivalJob)],
            clustering_jobs=[job for job in jobs if isinstance(job, ClusteringJob)],
            networks=sorted({job.network for job in jobs} - {NONE, COEXPRESSION}),
            reading=reading_job(self.files(name), settings),
        )

    def inputs(self, name: str) -> dict[str, str]:
        """Return the prepared files and tables that saving a cohort's models reads, by name."""
        inputs = {part: self.study.cohorts[name].path(part) for part in ("mutations", "clinical")}
        for job in self.jobs[name]:
            own = self.grid.inputs[job.path]
            inputs |= {role: own[role] for role in ("ontology", "coexpressed") if role in own}
            if "gene_sets" in own:
                inputs[f"gene_sets/{method_key(job.representation, job.variant)}"] = own["gene_sets"]
        for number, network in enumerate(self.job(name).networks):
            inputs[f"network_{number}"] = self.study.networks[network].path
        return inputs | {table: f"<study>/tables/{table}.tsv" for table in RefitJob.TABLES}

    def files(self, name: str) -> InputFiles:
        """Return the gene table, which new patients' genes must go through too."""
        files = self.study.cohorts[name].files
        return {role: file for role, file in files.items() if role == "genes"}


def _is_saved(job: Job) -> bool:
    plain = (
        job.representation in METHODS
        and bool(METHODS[job.representation].layers)
        and job.variant not in CONTROLS
        and not job.wrapper
    )
    linear = not isinstance(job, SurvivalJob) or MODELS[job.model].linear
    return plain and linear and job.randomisation == NONE and job.layers == {"mutations": "mutations"}
