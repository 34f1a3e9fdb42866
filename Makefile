PYTHON ?= python3
BIN := .venv/bin
CRAWL ?= sample.tenfoot

.PHONY: run test docs bench

run: .venv/run-ready
	@test -e "$(CRAWL)" || $(BIN)/tenfoot new "$(CRAWL)" --dungeon sample > /dev/null
	@$(BIN)/tenfoot play "$(CRAWL)"

test: .venv/test-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q -n auto

docs: .venv/run-ready
	$(BIN)/python scripts/write_reference.py

bench: .venv/run-ready
	$(BIN)/python benchmarks/speed.py

.venv/run-ready: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e .
	$(BIN)/python -m compileall -q src
	@touch $@

.venv/test-ready: .venv/run-ready
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e ".[dev]"
	@touch $@
