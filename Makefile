PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --constraint requirements.lock --editable

.PHONY: up test lint bench lock translations

up: .venv/installed
	@exec $(BIN)/oracy up --demo $(if $(PORT),--port $(PORT))

test: lint
	@command -v chromium >/dev/null || \
		{ echo "The browser tests need Chromium. On Debian: apt-get install chromium"; exit 1; }
	$(BIN)/pytest --numprocesses 2 --dist loadgroup

lint: .venv/installed-dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run check

bench: .venv/installed
	$(BIN)/python -m benchmarks.report_speed $(if $(CLIP),--clip "$(CLIP)")

# Needs GNU gettext. The compiled catalogues are committed, so that running Oracy does not.
translations: export DJANGO_SETTINGS_MODULE := oracy_backend.settings
translations:
	$(BIN)/django-admin makemessages $(if $(LOCALE),--locale $(LOCALE),--all) \
		--add-location file --no-obsolete --no-wrap --ignore node_modules --ignore tests
	cd frontend && $(abspath $(BIN))/django-admin compilemessages

# Takes the newest versions that pyproject.toml allows. "+cpu" is dropped so that any torch build fits.
lock:
	$(PYTHON) -m venv --clear .venv
	$(BIN)/pip install --editable ".[dev]"
	$(BIN)/pip freeze --exclude-editable | sed 's/+.*//' > requirements.lock

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Oracy needs Python 3.11 or later. Name one: make up PYTHON=python3.11"; exit 1; }
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml requirements.lock | $(BIN)/pip
	@echo "Installing Oracy's Python packages into .venv. This happens once."
	$(INSTALL) .
	@touch $@

.venv/installed-dev: pyproject.toml requirements.lock | $(BIN)/pip
	$(INSTALL) ".[dev]"
	@touch $@ .venv/installed

node_modules/.package-lock.json: package-lock.json
	npm ci
