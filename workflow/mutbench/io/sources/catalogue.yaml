# Every file that a shipped study uses. A study can give an id wherever it would give a path.
# `urls` are tried in order. `layout` holds the reading settings that the file needs (see `Source`).

firehose_brca:
  title: TCGA BRCA mutations, Broad GDAC Firehose calls
  urls:
    - https://raw.githubusercontent.com/PoisonAlien/TCGAmutations/3474e3412cfa1490db4a84db57e4a732480990a9/inst/extdata/Firehose/BRCA.RDs
  sha256: 7b79647b048eb8a3e141432e8622441b3aa6e0461843457cec9efeea1b13d1db
  bytes: 1870667
  licence: MIT; TCGA open access
  citation: TCGA Research Network; Broad GDAC; packaged by A. Mayakonda (TCGAmutations)
firehose_gbm:
  title: TCGA GBM mutations, Broad GDAC Firehose calls
  urls:
    - https://raw.githubusercontent.com/PoisonAlien/TCGAmutations/3474e3412cfa1490db4a84db57e4a732480990a9/inst/extdata/Firehose/GBM.RDs
  sha256: 005163e7dbe6989973c12213fbbb0abb94eb68a872fbc581dbc5f5b374d6f216
  bytes: 464508
  licence: MIT; TCGA open access
  citation: TCGA Research Network; Broad GDAC; packaged by A. Mayakonda (TCGAmutations)
firehose_hnsc:
  title: TCGA HNSC mutations, Broad GDAC Firehose calls
  urls:
    - https://raw.githubusercontent.com/PoisonAlien/TCGAmutations/3474e3412cfa1490db4a84db57e4a732480990a9/inst/extdata/Firehose/HNSC.RDs
  sha256: 778c5473f88b13d9ee6b4d3b44bef93a8f6ce51d8730eb9c32abeb6042b98b72
  bytes: 2262025
  licence: MIT; TCGA open access
  citation: TCGA Research Network; Broad GDAC; packaged by A. Mayakonda (TCGAmutations)
firehose_kirc:
  title: TCGA KIRC mutations, Broad GDAC Firehose calls
  urls:
    - https://raw.githubusercontent.com/PoisonAlien/TCGAmutations/3474e3412cfa1490db4a84db57e4a732480990a9/inst/extdata/Firehose/KIRC.RDs
  sha256: 848fc3942c169dbae25cb1bcdbd25162e71e138071476ce8326558511dbc8d2a
  bytes: 588936
  licence: MIT; TCGA open access
  citation: TCGA Research Network; Broad GDAC; packaged by A. Mayakonda (TCGAmutations)
firehose_luad:
  title: TCGA LUAD mutations, Broad GDAC Firehose calls
  urls:
    - https://raw.githubusercontent.com/PoisonAlien/TCGAmutations/3474e3412cfa1490db4a84db57e4a732480990a9/inst/extdata/Firehose/LUAD.RDs
  sha256: cace1424152c7001f34341aabba22ec15fc804a74464b529d80a93e5505290e6
  bytes: 3849233
  licence: MIT; TCGA open access
  citation: TCGA Research Network; Broad GDAC; packaged by A. Mayakonda (TCGAmutations)
firehose_lusc:
  title: TCGA LUSC mutations, Broad GDAC Firehose calls
  urls:
    - https://raw.githubusercontent.com/PoisonAlien/TCGAmutations/3474e3412cfa1490db4a84db57e4a732480990a9/inst/extdata/Firehose/LUSC.RDs
  sha256: f842fcf4979b6be21f5cb01b1524b51f43db4bcc107df5917519449cd43da265
  bytes: 1449128
  licence: MIT; TCGA open access
  citation: TCGA Research Network; Broad GDAC; packaged by A. Mayakonda (TCGAmutations)
firehose_ov:
  title: TCGA OV mutations, Broad GDAC Firehose calls
  urls:
    - https://raw.githubusercontent.com/PoisonAlien/TCGAmutations/3474e3412cfa1490db4a84db57e4a732480990a9/inst/extdata/Firehose/OV.RDs
  sha256: 1223760d40c1e659d1ed8f9c9a5b63c98ddc362b6af81bca72f39b3e35056cfd
  bytes: 593190
  licence: MIT; TCGA open access
  citation: TCGA Research Network; Broad GDAC; packaged by A. Mayakonda (TCGAmutations)
early_skcm:
  title: TCGA SKCM mutations, early calls
  urls:
    - https://raw.githubusercontent.com/bioc/SomaticCancerAlterations/0a08c2e000f06510e747791ab9c2b63c1f37862a/data/skcm_tcga.rda
  sha256: 9f58e1ca870dd0504e035a5e1759de21624c989e97e93ee50bb6070dceed0e93
  bytes: 1326092
  licence: GPL-3; TCGA open access
  citation: TCGA Research Network; packaged by J. Gehring (SomaticCancerAlterations)
tcga_cdr:
  title: TCGA Pan-Cancer Clinical Data Resource
  urls:
    - https://api.gdc.cancer.gov/data/1b5f413e-a8d1-4d10-92eb-7c4ae739ed81
    - https://raw.githubusercontent.com/HakanKiymaz/thesis/4fa8b6da25a488d203e3d3f5bcbb88e9c925a9a5/TCGA-CDR-SupplementalTableS1_v2.xlsx
  sha256: ea594c0fbb6731477c7ac511fab449ca9c38b0d42d269591ed9f5c4090e75a5a
  bytes: 2945129
  licence: TCGA open access
  citation: Liu et al. 2018
  layout: {sheet: [TCGA-CDR]}
