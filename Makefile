PYTHON ?= python3
BIN := .venv/bin
# Tests commit thousands of transactions, each of which would wait for a disk.
IN_MEMORY := $(shell test -w /dev/shm && echo /dev/shm || echo $${TMPDIR:-/tmp})
# More workers than cores, since some tests wait on sockets and on other processes.
WORKERS := $(shell expr $$(getconf _NPROCESSORS_ONLN) + 2)
# One heap for all threads, as in the Dockerfile and the systemd unit.
run bench: export MALLOC_ARENA_MAX = 1

.PHONY: run demo test lint pytest bench docs palettes

run: .venv/with-demo
	$(BIN)/longtable run --or-demo

demo: .venv/with-demo
	$(BIN)/longtable demo

test: .venv/with-dev
	$(MAKE) --no-print-directory -j2 lint pytest

lint: .venv/with-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

pytest: .venv/with-dev
	TMPDIR=$(IN_MEMORY) $(BIN)/pytest -q -n $$(($(WORKERS) < 8 ? $(WORKERS) : 8)) --dist worksteal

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
