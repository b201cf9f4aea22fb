import pytest

from molehill import load
from molehill.errors import MolehillError


@pytest.fixture
def imported(molehill, write, tmp_path):
    """The season that a sheet gives, and the summary. Raises MolehillError with what was said instead."""

    def run(sheet, *options):
        (season := tmp_path / "imported.toml").unlink(missing_ok=True)
        status, said, error = molehill("import", write(sheet, "sheet.csv"), season, *options)
        if status:
            raise MolehillError(" ".join(error.split()))
        return load(season), " ".join(said.split())

    return run
