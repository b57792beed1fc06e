# The workflow is workflow/Snakefile. Snakemake prefers a Snakefile at the top level, and takes its target from here.
include: "workflow/Snakefile"


rule default:
    default_target: True
    input:
        rules.all.input,
