import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SEASONS = ROOT / "seasons"
SHARED_DATA = ROOT.parent / "shared" / "data"

needs_real_data = pytest.mark.skipif(
    not SHARED_DATA.is_dir(), reason="the real data is not beside the project"
)
windows_only = pytest.mark.skipif(os.name != "nt", reason="as Windows does it")
posix_only = pytest.mark.skipif(os.name != "posix", reason="as a Unix shell does it")