pathway_commons_v7:
  title: Pathway Commons v7, without its interacts-with edges
  urls:
    - https://raw.githubusercontent.com/mil2041/netboxr/ae7d2af280e59b7f02df3306160c1bf02903b96b/data/PC2V7_03052015_sif.rda
  sha256: 0d7dc32e1672e0310fb4cd53c528c14b34ea1341187e1ffb662af97080487796
  bytes: 1296349
  licence: LGPL-3; the terms of Pathway Commons' sources
  citation: Pathway Commons; packaged in netboxr
firehose_blca:
  title: TCGA BLCA mutations, Broad GDAC Firehose calls
  urls:
    - https://raw.githubusercontent.com/PoisonAlien/TCGAmutations/3474e3412cfa1490db4a84db57e4a732480990a9/inst/extdata/Firehose/BLCA.RDs
  sha256: df94c94abd0a301f27a23d870455845a1830cb78bc54e2fe6e441b114cb967c5
  bytes: 2699727
  licence: MIT; TCGA open access
  citation: TCGA Research Network; Broad GDAC; packaged by A. Mayakonda (TCGAmutations)
firehose_prad:
  title: TCGA PRAD mutations, Broad GDAC Firehose calls
  urls:
    - https://raw.githubusercontent.com/PoisonAlien/TCGAmutations/3474e3412cfa1490db4a84db57e4a732480990a9/inst/extdata/Firehose/PRAD.RDs
  sha256: 86fa77b965b14cfe6f4e35a60d3351ad0b33391d4910190d257511095f4023fd
  bytes: 868803
  licence: MIT; TCGA open access
  citation: TCGA Research Network; Broad GDAC; packaged by A. Mayakonda (TCGAmutations)
firehose_ucec:
  title: TCGA UCEC mutations, Broad GDAC Firehose calls
  urls:
    - https://raw.githubusercontent.com/PoisonAlien/TCGAmutations/3474e3412cfa1490db4a84db57e4a732480990a9/inst/extdata/Firehose/UCEC.RDs
  sha256: 286875ae7ad0491e768af5304e06af9a7f281f7a97d1b2b478ab03ebd004192a
  bytes: 3508695
  licence: MIT; TCGA open access
  citation: TCGA Research Network; Broad GDAC; packaged by A. Mayakonda (TCGAmutations)
pancanatlas_clinical:
  title: PanCanAtlas clinical table joined to TCGA-CDR
  urls:
    - https://raw.githubusercontent.com/GerkeLab/TCGAclinical/8a95a11f763c0f6533b32d6076632db27169e693/data/clinical_survival_pancancer_atlas.RData
  sha256: 56016b7ac541389714261dc6539bc2f0879df207e8ab5ee81f4be774593185a9
  bytes: 1360585
  licence: None stated; TCGA open access
  citation: TCGA Research Network; Liu et al. 2018; packaged by the Gerke lab (TCGAclinical)
biogrid_3_4:
  title: BioGRID 3.4.133, human
  urls:
    - https://raw.githubusercontent.com/mil2041/netboxr/ae7d2af280e59b7f02df3306160c1bf02903b96b/data/bioGridNetworkHomoSapiens34133.rda
  sha256: fdc6b88cad7746ffa6c0ff51c3f2d15694f4ab401d59f1b35e82849d01826069
  bytes: 1968173
  licence: MIT (BioGRID); LGPL-3 (netboxr)
  citation: BioGRID; packaged in netboxr
hprd_9:
  title: HPRD release 9, largest component
  urls:
    - https://raw.githubusercontent.com/raphael-group/hotnet2/6750ef5b11560fd18471af531c0a7a35585ab3f1/influence_matrices/hprd/hprd_edge_list
  sha256: 2e120c1aaa93551d65e6fb732d9e56ed095a342669a7409a84c69c64f7084628
  bytes: 432336
  licence: Non-commercial academic use only
  citation: HPRD; packaged in HotNet2
hprd_9_genes:
  title: Gene symbols of hprd_9
  urls:
    - https://raw.githubusercontent.com/raphael-group/hotnet2/6750ef5b11560fd18471af531c0a7a35585ab3f1/influence_matrices/hprd/hprd_index_genes
  sha256: d14748cf9675307e8787170bf2a9a863123afab5e0abbd1e4e5720a93c354036
  bytes: 101590
  licence: Non-commercial academic use only
  citation: HPRD; packaged in HotNet2
humannet_90:
  title: HumanNet v1, top 10% of edges
  urls:
    - https://raw.githubusercontent.com/idekerlab/pyNBS/052e2bab289fa8ca13667d0fb8f9cf8dcc2cf400/Examples/Example_Data/Network_Files/HumanNet90_Symbol.txt
  sha256: fb9a8d0d9d243e48e617a197147ab699ced3b5465f1650b2d6d27fbcd0062a5c
  bytes: 1256607
  licence: MIT (pyNBS); HumanNet's terms
  citation: Lee et al. 2011; packaged in pyNBS (Huang et al. 2018)
string_700:
  title: STRING, edges scoring 0.7 or more
  urls:
    - https://raw.githubusercontent.com/Shamir-Lab/PRODIGY/d4165a308720ef4be201825b5539abfd954b8634/data/STRING_network.RData
  sha256: 6f28701476ca8240006a30a90849d635714b3f958f3afcd4cf1128b3ef262860
  bytes: 979389
  licence: GPL (PRODIGY); STRING's terms
  citation: STRING; packaged in PRODIGY
