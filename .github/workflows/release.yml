# A tag such as v1.1.0 gets a release, with the Windows archive and the wheel attached.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v3
      - name: Build the archive and the wheel
        run: scripts/bundle
      - name: Install Wine
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends wine wine64
      - name: Try the archive
        run: scripts/wine dist/Escarmouche-windows.zip
      - name: Attach both to the tag's release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release view "$GITHUB_REF_NAME" >/dev/null || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" dist/Escarmouche-windows.zip dist/*.whl --clobber
