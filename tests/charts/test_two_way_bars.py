"""The bars that show whether evidence clears someone or points at them."""

import pytest

from molehill.charts.rows import two_way_bar


@pytest.mark.parametrize(
    ("share", "drawn", "styles"),
    [
        (-0.5, "  ■■│    ", ["good"]),
        (0.75, "    │■■■ ", ["bad"]),
        (0, "    │    ", []),
        (-0.01, "   ■│    ", ["good"]),
        (float("inf"), "    │■■■■", ["bad"]),
    ],
)
def test_what_clears_goes_left_and_what_accuses_goes_right(share, drawn, styles):
    bar = two_way_bar(share, 4)
    assert bar.plain == drawn
    assert [span.style for span in bar.spans if "■" in drawn[span.start : span.end]] == styles