expression_luad:
  title: TCGA LUAD RNA-seq, 453 patients by 2,812 genes
  urls:
    - https://raw.githubusercontent.com/mahmoodlab/MCAT/b9cca63be83c67de7f95308d54a58f80b78b0da1/datasets_csv_sig/tcga_luad_all_clean.csv.zip
  sha256: 08a04cb3429f8bbe360906e3246973d478d179dc05a2e4e5ed161a24c4bc5e74
  bytes: 3674644
  licence: GPL-3, non-commercial academic use; TCGA open access
  citation: TCGA Research Network; packaged by Chen et al. (MCAT)
  layout: {suffix: _rnaseq}
expression_brca:
  title: TCGA BRCA RNA-seq, 956 patients by 1,558 genes
  urls:
    - https://raw.githubusercontent.com/mahmoodlab/PORPOISE/3390dc40e15995ba852d7a561faf0e996cf20501/datasets_csv_mutsig/tcga_brca_all_clean.csv.zip
  sha256: 4bc9de58ef6e8f8f7566fef6512c6c7db62cb827e4117b6f356d679e26e3e5f8
  bytes: 4081277
  licence: GPL-3, non-commercial academic use; TCGA open access
  citation: TCGA Research Network; packaged by Chen et al. (PORPOISE)
  layout: {suffix: _rnaseq}
expression_ov:
  title: TCGA OV arrays, 511 patients by 881 signature genes
  urls:
    - https://raw.githubusercontent.com/sahirbhatnagar/eclust/b75d4275dcee43eb403768af6ed18d791fd89e51/data/tcgaov.rda
  sha256: b2c45fca3c96acec828f5fa2baa584135dfd03107f1ace430039252f5647de03
  bytes: 3332789
  licence: MIT; TCGA open access
  citation: TCGA Research Network; packaged by S. Bhatnagar (eclust)
  layout: {first_column: 6}
expression_gbm:
  title: TCGA GBM RNA-seq, 161 patients by 3,540 genes
  urls:
    - https://raw.githubusercontent.com/MD-Anderson-Bioinformatics/NGCHMDemoData/a224a5261efbe89c7d1884c1a2fbf6e0d6bc7efa/data/TCGA.GBM.Demo.rda
  sha256: f8e895159184e9863c9085201cc37dcdb0f601fa9de31c9d13d7d1794b5cefca
  bytes: 1419185
  licence: GPL-3; TCGA open access
  citation: TCGA Research Network; packaged by MD Anderson (NGCHMDemoData)
expression_ucec:
  title: TCGA UCEC arrays, 54 patients by 17,814 genes
  urls:
    - https://raw.githubusercontent.com/RTCGA/RTCGA.mRNA/dffd7dc22d0766e1841e4e0701f9a1a116193097/data/UCEC.mRNA.rda
  sha256: b76cdab812d2deb97abe78f414ab30bc8626e8ec082639996855bbecb3b02ac8
  bytes: 2411192
  licence: GPL-2; TCGA open access
  citation: TCGA Research Network; packaged by M. Kosinski (RTCGA.mRNA)
copy_number_prad:
  title: TCGA PRAD GISTIC scores, which appear not to match their barcodes
  urls:
    - https://raw.githubusercontent.com/FredHutch/Oncoscape/23a502c1a4117207b486db48c46ea1d0b9b172ed/dataPackages/TCGAprad/inst/extdata/mtx.cn.RData
  sha256: e9cdfd834083a2b6c798cc14f2f2cc9f6955aa41c2b1ed6ba0e7a9dd0cbbbf0b
  bytes: 1034795
  licence: MIT; TCGA open access
  citation: TCGA Research Network; packaged by Fred Hutch (Oncoscape)
gene_panels:
  title: The genes of 180 sequencing panels of cBioPortal and GENIE
  urls:
    - https://raw.githubusercontent.com/MSKCC-Epi-Bio/gnomeR/cca101fd22146829f0d8c3839e5cbe3307c90121/data/gene_panels.rda
  sha256: 9da5b140d31cd7e7c0c2ec35c6c844df52c3c20b9568094c6865c659a835b8d0
  bytes: 218581
  licence: MIT
  citation: cBioPortal and AACR Project GENIE; packaged in gnomeR
msk_met_mutations:
  title: MSK-MET mutations, without variant classes
  urls:
    - https://raw.githubusercontent.com/caravagnalab/INCOMMON/f6f5093e7a41097d8da4dc3d9622d73f35678c6a/data/MSK_genomic_data.rda
  sha256: 1bee92bb507f3c85cce8037e74164b3aa48558f4fa72f4ab5f82883fdcc80a2d
  bytes: 3686570
  licence: ODbL; GPL-3
  citation: Nguyen et al. 2022; packaged in INCOMMON
msk_met_clinical:
  title: MSK-MET survival from sequencing, cancer types and panels
  urls:
    - https://raw.githubusercontent.com/caravagnalab/INCOMMON/f6f5093e7a41097d8da4dc3d9622d73f35678c6a/data/MSK_clinical_data.rda
  sha256: 4374e2e0f8c19a40af90a7c3f41f237c5e72b77ce94083969b7d4fdbd3b4beaf
  bytes: 340023
  licence: ODbL; GPL-3
  citation: Nguyen et al. 2022; packaged in INCOMMON
metabric_mutations:
  title: METABRIC mutations
  urls:
    - https://raw.githubusercontent.com/jmzeng1314/METABRIC/b32aab4be0123c452bb2bf66255a7fbfaa17a186/brca_metabric/data_mutations_extended.txt
  sha256: 429cc1f7a25c20db5e6fbb9351148062cae74fae6f9598cc90a27b0b2e8d0103
  bytes: 4034098
  licence: ODbL
  citation: Curtis et al. 2012; Pereira et al. 2016; cBioPortal
