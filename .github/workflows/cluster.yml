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
    env:
      KUBECONFIG: /tmp/kubeconfig
      INGRESS_URL: http://127.0.0.1:8080
      KEEP: "1"
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/install
      - run: make kind-cluster
      - run: make test-cluster
      - if: failure()
        run: |
          kubectl get pods --all-namespaces
          kubectl events --all-namespaces --types=Warning
