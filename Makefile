# Each target sets up what it needs in .venv. Pass flags on with ARGS, as in: make run ARGS="--port 9000"
# .venv is made with the newest Python that is found, or with PYTHON. Delete it to change Pythons.
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
PYTEST := $(BIN)/python -m pytest -n auto --maxprocesses 4 --dist worksteal

# Between them, these call on every dependency.
LOWEST_TESTS := tests/packaging/test_lowest.py tests/cli/test_main.py tests/cli/test_welcome.py \
	tests/lobby/test_ratings.py tests/web/test_sheets.py \
	tests/rl/test_environment.py::test_a_seed_deals_as_a_room_does_and_the_next_deal_differs

.PHONY: run demo test test-cluster test-lowest soak simulate bench lint

run: .venv/.installed
	@$(BIN)/cardhall serve $(ARGS)

demo: .venv/.installed
	@$(BIN)/cardhall demo

# Without npm, the tests that need its packages are skipped.
test: .venv/.installed-dev $(if $(shell command -v npm),node_modules/.installed)
	$(PYTEST) $(ARGS)

# Needs PostgreSQL and Redis installed, not running. Each file's tests share their nodes, so they stay together.
test-cluster: .venv/.installed-dev
	$(PYTEST) --dist loadfile tests/cluster $(ARGS)

test-lowest: .venv/lowest/.installed
	PYTHONDONTWRITEBYTECODE= .venv/lowest/bin/python -m pytest -p no:cacheprovider $(or $(ARGS),$(LOWEST_TESTS))

soak: .venv/.installed-dev
	CARDHALL_SOAK=1 $(PYTEST) -m soak --timeout 3600 $(ARGS)

# One seed again, with its trace: make simulate ARGS="--trace 1234"
simulate: .venv/.installed
	$(BIN)/python -m tests.simulation $(ARGS)

bench: .venv/.installed-dev
	$(BIN)/python -m tests.bench $(ARGS)

lint: .venv/.installed-dev node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports
	npx tsc
	node scripts/compat/check.js static

# pip is the last thing that venv makes, so a set-up that broke off is tried again.
$(BIN)/pip:
	@python=$$(scripts/newest-python $(PYTHON)) || { \
		echo "cardhall needs Python 3.11 or later with its venv, sqlite3, ssl and ctypes modules," \
			"and $(if $(PYTHON),'$(PYTHON)' is not one,none was found)." >&2; \
		echo "Install one (on Debian, python3-venv) or name one: make run PYTHON=/path/to/python3" >&2; exit 1; }; \
	echo "Making .venv with $$python"; "$$python" -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing cardhall into .venv"
	@$(INSTALL) --editable .
	@touch $@

# tests/packaging builds wheels with no download, so it needs the build backend too.
.venv/.installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing cardhall and its development tools into .venv"
	@$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/.installed

# The lowest version that pyproject.toml allows of each dependency, and the newest of what those need.
.venv/lowest/.installed: pyproject.toml scripts/lowest-versions | $(BIN)/pip
	$(BIN)/python -m venv --clear --without-pip $(@D)
	$(BIN)/python scripts/lowest-versions >$(@D)/versions.txt
	$(BIN)/python -m pip --python $(@D)/bin/python install --quiet --disable-pip-version-check --no-compile \
		--requirement $(@D)/versions.txt --editable . hypothesis msgpack pytest pytest-timeout
	@touch $@

node_modules/.installed: package.json
	npm install --no-audit --no-fund
	@touch $@