metabric_clinical:
  title: METABRIC survival and subtypes
  urls:
    - https://raw.githubusercontent.com/RuthColleran/EHR-METABRIC-Dashboard/01676c6cce1bd3c8a47141566a96ba1eacb9cbe0/data_clinical_patient.txt
  sha256: c0fffa0e294aca542b2278be1b160af37ce2717dd26989c26cd459fa777e3340
  bytes: 335257
  licence: ODbL
  citation: Curtis et al. 2012; Pereira et al. 2016; cBioPortal
metabric_panel:
  title: METABRIC's 173 genes
  urls:
    - https://raw.githubusercontent.com/jmzeng1314/METABRIC/b32aab4be0123c452bb2bf66255a7fbfaa17a186/brca_metabric/data_gene_panel.txt
  sha256: 2bd49543d2ce433b0e54405c2f224b4492af7787c038f80c87dc6a570b5bd363
  bytes: 1180
  licence: ODbL
  citation: Curtis et al. 2012; Pereira et al. 2016; cBioPortal
metabric_sequenced:
  title: The METABRIC tumours that were sequenced, in the column metabricId
  urls:
    - https://raw.githubusercontent.com/cclab-brca/mutationalProfiles/58dd5702d7b50e1377c282babb96e15ba969cbcb/Data/tumorIdMap.txt
  sha256: f9938ee76b2ee1cc0c036b68ced16e858219feff3aa818832177213ae36763ce
  bytes: 51568
  licence: None stated
  citation: Pereira et al. 2016
mds_mutations:
  title: Driver mutations in myelodysplastic syndromes
  urls:
    - https://raw.githubusercontent.com/papaemmelab/IPSSMstudy/0d40d6dd58c06dac8d1dfdeb51c665297d01779a/data/maf.tsv
  sha256: d625538162e055123b81e369ea86aefa138682b195a25425e5adf9fb4599a10f
  bytes: 990233
  licence: None stated; ODbL on cBioPortal
  citation: Bernard et al. 2022
mds_clinical:
  title: Survival and subtypes in myelodysplastic syndromes
  urls:
    - https://raw.githubusercontent.com/papaemmelab/IPSSMstudy/0d40d6dd58c06dac8d1dfdeb51c665297d01779a/data/df_clinical.tsv
  sha256: 769b6a05dceb55f90f1de29bb0fa40b4ed46f0ce5488206a1989f4cc6e5197ba
  bytes: 734103
  licence: None stated; ODbL on cBioPortal
  citation: Bernard et al. 2022
aml_mutations:
  title: Driver mutations in acute myeloid leukaemia, AMLSG
  urls:
    - https://raw.githubusercontent.com/gerstung-lab/AML-multistage/a3f96ba727bfa3f30e47d9419a9faf1caab44d51/data/AMLSG_Genetic.txt
  sha256: 8b3a399f491d28fa8af7e3e24c896637023e66720ffbcd021b9e43e2995d902d
  bytes: 537966
  licence: GPL-3
  citation: Papaemmanuil et al. 2016; Gerstung et al. 2017
aml_clinical:
  title: Survival in acute myeloid leukaemia, AMLSG
  urls:
    - https://raw.githubusercontent.com/gerstung-lab/AML-multistage/a3f96ba727bfa3f30e47d9419a9faf1caab44d51/data/AMLSG_Clinical_Anon.RData
  sha256: b0720bc340664de482389cacf74cfecfeec5f3a6adb7a5ba9533486313f78bb8
  bytes: 96505
  licence: GPL-3
  citation: Papaemmanuil et al. 2016; Gerstung et al. 2017
firehose_coad:
  title: TCGA COAD mutations, Broad GDAC Firehose calls
  urls:
    - https://raw.githubusercontent.com/PoisonAlien/TCGAmutations/3474e3412cfa1490db4a84db57e4a732480990a9/inst/extdata/Firehose/COAD.RDs
  sha256: a3b77e4923f32c62f7ceb3b2a0ca95ae220fea1dd34d0cdfe7c43df3e9c6b23d
  bytes: 3161415
  licence: MIT; TCGA open access
  citation: TCGA Research Network; Broad GDAC; packaged by A. Mayakonda (TCGAmutations)
firehose_laml:
  title: TCGA LAML mutations, Broad GDAC Firehose calls
  urls:
    - https://raw.githubusercontent.com/PoisonAlien/TCGAmutations/3474e3412cfa1490db4a84db57e4a732480990a9/inst/extdata/Firehose/LAML.RDs
  sha256: a82a16c3511797a84548d7f8c8d2ba593932d662586033030cafcf5bee82311e
  bytes: 92816
  licence: MIT; TCGA open access
  citation: TCGA Research Network; Broad GDAC; packaged by A. Mayakonda (TCGAmutations)
firehose_stad:
  title: TCGA STAD mutations, Broad GDAC Firehose calls
  urls:
    - https://raw.githubusercontent.com/PoisonAlien/TCGAmutations/3474e3412cfa1490db4a84db57e4a732480990a9/inst/extdata/Firehose/STAD.RDs
  sha256: 80d60f1717bf8221b041fd602db229f8c14877b58afb6c725f8bae66a083dd2d
  bytes: 3701734
  licence: MIT; TCGA open access
  citation: TCGA Research Network; Broad GDAC; packaged by A. Mayakonda (TCGAmutations)
