# For a tag such as v0.1.0: a release with the site, the WordPress plugin and the wheel.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  checks:
    uses: ./.github/workflows/checks.yml

  release:
    needs: checks
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - run: python build.py _site
      - run: python -m pip wheel --no-deps --wheel-dir dist .
      # The wheel is named after the tag, so a tag that is not the package's version fails here.
      - run: >-
          gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file CHANGELOG.md
          _site/pydwz-site.zip _site/pydwz-wordpress.zip
          "dist/pydwz-${GITHUB_REF_NAME#v}-py3-none-any.whl"
        env:
          GH_TOKEN: ${{ github.token }}
