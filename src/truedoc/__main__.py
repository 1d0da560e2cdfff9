"""`python -m truedoc`."""

import os
import sys

if __name__ == "__main__":
    # `-m` puts the working directory first on the path, where a project's `yaml.py` would be imported and so run.
    if not sys.flags.safe_path and sys.path[0] == os.getcwd():
        del sys.path[0]

    from truedoc.cli import run_process

    raise SystemExit(run_process())