mc3_acc:
  title: TCGA ACC mutations, MC3 calls
  urls:
    - https://raw.githubusercontent.com/PoisonAlien/TCGAmutations/3474e3412cfa1490db4a84db57e4a732480990a9/inst/extdata/MC3/ACC.RDs
  sha256: 32130259c44c0a6e5c432862263ea405973932d24462a62fa7c6a4e7531ed142
  bytes: 504534
  licence: MIT; TCGA open access
  citation: Ellrott et al. 2018; packaged by A. Mayakonda (TCGAmutations)
mc3_blca:
  title: TCGA BLCA mutations, MC3 calls
  urls:
    - https://raw.githubusercontent.com/PoisonAlien/TCGAmutations/341cdfb0638f665d9615d2d63d6132f6cc7d7b7c/inst/extdata/MC3/BLCA.RDs
  sha256: 89a299bb52fe1916fb99be6cedb83d5cd4e3c3e704aa1da1843ce88b87562232
  bytes: 4187354
  licence: MIT; TCGA open access
  citation: Ellrott et al. 2018; packaged by A. Mayakonda (TCGAmutations)
mc3_brca:
  title: TCGA BRCA mutations, MC3 calls
  urls:
    - https://raw.githubusercontent.com/PoisonAlien/TCGAmutations/341cdfb0638f665d9615d2d63d6132f6cc7d7b7c/inst/extdata/MC3/BRCA.RDs
  sha256: ccd07843f883ae2d8a97f3376c040289d81b7b15772090ce109ca1e3a87f0d59
  bytes: 3974750
  licence: MIT; TCGA open access
  citation: Ellrott et al. 2018; packaged by A. Mayakonda (TCGAmutations)
mc3_cesc:
  title: TCGA CESC mutations, MC3 calls
  urls:
    - https://raw.githubusercontent.com/PoisonAlien/TCGAmutations/3474e3412cfa1490db4a84db57e4a732480990a9/inst/extdata/MC3/CESC.RDs
  sha256: ad791709b4c4f560acae3b8496d85265d7e421fcdc54b0926c79dcaf495b8cf3
  bytes: 3514641
  licence: MIT; TCGA open access
  citation: Ellrott et al. 2018; packaged by A. Mayakonda (TCGAmutations)
mc3_chol:
  title: TCGA CHOL mutations, MC3 calls
  urls:
    - https://raw.githubusercontent.com/PoisonAlien/TCGAmutations/3474e3412cfa1490db4a84db57e4a732480990a9/inst/extdata/MC3/CHOL.RDs
  sha256: 9ca5c0169d1a8784abb88c4758f5cfd8599af2295f0d28339bdb52f25819a2e2
  bytes: 152245
  licence: MIT; TCGA open access
  citation: Ellrott et al. 2018; packaged by A. Mayakonda (TCGAmutations)
mc3_dlbc:
  title: TCGA DLBC mutations, MC3 calls
  urls:
    - https://raw.githubusercontent.com/PoisonAlien/TCGAmutations/3474e3412cfa1490db4a84db57e4a732480990a9/inst/extdata/MC3/DLBC.RDs
  sha256: fe4935fbbb49b497460933753247fdb7ebebb19ffab35e2a46d95699cef9e410
  bytes: 310831
  licence: MIT; TCGA open access
  citation: Ellrott et al. 2018; packaged by A. Mayakonda (TCGAmutations)
mc3_esca:
  title: TCGA ESCA mutations, MC3 calls
  urls:
    - https://raw.githubusercontent.com/PoisonAlien/TCGAmutations/3474e3412cfa1490db4a84db57e4a732480990a9/inst/extdata/MC3/ESCA.RDs
  sha256: 881fa0f06c801eab90305ab890efa66131690189bb9bec6118b7f0106398231f
  bytes: 1674883
  licence: MIT; TCGA open access
  citation: Ellrott et al. 2018; packaged by A. Mayakonda (TCGAmutations)
mc3_gbm:
  title: TCGA GBM mutations, MC3 calls
  urls:
    - https://raw.githubusercontent.com/PoisonAlien/TCGAmutations/3474e3412cfa1490db4a84db57e4a732480990a9/inst/extdata/MC3/GBM.RDs
  sha256: 8db1f3495d3261dc2356d1df2833c11481d2adb616e80ee5f8dfbdde10c1ddb8
  bytes: 2600379
  licence: MIT; TCGA open access
  citation: Ellrott et al. 2018; packaged by A. Mayakonda (TCGAmutations)
mc3_hnsc:
  title: TCGA HNSC mutations, MC3 calls
  urls:
    - https://raw.githubusercontent.com/PoisonAlien/TCGAmutations/3474e3412cfa1490db4a84db57e4a732480990a9/inst/extdata/MC3/HNSC.RDs
  sha256: c2e96f90498558a9208ec067fc660f152cca913c98587640342f35059c2ae034
  bytes: 4022241
  licence: MIT; TCGA open access
  citation: Ellrott et al. 2018; packaged by A. Mayakonda (TCGAmutations)
mc3_kich:
  title: TCGA KICH mutations, MC3 calls
  urls:
    - https://raw.githubusercontent.com/PoisonAlien/TCGAmutations/3474e3412cfa1490db4a84db57e4a732480990a9/inst/extdata/MC3/KICH.RDs
  sha256: 1350dda5af708e4ea1262b03e6d74883b30fd877474d9c7a357b02e5eb4003af
  bytes: 149584
  licence: MIT; TCGA open access
  citation: Ellrott et al. 2018; packaged by A. Mayakonda (TCGAmutations)
