name: Nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  slow:
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/install
      # The later -m wins, so this runs exactly the tests that `test` leaves out.
      - run: make test-slow

  browser:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/install
      - run: make test-browser

  simulation:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/install
      # A thousand seeds that no other run has. A failure prints how to replay it.
      - run: make simulation SEEDS="${GITHUB_RUN_ID}000-${GITHUB_RUN_ID}999"

  chaos:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        # Three seeds that stay, so that a regression shows, and a new one for each run.
        seed: [1, 2, 3, "${{ github.run_id }}"]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/install
      - run: make chaos
        env:
          SEEDS: ${{ matrix.seed }}
          TMPDIR: ${{ runner.temp }}
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: chaos-logs-${{ matrix.seed }}
          path: ${{ runner.temp }}/mallbots-chaos-*/local-stack/logs
