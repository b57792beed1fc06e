rule download:
    output:
        # `update` keeps a copy that was put here by hand, which may be the only one on an offline cluster.
        file=update("<resources>/downloads/{source}/{file}"),
    log:
        "<study>/logs/download/{source}/{file}.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        checksum=lambda wildcards: downloaded(wildcards).checksum,
    script:
        "../scripts/download.py"


rule simulate:
    output:
        [f"<resources>/simulated/{name}" for name in simulated_files],
    log:
        "<study>/logs/simulate.log",
    conda:
        ENVIRONMENT
    resources:
        **file_resources("streamed"),
    params:
        code=code_hash("simulate"),
    script:
        "../scripts/simulate.py"


# R files and workbooks take up to a minute to parse, so each becomes plain tables once.
rule convert:
    input:
        file=lambda wildcards: to_convert(wildcards).original,
    output:
        tables="<resources>/converted/{name}.zip",
    log:
        "<study>/logs/convert/{name}.log",
    conda:
        ENVIRONMENT
    resources:
        **file_resources("parsed whole"),
    params:
        job=lambda wildcards: to_json(to_convert(wildcards).description(of_original=True)),
        code=code_hash("convert"),
    script:
        "../scripts/convert.py"


# One pass over a pan-cancer file serves all of its cohorts.
rule split_by_cancer_type:
    input:
        unpack(lambda wildcards: paths_of(to_split(wildcards))),
    output:
        tables="<resources>/split/{name}.zip",
    log:
        "<study>/logs/split_by_cancer_type/{name}.log",
    conda:
        ENVIRONMENT
    resources:
        **file_resources("streamed"),
    params:
        job=lambda wildcards: reading(to_split(wildcards)),
        code=code_hash("split_by_cancer_type"),
    script:
        "../scripts/split_by_cancer_type.py"
