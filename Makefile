PYTHON ?= python3
BIN := .venv/bin
# Tests commit thousands of transactions, each of which would wait for a disk.
IN_MEMORY := $(shell test -w /dev/shm && echo /dev/shm || echo $${TMPDIR:-/tmp})
# More workers than cores, since some tests wait on sockets and on other processes.
WORKERS := $(shell expr $$(getconf _NPROCESSORS_ONLN) + 1)

FLOORS := .venv/floors
# A match of each game through the bot, a rated draw, and then something that uses each remaining library.
FLOOR_TESTS := \
	tests/matches/test_soul_gems.py::test_a_match_by_typing_alone_across_a_restart \
	tests/matches/test_whisperer.py::test_a_match_by_the_panel_alone_with_an_imported_deck_across_a_restart \
	tests/matches/test_cataclysm.py::test_one_person_finishes_against_three_computer_seats \
	tests/matches/test_rated_draw.py \
	tests/wire/test_sessions.py::test_a_post_cut_off_by_sigterm_arrives_once_after_a_restart \
	tests/bot/tournament/test_swiss.py \
	tests/bot/cli tests/bot/store tests/bot/workers tests/bot/test_settings.py tests/bot/test_zones.py

# One heap for all threads, as in the Dockerfile and the systemd unit.
run bench: export MALLOC_ARENA_MAX = 1

# Nothing is compiled at install, so without a cache every test process would compile each library again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run demo test lint pytest floors bench docs palettes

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

# The lowest versions that pyproject.toml allows, in an environment of their own. Its tools are the pinned ones.
floors:
	$(PYTHON) -m venv --clear $(FLOORS)
	$(FLOORS)/bin/pip install --quiet --constraint constraints.txt uv
	$(FLOORS)/bin/uv pip install --python $(FLOORS) --resolution lowest-direct --editable '.[demo]' \
		$$(grep -E '^(hypothesis|psutil|pytest|pytest-asyncio)==' constraints.txt)
	TMPDIR=$(IN_MEMORY) $(FLOORS)/bin/pytest -q \
		-o faulthandler_timeout=600 -o faulthandler_exit_on_timeout=true $(FLOOR_TESTS)

bench: .venv/with-bench
	$(BIN)/python -m benchmarks $(ONLY)

docs: .venv/with-dev
	$(BIN)/python docs/generate.py

palettes: .venv/with-dev
	$(BIN)/python -m tools.palettes

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Longtable needs Python 3.11 or newer.")'
	$(PYTHON) -m venv .venv

# uv installs the tools in seconds, where pip takes most of a minute.
.venv/with-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt uv
	$(BIN)/uv pip install --quiet --python .venv --constraint constraints.txt --editable '.[dev]'
	touch $@

.venv/with-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --no-compile --constraint constraints.txt --editable '.[$*]'
	touch $@