mc3_kirc:
  title: TCGA KIRC mutations, MC3 calls
  urls:
    - https://raw.githubusercontent.com/PoisonAlien/TCGAmutations/3474e3412cfa1490db4a84db57e4a732480990a9/inst/extdata/MC3/KIRC.RDs
  sha256: f994441832aab19d462dd2ec5bdec8a4469250edad5a77eae927c1bd81bba937
  bytes: 1244266
  licence: MIT; TCGA open access
  citation: Ellrott et al. 2018; packaged by A. Mayakonda (TCGAmutations)
mc3_kirp:
  title: TCGA KIRP mutations, MC3 calls
  urls:
    - https://raw.githubusercontent.com/PoisonAlien/TCGAmutations/3474e3412cfa1490db4a84db57e4a732480990a9/inst/extdata/MC3/KIRP.RDs
  sha256: 59613f5ae5fb4f0c46038ab00cd07ee1c7f738b98f1209f1d0aa9ea5aa9dee21
  bytes: 1276173
  licence: MIT; TCGA open access
  citation: Ellrott et al. 2018; packaged by A. Mayakonda (TCGAmutations)
mc3_lgg:
  title: TCGA LGG mutations, MC3 calls
  urls:
    - https://raw.githubusercontent.com/PoisonAlien/TCGAmutations/3474e3412cfa1490db4a84db57e4a732480990a9/inst/extdata/MC3/LGG.RDs
  sha256: 87bf54ab4ff74fbc2f7d8164b02992ad7abfb9190f5378b4057772bf0853015a
  bytes: 1600813
  licence: MIT; TCGA open access
  citation: Ellrott et al. 2018; packaged by A. Mayakonda (TCGAmutations)
mc3_lihc:
  title: TCGA LIHC mutations, MC3 calls
  urls:
    - https://raw.githubusercontent.com/PoisonAlien/TCGAmutations/3474e3412cfa1490db4a84db57e4a732480990a9/inst/extdata/MC3/LIHC.RDs
  sha256: 8dff223748bfa4a03467cf513519a5a3c4466c5d650d94dcfbecba6d69147428
  bytes: 2203452
  licence: MIT; TCGA open access
  citation: Ellrott et al. 2018; packaged by A. Mayakonda (TCGAmutations)
mc3_meso:
  title: TCGA MESO mutations, MC3 calls
  urls:
    - https://raw.githubusercontent.com/PoisonAlien/TCGAmutations/3474e3412cfa1490db4a84db57e4a732480990a9/inst/extdata/MC3/MESO.RDs
  sha256: 6203b923960b4ff9dd7a86811686baa066ecf48419101cdce487d86cb5a1234a
  bytes: 179493
  licence: MIT; TCGA open access
  citation: Ellrott et al. 2018; packaged by A. Mayakonda (TCGAmutations)
mc3_ov:
  title: TCGA OV mutations, MC3 calls
  urls:
    - https://raw.githubusercontent.com/PoisonAlien/TCGAmutations/3474e3412cfa1490db4a84db57e4a732480990a9/inst/extdata/MC3/OV.RDs
  sha256: 1c78a4f6587f5debda218d892e201c6272d3bb111bec4af317e8e23225cef8ec
  bytes: 2128580
  licence: MIT; TCGA open access
  citation: Ellrott et al. 2018; packaged by A. Mayakonda (TCGAmutations)
mc3_paad:
  title: TCGA PAAD mutations, MC3 calls
  urls:
    - https://raw.githubusercontent.com/PoisonAlien/TCGAmutations/3474e3412cfa1490db4a84db57e4a732480990a9/inst/extdata/MC3/PAAD.RDs
  sha256: 4ae4eb68905d7d9a7c4df90c6bf2de479863ee7f8dfcea660d46174d8f5ee862
  bytes: 1167108
  licence: MIT; TCGA open access
  citation: Ellrott et al. 2018; packaged by A. Mayakonda (TCGAmutations)
mc3_pcpg:
  title: TCGA PCPG mutations, MC3 calls
  urls:
    - https://raw.githubusercontent.com/PoisonAlien/TCGAmutations/3474e3412cfa1490db4a84db57e4a732480990a9/inst/extdata/MC3/PCPG.RDs
  sha256: a7dedb4b10704ffbaa463887ea8ea757949ed3c2c740ac7f6e0eb094e44182ec
  bytes: 144647
  licence: MIT; TCGA open access
  citation: Ellrott et al. 2018; packaged by A. Mayakonda (TCGAmutations)
mc3_prad:
  title: TCGA PRAD mutations, MC3 calls
  urls:
    - https://raw.githubusercontent.com/PoisonAlien/TCGAmutations/3474e3412cfa1490db4a84db57e4a732480990a9/inst/extdata/MC3/PRAD.RDs
  sha256: 54137f27f2a497c24f0d4bdaff42b60a9bd825412ac95ef975f97e21d96235ee
  bytes: 1269160
  licence: MIT; TCGA open access
  citation: Ellrott et al. 2018; packaged by A. Mayakonda (TCGAmutations)
mc3_read:
  title: TCGA READ mutations, MC3 calls
  urls:
    - https://raw.githubusercontent.com/PoisonAlien/TCGAmutations/3474e3412cfa1490db4a84db57e4a732480990a9/inst/extdata/MC3/READ.RDs
  sha256: af6a568519e8d6bbb643410ac2785a173607a0129a6fefd209d6c5a10f70bb96
  bytes: 2342110
  licence: MIT; TCGA open access
  citation: Ellrott et al. 2018; packaged by A. Mayakonda (TCGAmutations)
