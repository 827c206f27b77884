PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test check

run: .venv/installed
	$(BIN)/roughlab $(ARGS)

test: .venv/installed-dev
	$(BIN)/pytest $(ARGS)

check: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "RoughLab needs Python 3.11 or newer. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --requirement requirements.txt --editable .
	@touch $@

.venv/installed-dev: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --requirement requirements.txt --editable '.[dev]'
	@touch $@ .venv/installed
