"""Runs tests that need a real display in a process of their own, since this one's Qt has none."""

import os
import subprocess
import sys


def run_on_display(config, folder, display):
    return subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", folder],
        cwd=config.rootpath,
        env=os.environ | {"TEST_DISPLAY": display},
        capture_output=True,
        text=True,
    )
