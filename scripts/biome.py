"""Lint the JavaScript and check its format: `python -m scripts.biome`. Add `--write` to apply the safe fixes."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from scripts.environment import ROOT

BIOME = "@biomejs/biome@2.6.11"


def check_javascript(folder: Path, *options: str) -> bool:
    """Whether it passes. Without Node the check is skipped, which is a failure only in CI."""
    npx = shutil.which("npx")
    if npx is None:
        print("Biome was skipped: checking the JavaScript needs Node.js and npm.", file=sys.stderr)
        return not os.environ.get("CI")
    # npx keeps Biome in npm's own cache, so nothing is installed in the checkout.
    return subprocess.call([npx, "--yes", BIOME, "check", "--error-on-warnings", *options], cwd=folder) == 0


if __name__ == "__main__":
    sys.exit(0 if check_javascript(ROOT, *sys.argv[1:]) else 1)
