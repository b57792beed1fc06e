# Snakemake reads this for every run, because it lies beside the Snakefile.
keep-going: true  # one failed job stops only those that need it
rerun-incomplete: true  # a killed run resumes without further flags
rerun-triggers: [mtime, params, input, software-env]  # code is watched by its content, and not by the script's time
scheduler: greedy  # the default solves a linear program for every batch of jobs