mc3_sarc:
  title: TCGA SARC mutations, MC3 calls
  urls:
    - https://raw.githubusercontent.com/PoisonAlien/TCGAmutations/3474e3412cfa1490db4a84db57e4a732480990a9/inst/extdata/MC3/SARC.RDs
  sha256: 3b3922a71c12954a2186f0b83be271e6aca9ff465a0cc26842df8b4469db1b7e
  bytes: 1173838
  licence: MIT; TCGA open access
  citation: Ellrott et al. 2018; packaged by A. Mayakonda (TCGAmutations)
mc3_tgct:
  title: TCGA TGCT mutations, MC3 calls
  urls:
    - https://raw.githubusercontent.com/PoisonAlien/TCGAmutations/3474e3412cfa1490db4a84db57e4a732480990a9/inst/extdata/MC3/TGCT.RDs
  sha256: 6510fad54c5345237f17850a681e3b9a7de7c2ec11726fc9bd2ae68f2ee341cf
  bytes: 166744
  licence: MIT; TCGA open access
  citation: Ellrott et al. 2018; packaged by A. Mayakonda (TCGAmutations)
mc3_thca:
  title: TCGA THCA mutations, MC3 calls
  urls:
    - https://raw.githubusercontent.com/PoisonAlien/TCGAmutations/3474e3412cfa1490db4a84db57e4a732480990a9/inst/extdata/MC3/THCA.RDs
  sha256: ea00a84722239d9c16b2dd2b988f7eed499a28a7032f110338c30390bcbcb5c0
  bytes: 518769
  licence: MIT; TCGA open access
  citation: Ellrott et al. 2018; packaged by A. Mayakonda (TCGAmutations)
mc3_thym:
  title: TCGA THYM mutations, MC3 calls
  urls:
    - https://raw.githubusercontent.com/PoisonAlien/TCGAmutations/3474e3412cfa1490db4a84db57e4a732480990a9/inst/extdata/MC3/THYM.RDs
  sha256: 47a934ef48116e79e9674df87e09e184e67780459c1e49d48a37f3d87ceb1810
  bytes: 220097
  licence: MIT; TCGA open access
  citation: Ellrott et al. 2018; packaged by A. Mayakonda (TCGAmutations)
mc3_ucs:
  title: TCGA UCS mutations, MC3 calls
  urls:
    - https://raw.githubusercontent.com/PoisonAlien/TCGAmutations/3474e3412cfa1490db4a84db57e4a732480990a9/inst/extdata/MC3/UCS.RDs
  sha256: 0864d6cd41e25c5cc2be02f70ecf7b09d669665f166fa0f37a1041ec135f9179
  bytes: 409403
  licence: MIT; TCGA open access
  citation: Ellrott et al. 2018; packaged by A. Mayakonda (TCGAmutations)
mc3_uvm:
  title: TCGA UVM mutations, MC3 calls
  urls:
    - https://raw.githubusercontent.com/PoisonAlien/TCGAmutations/3474e3412cfa1490db4a84db57e4a732480990a9/inst/extdata/MC3/UVM.RDs
  sha256: ebc52080cea6478c390408501acb364b9640bd1f6aa80d986bd7fe2df17ae0e4
  bytes: 100715
  licence: MIT; TCGA open access
  citation: Ellrott et al. 2018; packaged by A. Mayakonda (TCGAmutations)
mc3_lusc:
  title: TCGA LUSC mutated genes, MC3 calls as a 0/1 matrix
  urls:
    - https://raw.githubusercontent.com/ShandongUniversityZhanglab/DriverRWH/06373adbcdda8cc18893f61aabce4a3eccdd3f0a/data/luscExampleMutation.rda
  sha256: 72c9937f0667e76abee7b8501481ffb639f07da355d7b502fe7eccb64b72cec8
  bytes: 176031
  licence: MIT; TCGA open access
  citation: Ellrott et al. 2018; UCSC Xena; packaged in DriverRWH
pathway_commons_v9:
  title: Pathway Commons v9, in full
  urls:
    - https://raw.githubusercontent.com/lado936/PANTS/bc2487a79caaca894b75d6c81fd239adeb49c521/data/pc9.rda
  sha256: 0bdca382f4a541ac37d63eaefd12da4889b3b3f39b430710788fffb8d0c61b6a
  bytes: 1679144
  licence: MIT (PANTS); the terms of Pathway Commons' sources
  citation: Pathway Commons; packaged in PANTS
bailey_drivers:
  title: Cancer driver genes by biological process
  urls:
    - https://raw.githubusercontent.com/PoisonAlien/maftools/c8ff3283f7395e4a7d4fb56158e638b554d5ada0/inst/extdata/BP_SMGs.txt.gz
  sha256: 1a789bb728237bd0e3004b7a22ba8c3b930aad866fedcec790e09761f92c1be1
  bytes: 1449
  licence: MIT
  citation: Bailey et al. 2018; packaged in maftools
oncogenic_pathways:
  title: The genes of ten oncogenic signalling pathways
  urls:
    - https://raw.githubusercontent.com/PoisonAlien/maftools/c8ff3283f7395e4a7d4fb56158e638b554d5ada0/inst/extdata/oncogenic_sig_patwhays.tsv
  sha256: e543ea86bb5fb48e676bcca8374467f2a4c0c8657e82a3d9c5ca8d193e76cd57
  bytes: 5049
  licence: MIT
  citation: Sanchez-Vega et al. 2018; packaged in maftools
