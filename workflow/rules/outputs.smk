FIGURE = "<study>/figures/{paper}/{figure}.pdf"
REPORT = "<study>/report.html"

# One rule for each analysis that the overview or a paper declares, since each has tables of its own.
for analysis in plan.outputs.analyses:
    tables = list(analysis.outputs.values())

    rule:
        name:
            analysis.name
        input:
            inputs_of(tables[0]),
        output:
            tables,
        log:
            f"<study>/logs/{analysis.name}.log",
        priority: BEFORE_CLUSTERING if analysis.name in ("tabulate_survival", "tabulate_comparisons") else 0
        conda:
            ENVIRONMENT
        resources:
            **resources_of(tables[0]),
        params:
            order=order_of(tables[0]),
        script:
            "../scripts/run_step.py"


rule draw_figure:
    input:
        inputs_of(FIGURE),
    output:
        pdf=FIGURE,
        png=report("<study>/figures/{paper}/{figure}.png", category="{paper}", labels={"figure": "{figure}"}),
    log:
        "<study>/logs/draw_figure/{paper}/{figure}.log",
    conda:
        ENVIRONMENT
    resources:
        **resources_of(FIGURE),
    params:
        order=order_of(FIGURE),
    script:
        "../scripts/run_step.py"


# A short target for each figure, such as netnorm_fig2.
for job in plan.report.figures:

    rule:
        name:
            f"{job.paper}_{job.name}".replace("-", "_")
        input:
            job.path("pdf"),


rule write_report:
    input:
        inputs_of(REPORT),
    output:
        report=report(REPORT, category="overview", labels={"figure": "the whole report"}),
        references="<study>/references.bib",
    log:
        "<study>/logs/write_report.log",
    conda:
        ENVIRONMENT
    resources:
        **resources_of(REPORT),
    params:
        order=order_of(REPORT),
    script:
        "../scripts/run_step.py"
