name: Test and build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test-and-build:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest, ubuntu-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"

      - name: Install Qt's libraries and a virtual display
        if: runner.os == 'Linux'
        run: >
          .ci/install-packages fonts-dejavu-core libegl1 libgl1 libgl1-mesa-dri libglx-mesa0
          libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-randr0 libxcb-shape0
          libxkbcommon-x11-0 xvfb

      - name: Test
        run: python packaging/start.py test

      - name: Build the installer
        if: runner.os == 'Windows'
        run: |
          choco install nsis --no-progress --yes
          python packaging/installer.py

      - name: Build the folder
        if: runner.os != 'Windows'
        run: |
          .venv/bin/python -m pip install --editable ".[folder]"
          .venv/bin/python packaging/build.py --output build
          build/terrain-editor/terrain-editor generate --seed 1 -o build/sheet.pdf
          mkdir dist
          tar -czf dist/terrain-editor.tar.gz -C build terrain-editor

      - uses: actions/upload-artifact@v4
        with:
          name: terrain-editor-${{ runner.os }}
          path: dist