ncbi_gene_info:
  title: NCBI's human gene_info, April 2018
  urls:
    - https://raw.githubusercontent.com/cognoma/genes/ec0e5e5fc0066a6c1829866cccab882b7888d709/download/Homo_sapiens.gene_info.gz
  sha256: fe3fb8b021ce561c6fdf2251ed20e7cd4c257ace6840eadc975b10b1cd5ef6e1
  bytes: 2875377
  licence: Public domain
  citation: NCBI Gene; kept by Project Cognoma
reactome:
  title: Reactome pathways, June 2022
  urls:
    - https://raw.githubusercontent.com/calebclass/Shiny-NanoTube/045485106bc62f37c62692ace4f375b620b63c90/data/ReactomePathways.gmt
  sha256: d77319f8c7f7dc83a715b87c003a0dfa4921854da17e9bb3933f9d5d7c046e00
  bytes: 895134
  licence: CC0
  citation: Reactome
mutsigcv_covariates:
  title: MutSigCV gene covariates, with replication time
  urls:
    - https://raw.githubusercontent.com/KarchinLab/2020plus/b2528c943c5edeb19c6db3e703b0d814def6e8ee/data/mutsigcv_gene_features.txt
  sha256: c346a90e56a74c3521f68a378a269ffc43ca928513f169ff8becb67d168c94b4
  bytes: 2311461
  licence: Apache-2.0
  citation: Lawrence et al. 2013; kept by 20/20+
pynbs_coad:
  title: TCGA COAD mutated genes, silent calls included
  urls:
    - https://raw.githubusercontent.com/idekerlab/pyNBS/052e2bab289fa8ca13667d0fb8f9cf8dcc2cf400/Examples/Example_Data/Mutation_Files/COAD_sm_data.txt
  sha256: d5f14e4b74b0aeec37aa724728807924009a76e16f346162191d2a41c95ffb47
  bytes: 2977734
  licence: MIT; TCGA open access
  citation: TCGA Research Network; packaged in pyNBS (Huang et al. 2018)

# Unverified: these addresses follow their publishers' documentation, but have not been tried.
# Without `sha256` or `md5`, the checksum of the first download that looks right is recorded beside it and enforced.
go_basic:
  title: Gene Ontology, release 2022-09-19
  urls: [https://release.geneontology.org/2022-09-19/ontology/go-basic.obo]
  licence: CC BY 4.0
  citation: Gene Ontology Consortium
  verified: false
goa_human:
  title: Human Gene Ontology annotations, release 2022-09-19
  urls: [https://release.geneontology.org/2022-09-19/annotations/goa_human.gaf.gz]
  licence: CC BY 4.0
  citation: Gene Ontology Consortium
  verified: false
mc3:
  title: MC3 mutation calls of all TCGA cohorts, v0.2.8
  urls: ["https://api.gdc.cancer.gov/data/1c8cfe5f-e52d-41ba-94da-f15ea1337efc"]
  saved_as: mc3.v0.2.8.PUBLIC.maf.gz
  bytes: 753339089
  md5: 639ad8f8386e98dacc22e439188aa8fa
  licence: TCGA open access
  citation: Ellrott et al. 2018
  verified: false
pancanatlas_expression:
  title: PanCanAtlas RNA-seq of all TCGA cohorts
  urls: ["https://api.gdc.cancer.gov/data/3586c0da-64d0-4b74-a449-5ff4d9136611"]
  saved_as: EBPlusPlusAdjustPANCAN_IlluminaHiSeq_RNASeqV2.geneExp.tsv
  bytes: 1882540959
  md5: 02e72c33071307ff6570621480d3c90b
  licence: TCGA open access
  citation: TCGA PanCanAtlas
  verified: false
pathway_commons_v12:
  title: Pathway Commons v12, in full
  urls: ["https://download.baderlab.org/PathwayCommons/PC2/v12/PathwayCommons12.All.hgnc.sif.gz"]
  licence: The terms of Pathway Commons' sources
  citation: Pathway Commons
  verified: false
string_v12:
  title: STRING v12.0, human, in full
  urls: ["https://stringdb-downloads.org/download/protein.links.v12.0/9606.protein.links.v12.0.txt.gz"]
  licence: STRING's terms
  citation: STRING
  verified: false
string_v12_proteins:
  title: Gene symbols of string_v12
  urls: ["https://stringdb-downloads.org/download/protein.info.v12.0/9606.protein.info.v12.0.txt.gz"]
  licence: STRING's terms
  citation: STRING
  verified: false
biogrid_3_4_164:
  title: BioGRID 3.4.164, in full
  urls: ["https://downloads.thebiogrid.org/Download/BioGRID/Release-Archive/BIOGRID-3.4.164/BIOGRID-ORGANISM-3.4.164.tab2.zip"]
  layout: {sheet: [BIOGRID-ORGANISM-Homo_sapiens-3.4.164.tab2.txt]}
  licence: MIT
  citation: BioGRID
  verified: false

# Written by `mutbench.data.simulation`, not downloaded.
demo_mutations: {title: Simulated mutation calls, simulated: mutations.maf}
demo_clinical: {title: Simulated outcomes and covariates, simulated: clinical.tsv}
demo_expression: {title: Simulated expression, simulated: expression.tsv}
demo_copy_number: {title: Simulated copy number, simulated: copy_number.tsv}
demo_network: {title: Simulated gene network, simulated: network.sif}
demo_ontology: {title: Simulated ontology, simulated: ontology.obo}
demo_annotations: {title: Simulated annotations, simulated: annotations.gaf}
demo_gene_sets: {title: Simulated pathways, simulated: pathways.gmt}
demo_replication_times: {title: Simulated replication times, simulated: replication_times.tsv}
