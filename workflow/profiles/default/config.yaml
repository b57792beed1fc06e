# Snakemake reads this for every run, because it lies beside the Snakefile.
rerun-incomplete: true  # a killed run resumes without further flags
scheduler: greedy  # the default solves a linear program for every batch of jobs
