from dataclasses import replace

# One rule for each analysis that the overview or a paper declares, since each has tables of its own.
for analysis in outputs.analyses:

    rule:
        name:
            analysis.name
        input:
            analysis.inputs,
        output:
            list(analysis.outputs.values()),
        log:
            f"<study>/logs/{analysis.name}.log",
        conda:
            ENVIRONMENT
        resources:
            **file_resources("tables"),
        params:
            job=lambda wildcards, job=analysis: to_json(job),
            code=code_hash("analyse", *analysis.loaded),
        script:
            "../scripts/analyse.py"


rule draw_figure:
    input:
        lambda wildcards: figure_job(wildcards).inputs,
    output:
        pdf="<study>/figures/{paper}/{figure}.pdf",
        png=report("<study>/figures/{paper}/{figure}.png", category="{paper}", labels={"figure": "{figure}"}),
    log:
        "<study>/logs/draw_figure/{paper}/{figure}.log",
    conda:
        ENVIRONMENT
    resources:
        **file_resources("tables"),
    params:
        # A caption is only for the report.
        job=lambda wildcards: to_json(replace(figure_job(wildcards), caption="")),
        code=lambda wildcards: code_hash("draw_figure", figure_job(wildcards).function),
    script:
        "../scripts/draw_figure.py"


# A short target for each figure, such as netnorm_fig2.
for job in page.figures:

    rule:
        name:
            f"{job.paper}_{job.name}".replace("-", "_")
        input:
            job.path("pdf"),


rule write_report:
    input:
        page.inputs,
    output:
        report=report("<study>/report.html", category="overview", labels={"figure": "the whole report"}),
        references="<study>/references.bib",
    log:
        "<study>/logs/write_report.log",
    conda:
        ENVIRONMENT
    resources:
        **file_resources("tables"),
    params:
        job=lambda wildcards: to_json(page, sort_keys=False),
        code=code_hash("write_report") + assets_hash("report"),
    script:
        "../scripts/write_report.py"
