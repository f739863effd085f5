PYTHON ?= python3
BIN := .venv/bin
# pytest's exit code, as when ARGS picks only tests that are outside tests/drills.
NOTHING_SELECTED := 5
BROWSERS := chromium chromium-headless-shell firefox-esr WebKitWebDriver Xvfb
HOSTING := docker-compose buildah debootstrap caddy nginx pgbouncer promtool systemd-analyze
# Three at a time, since drills mostly wait. At the lowest priority, or one would starve another's worker.
DRILL := nice -n 19 $(BIN)/pytest -q --timeout=900 --numprocesses=3 --dist=worksteal

.PHONY: run test drills bench check format lock messages

run: .venv/base.installed
	@$(BIN)/python manage.py serve $(ARGS)

test: .venv/dev.installed node_modules/.package-lock.json
	@$(BIN)/python -m tests.run quick $(ARGS)

drills: .venv/dev.installed
	@$(BIN)/python -m tests.programs initdb redis-server xgettext git $(HOSTING) $(BROWSERS)
	@$(BIN)/python -m tests.run slow $(ARGS)
	$(DRILL) tests/drills $(ARGS)$(if $(ARGS), || [ $$? = $(NOTHING_SELECTED) ])

bench: .venv/dev.installed
	@$(BIN)/python -m tests.programs initdb redis-server chromium
	@$(BIN)/python -m benchmarks $(ARGS)

check: .venv/dev.installed node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/biome ci --error-on-warnings
	node_modules/.bin/tsc
	node_modules/.bin/tsc -p tsconfig.worker.json

format: .venv/dev.installed node_modules/.package-lock.json
	$(BIN)/ruff format
	$(BIN)/ruff check --fix
	node_modules/.bin/biome check --write

messages: .venv/dev.installed
	@$(BIN)/python -m tests.programs xgettext
	$(BIN)/python manage.py makemessages
	cd config && ../$(BIN)/python ../manage.py compilemessages --verbosity=0

COMPILE := $(BIN)/uv pip compile -q --universal --python-version 3.11 --generate-hashes --no-header
lock: | $(BIN)/uv
	$(COMPILE) pyproject.toml -o requirements/base.txt
	$(COMPILE) pyproject.toml --group dev -c requirements/base.txt -o requirements/dev.txt

$(BIN)/uv:
	@$(MAKE) .venv/dev.installed

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"Tens needs Python 3.11 or later: make PYTHON=python3.12 …")'
	$(PYTHON) -m venv .venv

.venv/%.installed: requirements/%.txt | $(BIN)/pip
	@echo "Installing $< into .venv …"
	@$(BIN)/pip install --quiet --disable-pip-version-check --no-deps --require-hashes -r $<
	@touch $@

node_modules/.package-lock.json: package-lock.json | .venv/dev.installed
	@$(BIN)/python -m tests.programs npm
	npm ci --no-audit --no-fund
