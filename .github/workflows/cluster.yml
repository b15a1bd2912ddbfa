name: Cluster

on:
  push:
    branches: [main]
  pull_request:
    paths: [deploy/**, debezium/**, tests/cluster/**, .github/**, Makefile]
  workflow_call:

permissions:
  contents: read

jobs:
  kind:
    # This runner comes with Docker, kind, kubectl and Helm.
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        start: [empty, last-release]
    env:
      KUBECONFIG: /tmp/kubeconfig
      INGRESS_URL: http://127.0.0.1:8080
      KEEP: "1"
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
          # The last release is taken from the history.
          fetch-depth: 0
      - uses: ./.github/actions/install
      - run: make kind-cluster
      - if: matrix.start == 'empty'
        run: make test-cluster
      - if: matrix.start == 'last-release'
        run: make kind-last-release && make test-cluster-upgrade
      - if: failure()
        run: |
          kubectl get pods --all-namespaces
          kubectl events --all-namespaces --types=Warning
