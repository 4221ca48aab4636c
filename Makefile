PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test quick lint gpu up schemas

# It serves only where someone can press Ctrl-C, so that in a script it ends by itself.
demo: $(VENV)/installed
	$(BIN)/gistline summarize --evaluate examples/ferry.txt examples/articles.jsonl examples/terms-new.md
	$(BIN)/gistline changes examples/terms-old.md examples/terms-new.md
	@if [ -t 0 ] && [ -t 1 ] && [ -z "$$CI" ]; then exec $(BIN)/gistline demo; \
	else echo "For the page, with stories and changing terms, run: $(BIN)/gistline demo"; fi

test: $(VENV)/installed-for-development
	$(BIN)/pytest

quick: $(VENV)/installed-for-development
	$(BIN)/pytest -m "not slow"

lint: $(VENV)/installed-for-development
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

gpu: $(VENV)/installed
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[gpu]"

up: $(VENV)/installed
	$(BIN)/python -m gistline_services.devbroker

schemas: $(VENV)/installed
	$(BIN)/python -m gistline.schemas schemas

$(VENV)/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 15) or \
		sys.exit("Gistline needs Python 3.15 or later. Name it, as in: make PYTHON=python3.15")'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	$(BIN)/python -m compileall -q shared services  # As pip does for all else, for a quick start.
	touch $@

$(VENV)/installed-for-development: $(VENV)/installed
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@
