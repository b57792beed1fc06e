# What the jobs need under `--sdm conda`. They take the mutbench library itself from beside the Snakefile.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - jinja2
  - lazy_loader>=0.4
  - matplotlib-base>=3.10
  - msgspec>=0.18
  - networkx>=3.2
  - nibabel>=5
  - numba>=0.61
  - numpy>=2.0
  - openpyxl>=3.1
  - pandas>=2.2
  - pyyaml
  - rdata>=1.0
  - requests>=2.32
  - scikit-learn>=1.6
  - scikit-survival>=0.24
  - scipy>=1.15
  - seaborn-base>=0.13.2
  - tqdm
  - urllib3>=2.6.3
  - pip
  - pip:
      - cyvcf2>=0.31 # conda-forge lacks it.
