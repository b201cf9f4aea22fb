"""The process that runs the `molehill` command."""

import gc
import os
import sys

from molehill.cli.main import main


def run() -> None:
    # A command makes many objects and no garbage, so collecting only costs time. The app turns it on again.
    gc.disable()
    # pydantic would otherwise search every installed package for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # The arrays here are small, so numpy's threads would only take time to start and to wait.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    status = main()
    # Python collects on its way out all the same.
    gc.freeze()
    sys.exit(status)


if __name__ == "__main__":
    run()
