# Every check, on Debian, which has the three browsers and WordPress as packages.
name: Checks

on:
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    container:
      image: python:3.13-bookworm
      options: --init --shm-size 1g
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
          # The upgrade tests build earlier commits.
          fetch-depth: 0
      # In a container the checkout belongs to another user, and git would refuse to read it.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - run: .ci/run
