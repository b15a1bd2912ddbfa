PYTHON ?= python3
DOCKER ?= docker
REGISTRY ?=
TAG ?= $(shell sed -n 's/^version = "\(.*\)"/\1/p' pyproject.toml)
BIN := .venv/bin
PACKAGED := pyproject.toml requirements.txt debezium/connector.yaml deploy/topology.yaml

.PHONY: demo install test test-cluster test-definitions images lint format lock

demo: .venv/installed ## Start the local stack and tell the story of three orders
	$(BIN)/mallbots demo

install: .venv/installed-dev ## Install the command and the development tools into .venv

test: .venv/installed-dev ## Run every test, on real Postgres, Kafka and Debezium
	$(BIN)/pytest $(ARGS)

test-cluster: .venv/installed-dev ## Run the bundled chart on the cluster of KUBECONFIG and INGRESS_URL
	$(BIN)/pytest --capture=no -v tests/cluster/test_bundled.py $(ARGS)

test-definitions: .venv/installed-dev ## Dry-run the other modes on a cluster that has the operators' CRDs
	$(BIN)/pytest -v tests/cluster/test_definitions.py $(ARGS)

images: ## Build the images, named $(REGISTRY)mallbots*:$(TAG)
	$(DOCKER) build -f deploy/images/service.Dockerfile -t $(REGISTRY)mallbots:$(TAG) .
	$(DOCKER) build -f deploy/images/service.Dockerfile -t $(REGISTRY)mallbots-issuer:$(TAG) --target issuer .
	$(DOCKER) build -f deploy/images/connect.Dockerfile -t $(REGISTRY)mallbots-connect:$(TAG) .
	$(DOCKER) build -f deploy/images/connect.Dockerfile -t $(REGISTRY)mallbots-connect-strimzi:$(TAG) --target strimzi .

lint: .venv/installed-dev ## Check style, types and the walls between packages
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/installed-dev
	$(BIN)/ruff check --fix-only --quiet .
	$(BIN)/ruff format .

lock: $(BIN)/python ## Pin what pyproject.toml allows
	$(BIN)/pip install --quiet uv
	$(BIN)/uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file requirements.txt

export PIP_DISABLE_PIP_VERSION_CHECK := 1

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "MallBots needs Python 3.11 or later: set PYTHON")'
	$(PYTHON) -m venv .venv

.venv/installed: $(PACKAGED) | $(BIN)/python
	$(BIN)/pip install --quiet --constraint requirements.txt --editable .
	@touch $@

.venv/installed-dev: $(PACKAGED) | $(BIN)/python
	$(BIN)/pip install --quiet --constraint requirements.txt --editable '.[dev]'
	@touch $@ .venv/installed
