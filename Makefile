# Needs Python 3.10+ and make; `test`, `lint` and `js` also need Node 20+.
PYTHON ?= python3
UV := .envs/uv/bin/uv
BIN := .venv/bin
DEV := .venv/installed
NODE := js/node_modules/installed
# The newest ipykernel is in .venv. The older ones are laid over it, through PYTHONPATH.
OLD_KERNELS := .envs/ipykernel-6.29.5/installed .envs/ipykernel-7.1.0/installed .envs/oldest/installed
# One release of each minor version. 6.18 was withdrawn.
EVERY_KERNEL := 6.17.1 6.19.4 6.20.2 6.21.3 6.22.0 6.23.3 6.24.0 6.25.2 6.26.0 6.27.1 6.28.0 \
	6.29.5 6.30.1 6.31.0 7.0.1 7.1.0 7.2.0 7.3.0
LOWEST_PYTHON ?= python3.10
CORE_TESTS := $(addprefix tests/,card chat cli controls data decisions log parsing render reply review session \
	test_compose.py test_markdown.py test_model.py test_preferences.py)
HOSTS := $(patsubst requirements/hosts/%.txt,.envs/host-%/installed,$(wildcard requirements/hosts/*.txt))
BUILD_JS := cd js && ../$(BIN)/python protocol_schema.py | node build.mjs
COMPILE := $(UV) pip compile -q --universal --python-version 3.10 --no-header --no-annotate

# The tests start hundreds of Pythons, which should not each compile Jupyter afresh.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-fast test-js lint test-agents test-oldest test-hosts test-installs test-kernels test-lowest bench screenshots js lock browser

demo: .envs/demo/installed
	.envs/demo/bin/jupyter lab $(LAB_FLAGS) notebooks/quickstart.ipynb

test: lint test-js browser $(OLD_KERNELS)
	$(BIN)/pytest -n 2 --dist loadfile --no-loadscope-reorder --nbval-lax --nbval-current-env tests notebooks

test-fast: $(DEV)
	$(BIN)/pytest -n 2 -m "not kernel" $(CORE_TESTS) tests/formats tests/explorer tests/release

test-js: $(NODE)
	cd js && npx vitest run --environment happy-dom --dir tests

lint: $(DEV) $(NODE)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	cd js && npx tsc && npx biome ci --error-on-warnings
	$(BUILD_JS) --check

test-agents: .envs/agents/installed
	.envs/agents/bin/python -m pytest tests/agents

test-oldest: .envs/oldest-frameworks/installed .envs/mcp-1.24.0/installed
	.envs/oldest-frameworks/bin/python -m pytest tests/integrations tests/agents --ignore tests/integrations/test_in_kernel.py
	PYTHONPATH=.envs/mcp-1.24.0 .envs/oldest-frameworks/bin/python -m pytest tests/integrations/test_mcp_callback.py

test-hosts: browser $(OLD_KERNELS) $(HOSTS) .envs/firefox/installed
	$(BIN)/pytest tests/heavy --ignore tests/heavy/test_installs.py

test-installs: browser
	$(BIN)/pytest tests/heavy/test_installs.py

test-kernels: $(OLD_KERNELS) $(EVERY_KERNEL:%=.envs/ipykernel-%/installed)
	ASKCARD_TEST_KERNELS="oldest $(EVERY_KERNEL) newest" $(BIN)/pytest tests/hosts/test_waiting.py

# ipywidgets 7 cannot be imported without a kernel's packages.
test-lowest: .envs/lowest/installed
	.envs/lowest/bin/python -m pytest $(CORE_TESTS) -k "not needs_no_kernel_packages"

bench: $(DEV) browser $(OLD_KERNELS) .envs/datagrid/installed
	$(BIN)/python -m tests.benchmarks.bench_import
	$(BIN)/python -m tests.benchmarks.bench_parser
	$(BIN)/python -m tests.benchmarks.bench_card
	$(BIN)/python -m tests.benchmarks.bench_data
	$(BIN)/python -m tests.benchmarks.bench_inbox
	$(BIN)/python -m tests.benchmarks.bench_kernel
	$(BIN)/python -m tests.benchmarks.bench_replay
	$(BIN)/python -m tests.benchmarks.bench_review
	$(BIN)/python -m tests.benchmarks.bench_chat

screenshots: $(DEV) browser
	$(BIN)/python -m tests.browser.screenshots

js: $(DEV) $(NODE)
	cd js && npx biome check --write
	$(BUILD_JS)

lock: $(UV)
	$(COMPILE) pyproject.toml requirements/dev.in -o requirements/dev.txt
	$(COMPILE) pyproject.toml requirements/agents.in -c requirements/dev.txt -o requirements/agents.txt
	$(COMPILE) pyproject.toml requirements/oldest-frameworks.in -o requirements/oldest-frameworks.txt

browser: $(DEV)
	$(BIN)/python -m tests.support.chromium

$(UV):
	$(PYTHON) -m venv .envs/uv
	.envs/uv/bin/pip install -q uv==0.13.15

# Makes the environment that holds the target, with askcard and the given requirements in it.
define environment
	$(UV) venv -q --allow-existing --python $(PYTHON) $(@D)
	$(UV) pip install -q --python $(@D) -e . $(1)
	touch $@
endef

$(DEV): pyproject.toml requirements/dev.txt | $(UV)
	$(call environment,-r requirements/dev.txt)

.envs/demo/installed: pyproject.toml requirements/dev.txt | $(UV)
	$(call environment,-c requirements/dev.txt jupyterlab matplotlib pandas scikit-learn 'pydantic-ai-slim[openai]')

.envs/agents/installed: pyproject.toml requirements/agents.txt | $(UV)
	$(call environment,-r requirements/agents.txt)

.envs/oldest-frameworks/installed: pyproject.toml requirements/oldest-frameworks.txt | $(UV)
	$(call environment,-r requirements/oldest-frameworks.txt)

.envs/mcp-%/installed: | .envs/oldest-frameworks/installed
	$(UV) pip install -q --python .envs/oldest-frameworks --target $(@D) mcp==$*
	touch $@

.envs/ipykernel-%/installed: | $(DEV)
	$(UV) pip install -q --python .venv --target $(@D) --no-deps ipykernel==$* nest-asyncio==1.6.0
	touch $@

# Apart from .venv, or every browser test would load its JupyterLab extensions.
.envs/datagrid/installed: requirements/datagrid.txt | $(DEV)
	$(UV) pip install -q --python .venv --target $(@D) --no-deps -r $<
	touch $@

.envs/oldest/installed: requirements/oldest.txt | $(DEV)
	$(UV) pip install -q --python .venv --target $(@D) --no-deps -r $<
	touch $@

.envs/lowest/installed: override PYTHON = $(LOWEST_PYTHON)
.envs/lowest/installed: pyproject.toml requirements/lowest.in | $(UV)
	$(COMPILE) --resolution lowest-direct --no-deps --upgrade pyproject.toml -o .envs/floors.txt
	$(call environment,-r .envs/floors.txt -r requirements/lowest.in)

.envs/host-%/installed: requirements/hosts/%.txt pyproject.toml | $(UV)
	$(call environment,-e '.[mcp]' -r $<)

.envs/firefox/installed:
	micromamba create -q -y -p $(CURDIR)/$(@D) -c conda-forge firefox geckodriver
	touch $@

$(NODE): js/package-lock.json
	cd js && npm ci --no-audit --no-fund
	touch $@
