name: Install
description: Set up Python, and install MallBots with its development tools.
runs:
  using: composite
  steps:
    - uses: actions/setup-python@v6
      with:
        python-version: "3.11"
        cache: pip
    - run: make install
      shell: bash
