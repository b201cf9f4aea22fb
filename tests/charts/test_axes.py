from molehill.charts.axes import value_axis


def test_of_two_axes_that_reach_as_far_the_finer_is_always_taken():
    assert {value_axis(0.46 + nudge * 1e-16, 12).step for nudge in range(40)} == {0.1}
