"""config/pancan.yaml on miniature, simulated files in the layouts of its sources."""

import gzip
import zipfile

import pandas as pd

from mutbench.data.simulation import Simulation
from mutbench.io.sources.catalogue import catalogue
from mutbench.study.extending import read_study
from tests.workflow.project import Project

TYPES = ["OV", "PRAD"]


def write_sources(folder, types=TYPES):
    """Returns the study's `sources:`."""
    folder.mkdir()
    simulation = Simulation(patients=60 * len(types), genes=160, passengers=8)
    simulation.write_further_layers(folder)
    barcodes = {name: f"TCGA-ZZ-{number:04d}" for number, name in enumerate(simulation.patient_names)}
    calls, clinical, edges = simulation.calls(), simulation.clinical(), simulation.edges()
    calls["Tumor_Sample_Barcode"] = calls["Tumor_Sample_Barcode"].map(barcodes) + "-01A-11D-A000-08"
    calls["FILTER"] = [("PASS", "wga", "PASS", "oxog", "PASS")[row % 5] for row in range(len(calls))]
    calls.assign(Chromosome=1, HGVSp=".").to_csv(folder / "mc3.maf.gz", sep="\t", index=False)
    cdr = {"bcr_patient_barcode": clinical["patient"].map(barcodes), "type": types * 60, "gender": clinical["sex"]}
    cdr |= {
        name: clinical[column] for end in ("OS", "PFI") for name, column in [(end, "event"), (f"{end}.time", "time")]
    }
    pd.DataFrame(cdr).to_excel(folder / "cdr.xlsx", sheet_name="TCGA-CDR")
    ids = pd.Series(range(1, 161), simulation.gene_names)
    expression = simulation.expression().rename(columns=lambda name: barcodes[name] + "-01A-11R-A000-07")
    expression.index = pd.Index([f"{gene}|{ids[gene]}" for gene in expression.index], name="gene_id")
    expression.to_csv(folder / "expression.tsv", sep="\t")

    def write(name, table, header=False, sep="\t"):
        pd.DataFrame(table).to_csv(folder / name, sep=sep, index=False, header=header)

    first, second, proteins = edges["first"], edges["second"], "9606.ENSP" + ids.astype(str).str.zfill(11)
    write("pc.sif.gz", edges)
    links = {"protein1": first.map(proteins), "protein2": second.map(proteins), "combined_score": 999 - edges.index % 9}
    write("links.txt.gz", links, True, " ")
    write("info.txt.gz", {"#string_protein_id": proteins, "preferred_name": ids.index, "protein_size": 9}, True)
    biogrid = {"#BioGRID Interaction ID": edges.index, "Official Symbol Interactor A": first}
    biogrid |= {"Official Symbol Interactor B": second, "Organism Interactor A": 9606, "Organism Interactor B": 9606}
    with zipfile.ZipFile(folder / "biogrid.zip", "w") as archive:
        archive.writestr(
            catalogue()["biogrid_3_4_164"].layout["sheet"][0], pd.DataFrame(biogrid).to_csv(sep="\t", index=False)
        )
        archive.writestr("BIOGRID-ORGANISM-Mus_musculus.tab2.txt", "other\tspecies\n")
    write("hprd_edges", {"a": first.map(ids), "b": second.map(ids), "c": 1}, sep=" ")
    write("hprd_genes", {"id": ids, "symbol": ids.index}, sep=" ")
    write("humannet.txt", {"a": first, "b": second, "score": 2.5})
    write("gene_info.gz", {"#tax_id": 9606, "GeneID": ids, "Symbol": ids.index, "Synonyms": "-"}, True)
    (folder / "goa.gaf.gz").write_bytes(gzip.compress((folder / "annotations.gaf").read_bytes()))
    names = {
        "mc3": "mc3.maf.gz", "tcga_cdr": "cdr.xlsx", "pancanatlas_expression": "expression.tsv",
        "pathway_commons_v12": "pc.sif.gz", "string_v12": "links.txt.gz", "string_v12_proteins": "info.txt.gz",
        "biogrid_3_4_164": "biogrid.zip", "hprd_9": "hprd_edges", "hprd_9_genes": "hprd_genes",
        "humannet_90": "humannet.txt", "ncbi_gene_info": "gene_info.gz", "go_basic": "ontology.obo",
        "goa_human": "goa.gaf.gz",
    }  # fmt: skip
    return {source: str(folder / name) for source, name in names.items()}


def test_every_source_is_read_and_a_slice_of_the_grid_runs(tmp_path):
    study = read_study("pancan")
    study |= {
        "simulated": True,
        "sources": write_sources(tmp_path / "sources"),
        "cohorts": [cohort for cohort in study["cohorts"] if cohort["name"] in TYPES],
        "representations": [{"name": "nsqn", "networks": ["coexpression"], "tasks": ["survival"]}],
        "survival": {"repeats": 1},
        "randomisation": {"draws": 1, "kinds": ["degrees"], "cohorts": ["OV"]},
    }
    project = Project(tmp_path).with_study(study)
    assert project.run("survival").count("rule split_by_cancer_type:") == 2
    cohorts = project.table("cohorts").set_index("cohort")
    assert cohorts[["patients", "endpoint"]].to_numpy().tolist() == [[60, "OS"], [60, "PFI"]]
    assert cohorts["other_layers"].str.endswith("by 160").all()
    edges = project.table("networks").set_index("network")["edges"]
    assert edges.drop("string").nunique() == 1
    assert 0.1 <= edges["string"] / edges["hprd"] < 0.15
    assert set(project.table("intake").query("what.str.contains('filter')")["examples"]) == {"'oxog'"}
    assert len(project.table("survival").query("representation == 'nsqn'").dropna(subset="c_index")) == 15
