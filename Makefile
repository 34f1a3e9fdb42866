PYTHON ?= python3
BIN := .venv/bin
# One more than there are cores, since a browser test spends much of its time waiting.
WORKERS = $(shell $(PYTHON) -c "import os; print((os.cpu_count() or 1) + 1)")

.PHONY: run test trials lint browser docs bench bench-peer

run: .venv/run-ready
	@$(BIN)/tenfoot serve $(ARGS)

test: .venv/test-ready
	$(MAKE) --no-print-directory -j2 lint browser
	$(BIN)/pytest -q -n $(WORKERS)

trials: .venv/test-ready
	$(BIN)/pytest -q -m trial -n $(WORKERS)

lint: .venv/test-ready node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

browser: .venv/test-ready
	$(BIN)/python scripts/find_browser.py

docs: .venv/run-ready
	$(BIN)/python scripts/write_reference.py

bench: browser
	@for name in release speed long_crawl campaign simulation first_figures odds imports adventures bestiary drawing taps; do \
		echo "== $$name"; $(BIN)/python benchmarks/$$name.py || exit; \
	done

bench-peer:
	$(PYTHON) -m venv .venv/peer
	.venv/peer/bin/pip install --quiet --disable-pip-version-check -e . osrlib==2.0.0
	.venv/peer/bin/python benchmarks/speed.py

.venv/run-ready: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e .
	$(BIN)/python -m compileall -q src
	@touch $@

.venv/test-ready: .venv/run-ready
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e ".[dev]"
	@touch $@

node_modules/.package-lock.json: package.json package-lock.json
	npm ci --silent --ignore-scripts
