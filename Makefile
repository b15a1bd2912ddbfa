PYTHON ?= python3
DOCKER ?= docker
REGISTRY ?=
TAG ?= $(shell sed -n 's/^version = "\(.*\)"/\1/p' pyproject.toml)
RELEASE ?= mall
NAMESPACE ?= mall
SEEDS ?= 1 2 3
BIN := .venv/bin
OPERATIONS := cli/tests tests/doctor tests/chart
CHART := deploy/helm/mallbots
CHART_IMAGES := $(PYTHON) tests/contracts/chart_images.py
DIST := dist
IMAGES := mallbots mallbots-issuer mallbots-connect mallbots-connect-strimzi
LAST_RELEASE = $(shell $(BIN)/python -c 'from tests.upgrade.releases import LAST_RELEASE; print(LAST_RELEASE)')
QUICK ?= services/ordering services/depot services/cosec services/ledger
PACKAGED := pyproject.toml requirements.txt debezium/connector.yaml deploy/topology.yaml \
	chassis/pyproject.toml chassis/README.md $(shell find examples/trip -type f -not -path '*/.*/*' -not -name '*.pyc')

.PHONY: demo example install test drills chaos test-cluster test-definitions documents images lint format lock
.PHONY: kind-last-release test-cluster-upgrade test-cluster-operator test-cluster-external test-cluster-strimzi
.PHONY: test-cluster-single test-cluster-nodes test-cluster-upgrade-production
.PHONY: test-upgrade bench migration contracts can-i-deploy record-deployment deploy publish kind-cluster
.PHONY: test-quick test-operations test-slow test-counterparts test-browser test-console simulation

demo: .venv/installed ## Start the local stack and tell the story of four orders
	$(BIN)/mallbots demo

example: .venv/installed ## Run the two services and the saga of examples/trip
	$(BIN)/python -m examples.trip

install: .venv/installed-dev ## Install the command and the development tools into .venv

test: .venv/installed-dev ## Test the services and their journeys, on real Postgres, Kafka and Debezium
	$(BIN)/pytest -m "not slow" --numprocesses=2 --dist=loadgroup $(addprefix --ignore=,$(OPERATIONS)) $(ARGS)

test-operations: .venv/installed-dev ## Test the command line, the doctor and what the chart renders
	$(BIN)/pytest -m "not slow" --numprocesses=2 --dist=loadgroup $(OPERATIONS) $(ARGS)

test-quick: .venv/installed-dev ## Run the tests of the services in QUICK, which need only Postgres
	$(BIN)/pytest -m "not slow" --numprocesses=2 $(QUICK) $(ARGS)

test-slow: .venv/installed-dev ## Run the tests marked slow: long drills, fuzzing, the example
	$(BIN)/pytest -v -m slow $(ARGS)

test-upgrade: .venv/installed-dev ## Open what each release stored, and check the last one's programs; needs the git history
	$(BIN)/pytest -v --timeout=1200 --numprocesses=2 --dist=loadgroup tests/upgrade $(ARGS)

test-counterparts: .venv/installed-dev ## Run against Keycloak, stripe-mock, the CloudEvents SDK and a generated client
	$(BIN)/pytest -v --timeout=1200 tests/counterparts $(ARGS)

test-console: .venv/installed-dev ## Use the console in Chromium, as hurried people on phones; SEEDS="1 2"
	$(BIN)/pytest -v -m "not slow" tests/browser $(ARGS)

test-browser: .venv/installed-dev ## Those, and the slow ones: outages, a desktop, Firefox, and axe on every page
	$(BIN)/pytest -v tests/browser $(ARGS)

drills: .venv/installed-dev ## Break the real stack in every way that docs/guarantees.md lists
	$(BIN)/pytest -v tests/drills $(ARGS)

contracts: .venv/installed-dev ## Write and verify the pacts, also through PACT_BROKER_BASE_URL if set
	$(BIN)/python -m tests.contracts.run $(ARGS)

can-i-deploy: .venv/installed-dev ## Ask the Pact Broker whether SERVICE is safe in ENVIRONMENT
	$(BIN)/python -m tests.contracts.deployments $@

record-deployment: .venv/installed-dev ## Tell the Pact Broker that SERVICE now runs in ENVIRONMENT
	$(BIN)/python -m tests.contracts.deployments $@

kind-cluster: images ## Start a kind cluster that has the images, with an ingress on 127.0.0.1:8080
	kind create cluster --config .github/kind/cluster.yaml --wait 5m
	kind load docker-image $(patsubst %,$(REGISTRY)%:$(TAG),$(filter-out %-strimzi,$(IMAGES)))
	helm install traefik traefik --repo https://traefik.github.io/charts --version 39.0.7 \
		--namespace traefik --create-namespace --values .github/kind/traefik.yaml --wait

kind-last-release: .venv/installed-dev ## Add the last release's images to that cluster, for test-cluster-upgrade
	$(MAKE) -C "$$($(BIN)/python -c 'from tests.upgrade.releases import install; print(install("$(LAST_RELEASE)").source)')" images
	kind load docker-image $(patsubst %,$(REGISTRY)%:$(LAST_RELEASE),$(filter-out %-strimzi,$(IMAGES)))

chaos: .venv/installed-dev ## Random kills and outages under load; ARGS="--orders 500 --faults 10"
	$(BIN)/python -m tests.chaos $(SEEDS) $(ARGS)

simulation: .venv/installed-dev ## The whole mall in one process, once for each of SEEDS; ARGS=--help
	$(BIN)/python -m tests.simulation $(SEEDS) $(ARGS)

