import json

import pytest
from engine import frozen

EXPECTED = json.loads(frozen.RESULTS.read_text("utf-8"))
SEASONS = frozen.seasons()


def about(value):
    return pytest.approx(value, rel=1e-8, abs=1e-11) if isinstance(value, float) else value


@pytest.mark.parametrize("name", EXPECTED)
def test_the_numbers_are_those_of_version_2_3(name, write):
    results = frozen.results_of(write(SEASONS[name]))
    for command, expected in EXPECTED[name].items():
        for key, values in expected.items():
            assert results[command][key] == list(map(about, values)), (command, key)
