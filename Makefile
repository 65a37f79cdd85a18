PYTHON ?= python3
BIN := .venv/bin
# Checks load the settings, and must not touch a real data folder or database.
SCRATCH := CODEBREAKER_DATA_DIR=.venv/scratch DATABASE_URL= REDIS_URL=
ON_A_DATABASE := tests/play tests/store tests/services tests/queries tests/pages tests/life

.PHONY: run quick test lint format generated translations migration bench bench-coach bench-fairness bench-first-visit bench-pages pins

run: .venv/installed
	@$(BIN)/python manage.py serve $(if $(HOST),--host $(HOST)) $(if $(PORT),--port $(PORT))

# For the edit loop: what needs no server, no browser and no long while.
quick: .venv/installed-dev
	node --test tests/js/*.test.js
	$(BIN)/pytest -n 2 -m "not slow" tests/rules tests/coach $(ON_A_DATABASE) tests/live tests/test_names.py

# Playwright's event loop cannot share a process with Django's ORM, so the browser tests run apart.
test: .venv/installed-dev node_modules/.package-lock.json
	node --test tests/js/*.test.js
	$(BIN)/pytest -n 4 --dist loadfile --ignore tests/browser
	$(BIN)/pytest -n 2 $(ON_A_DATABASE) --postgresql
	$(BIN)/pytest -n 3 tests/browser

lint: .venv/installed-dev node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(SCRATCH) $(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(SCRATCH) $(BIN)/python manage.py makemigrations --check --dry-run
	$(BIN)/djangofmt --check frontend/templates
	npx tsc
	npx biome ci --error-on-warnings

format: .venv/installed-dev node_modules/.package-lock.json
	$(BIN)/ruff format
	$(BIN)/ruff check --fix
	$(BIN)/djangofmt frontend/templates
	npx biome check --write

# What is made from the source and committed, so that running the game needs neither gettext nor Node.
generated: translations node_modules/.package-lock.json
	$(BIN)/python -m scripts.message_types
	node scripts/bundle.js

translations: .venv/installed-dev
	$(SCRATCH) $(BIN)/python -m scripts.translations

migration: .venv/installed-dev
	$(SCRATCH) $(BIN)/python manage.py makemigrations

bench: .venv/installed-dev benchmarks/peer/node_modules/.package-lock.json
	$(BIN)/python -m benchmarks.live $(if $(ONLY),--only $(ONLY)) $(if $(RUNS),--runs $(RUNS)) $(if $(AGAINST),--against $(AGAINST))

bench-coach bench-fairness bench-first-visit bench-pages: .venv/installed-dev
	$(BIN)/python -m benchmarks.$(subst -,_,$(@:bench-%=%))

pins: .venv/installed-dev
	$(BIN)/uv pip compile $(PIN) -o requirements.txt
	$(BIN)/uv pip compile $(PIN) --extra dev -c requirements.txt -o requirements-dev.txt
PIN := --quiet --universal --python-version 3.11 --no-header --no-annotate pyproject.toml

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Codebreaker needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: requirements.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -r $<
	@touch $@

.venv/installed-dev: requirements-dev.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -r $<
	@touch $@

node_modules/.package-lock.json benchmarks/peer/node_modules/.package-lock.json: %node_modules/.package-lock.json: %package-lock.json
	cd ./$* && npm ci --no-audit --no-fund
