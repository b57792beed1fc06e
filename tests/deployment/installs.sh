#!/bin/bash
# Runs the demo in each way that the project can be installed, in empty folders.
# Usage: tests/deployment/installs.sh wheel|offline|git|conda|workflow|module|gitfile|fs [SNAKEMAKE ARGUMENTS]
set -euo pipefail
checkout=$(cd "$(dirname "$0")/../.." && pwd)
way=$1
shift
cd "$(mktemp -d)"

install() {
    python3 -m venv venv
    venv/bin/pip install --quiet --constraint "$checkout/envs/constraints.txt" "$1"
    export PATH=$PWD/venv/bin:$PATH
}

use_as_module() {
    cat > Snakefile <<SNAKEFILE
module mutbench:
    snakefile: $1
    config: {"extends": "demo"}

use rule * from mutbench as mutbench_*

rule all:
    default_target: True
    input: rules.mutbench_all.input
SNAKEFILE
}

case $way in
wheel)
    python3 -m pip wheel --quiet --no-deps "$checkout"
    install ./mutbench-*.whl
    mutbench run --cores 2 "$@"
    ;;
offline)
    python3 -m pip wheel --quiet --wheel-dir wheels --constraint "$checkout/envs/constraints.txt" "${checkout}[slurm]"
    PIP_NO_INDEX=1 PIP_FIND_LINKS=wheels install "mutbench[slurm]"
    mutbench run --cores 2 "$@"
    ;;
git)
    install "git+file://$checkout"
    mutbench run --cores 2 "$@"
    ;;
conda)
    snakemake -s "$checkout/Snakefile" --cores 2 --sdm conda "$@"
    ;;
workflow)
    snakemake -s "$checkout/workflow/Snakefile" --cores 2 "$@"
    ;;
module)
    use_as_module "\"$checkout/workflow/Snakefile\""
    snakemake --cores 2 "$@"
    ;;
gitfile)
    use_as_module "gitfile(\"$checkout\", path=\"workflow/Snakefile\", ref=\"HEAD\")"
    snakemake --cores 2 "$@"
    ;;
fs)
    snakemake -s "$checkout/Snakefile" --cores 2 --default-storage-provider fs "$@"
    ;;
*)
    echo "Choose wheel, offline, git, conda, workflow, module, gitfile or fs." >&2
    exit 2
    ;;
esac
test $# -gt 0 || test -s results/demo/report.html
echo "The demo ran ($way), in $PWD."
