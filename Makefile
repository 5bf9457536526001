PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test lint coverage bench

demo: $(VENV)/.product
	$(BIN)/adjutantas demo

test: $(VENV)/.tools
	$(BIN)/pytest -q -n auto --dist worksteal

lint: $(VENV)/.tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

coverage: $(VENV)/.tools
	$(BIN)/pytest -q -n auto tests/rules --cov=rules --cov-fail-under=100

bench: $(VENV)/.tools
	$(BIN)/python -m tests.bench

$(VENV)/.product: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

$(VENV)/.tools: $(VENV)/.product
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@
