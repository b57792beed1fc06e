"""Where the workflow's own files are, in a checkout or in an installed wheel."""

from pathlib import Path

PACKAGE = Path(__file__).parent
ROOT = PACKAGE / "bundle" if (PACKAGE / "bundle").is_dir() else PACKAGE.parents[1]
SNAKEFILE = ROOT / "workflow" / "Snakefile"
STUDIES = ROOT / "config"
STUDY_SCHEMA = ROOT / "workflow" / "schemas" / "config.schema.yaml"
PROFILES = ROOT / "workflow" / "profiles"
