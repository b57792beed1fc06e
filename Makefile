PYTHON ?= python3
CORES ?= 2
BIN := $(CURDIR)/.venv/bin
export PATH := $(BIN):$(PATH)

.PHONY: demo test bounds lint speed install

demo: install
	$(BIN)/snakemake --cores $(CORES)

test: install
	$(BIN)/pytest --numprocesses $(CORES) --dist loadfile

# numba's cache does not tell checked kernels from the others, so they get a cache of their own.
bounds: install
	NUMBA_BOUNDSCHECK=1 NUMBA_CACHE_DIR=.venv/checked-kernels $(BIN)/pytest --numprocesses $(CORES) tests/unit \
		--ignore-glob '*_paper.py' --ignore-glob '*test_read_*' --ignore-glob '*test_leakage.py'

lint: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile workflow/Snakefile workflow/rules
	$(BIN)/snakemake --lint

speed: install
	$(BIN)/python -m tests.speed $(TOPICS)

install: .venv/installed

.venv/installed: pyproject.toml envs/constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint envs/constraints.txt --editable ".[dev]"
	touch $@
