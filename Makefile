PYTHON ?= python3
BIN := .venv/bin
# One more than there are cores, since a browser test spends much of its time waiting.
WORKERS = $(shell $(BIN)/python -c "import os; print((os.cpu_count() or 1) + 1)")
INSTALL := pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: run test trials trial-tools app lint browser docs bench bench-peer always

run: .venv/run-ready
	@$(BIN)/tenfoot serve $(ARGS)

test: .venv/test-ready
	$(MAKE) --no-print-directory -j2 lint browser
	$(BIN)/pytest -q -n $(WORKERS)

trials: .venv/trials-ready node_modules/.package-lock.json
	$(BIN)/pytest -q -m trial -n $(WORKERS)

trial-tools: .venv/trials-ready
	$(BIN)/python scripts/install_trial_tools.py

# It has an environment of its own, so that none of the tools for testing gets into the program.
app: .venv/pyvenv.cfg
	$(BIN)/python -m venv .venv/app
	.venv/app/bin/$(INSTALL) ".[app]"
	.venv/app/bin/pyinstaller --log-level WARN --clean --noconfirm distribution/tenfoot.spec
	@echo "The program is dist/Tenfoot."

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

# Importing Tenfoot refuses an old Python. A .venv keeps the one that made it, so one that is of no use is made again.
.venv/pyvenv.cfg: always
	@PYTHONPATH=src $(BIN)/python -c "import pip, tenfoot" 2>/dev/null && exit; \
	PYTHONPATH=src $(PYTHON) -c "import tenfoot" || { echo "To name another Python: make run PYTHON=python3.13" >&2; exit 1; }; \
	$(PYTHON) -m venv --clear .venv

.venv/run-ready: .venv/pyvenv.cfg pyproject.toml constraints.txt
	$(BIN)/$(INSTALL) -e .
	$(BIN)/python -m compileall -q src
	@touch $@

.venv/test-ready: .venv/run-ready
	$(BIN)/$(INSTALL) -e ".[dev]"
	@touch $@

.venv/trials-ready: .venv/test-ready
	$(BIN)/$(INSTALL) -e ".[trials]"
	@touch $@

node_modules/.package-lock.json: package.json package-lock.json
	npm ci --silent --ignore-scripts