bench: .venv/installed-bench ## Measure against Restate, DBOS and the previous release; ARGS=--help
	$(BIN)/python -m benchmarks $(ARGS)

test-cluster: .venv/installed-dev ## Run the bundled chart on the cluster of KUBECONFIG and INGRESS_URL
	$(BIN)/pytest --capture=no -v tests/cluster/test_bundled.py $(ARGS)

test-cluster-upgrade: .venv/installed-dev ## Upgrade the last release's chart and images to today's, under traffic
	$(BIN)/pytest --capture=no -v --exitfirst tests/cluster/test_upgrade.py $(ARGS)

test-cluster-upgrade-production: .venv/installed-dev ## The same in production's mode, on CloudNativePG
	$(BIN)/pytest --capture=no -v --exitfirst tests/cluster/test_upgrade_production.py $(ARGS)

test-cluster-operator: .venv/installed-dev ## Fail over and restore, on a cluster that has CloudNativePG
	$(BIN)/pytest --capture=no -v tests/cluster/test_operator.py $(ARGS)

test-cluster-external: .venv/installed-dev ## Run the chart on a Postgres and a Kafka with TLS and SASL
	$(BIN)/pytest --capture=no -v tests/cluster/test_external.py $(ARGS)

test-cluster-strimzi: .venv/installed-dev ## Run values-small.yaml on a cluster that has Strimzi and CloudNativePG
	$(BIN)/pytest --capture=no -v tests/cluster/test_strimzi.py $(ARGS)

test-cluster-single: .venv/installed-dev ## Apply values-single.yaml, take an order, and back up, alert and restore
	$(BIN)/pytest --capture=no -v tests/cluster/test_single.py $(ARGS)

test-cluster-nodes: .venv/installed-dev ## Cut the power and the network of nodes, on a cluster of three
	$(BIN)/pytest --capture=no -v tests/cluster/test_nodes.py $(ARGS)

test-definitions: .venv/installed-dev ## Dry-run the other modes on a cluster that has the operators' CRDs
	$(BIN)/pytest -v tests/cluster/test_definitions.py $(ARGS)

documents: .venv/installed ## Generate the OpenAPI and AsyncAPI documents in contracts/
	$(BIN)/mallbots describe contracts

migration: .venv/installed-dev ## Write the migration NAME for what SERVICE's tables.py has changed
	$(BIN)/mallbots new-migration "$(SERVICE)" "$(NAME)"
	$(BIN)/ruff check --fix-only --quiet services/$(SERVICE)
	$(BIN)/ruff format --quiet services/$(SERVICE)

images: ## Build the images, named $(REGISTRY)mallbots*:$(TAG)
	$(DOCKER) build -f deploy/images/service.Dockerfile -t $(REGISTRY)mallbots:$(TAG) .
	$(DOCKER) build -f deploy/images/service.Dockerfile -t $(REGISTRY)mallbots-issuer:$(TAG) --target issuer .
	$(DOCKER) build -f deploy/images/connect.Dockerfile -t $(REGISTRY)mallbots-connect:$(TAG) .
	$(DOCKER) build -f deploy/images/connect.Dockerfile -t $(REGISTRY)mallbots-connect-strimzi:$(TAG) --target strimzi .

publish: images ## Push the images, and a chart that names them as $(REGISTRY)charts/mallbots
	$(if $(REGISTRY),,$(error set REGISTRY, such as registry.example.com/))
	for image in $(IMAGES); do $(DOCKER) push $(REGISTRY)$$image:$(TAG) || exit; done
	rm -rf $(DIST)/chart && mkdir -p $(DIST) && cp -RL $(CHART) $(DIST)/chart
	$(CHART_IMAGES) point-at $(REGISTRY) $(DIST)/chart/values.yaml
	helm package $(DIST)/chart --version $(TAG) --app-version $(TAG) --destination $(DIST)
	helm push $(DIST)/mallbots-$(TAG).tgz oci://$(REGISTRY)charts

# A service's own tag outranks image.tag, so `all` sets every one.
ALL_SERVICES = $(shell $(BIN)/python -c 'from mallbots_cli import topology; print(*topology.SERVICES)')
IN_CLUSTER = $(filter-out cli,$(SERVICE))
TAGS = $(if $(filter all,$(SERVICE)),image $(ALL_SERVICES:%=services.%),$(IN_CLUSTER:%=services.%))
# The installed chart's defaults may name a registry and a version that this one's do not.
UPGRADE = images="$$($(CHART_IMAGES) installed $(RELEASE) $(NAMESPACE) $(filter-out $(SERVICE),$(ALL_SERVICES)))" && \
	helm upgrade $(RELEASE) $(CHART) --namespace $(NAMESPACE) --reset-then-reuse-values \
	--atomic --timeout 10m --set-string "$$images" $(TAGS:%=--set-string %.tag=$(TAG))

deploy: .venv/installed-dev ## Move SERVICE to $(TAG) in an installed release
	$(if $(SERVICE),,$(error set SERVICE: all, or some of $(ALL_SERVICES) cli))
	$(if $(filter-out all $(ALL_SERVICES),$(IN_CLUSTER)),$(error SERVICE is all, or some of $(ALL_SERVICES) cli))
	$(if $(IN_CLUSTER),$(UPGRADE),@echo "cli does not run in the cluster, so there is nothing to move.")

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

.venv/installed-bench: $(PACKAGED) | $(BIN)/python
	$(BIN)/pip install --quiet --constraint requirements.txt --editable '.[bench]'
	@touch $@ .venv/installed
