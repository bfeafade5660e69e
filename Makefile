PYTHON ?= python3
BIN := .venv/bin
# Tests commit thousands of transactions, each of which would wait for a disk.
IN_MEMORY := $(shell test -w /dev/shm && echo /dev/shm || echo $${TMPDIR:-/tmp})

.PHONY: run demo test bench docs palettes

run: .venv/with-demo
	$(BIN)/longtable run --or-demo

demo: .venv/with-demo
	$(BIN)/longtable demo

test: .venv/with-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	TMPDIR=$(IN_MEMORY) $(BIN)/pytest -q -n auto --maxprocesses 8 --dist worksteal

bench: .venv/with-bench
	$(BIN)/python -m benchmarks $(ONLY)

docs: .venv/with-dev
	$(BIN)/python docs/generate.py

palettes: .venv/with-dev
	$(BIN)/python -m benchmarks.palettes

.venv/with-%: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Longtable needs Python 3.11 or newer.")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-compile --constraint constraints.txt --editable '.[$*]'
	touch $@
