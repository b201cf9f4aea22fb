from itertools import permutations

import pytest
from made_up import clue, entry, timeline

from molehill.analysis.chance import chance_of
from molehill.analysis.lead import examine_lead
from molehill.analysis.why import explain

LOSS = entry("money", amount=-500, who="Bo")
FAILURES = entry("attempts", failed={"Bo": 4})


def bo(*log, view=lambda played: played, **settings):
    return view(timeline(*log, **settings)).odds["Bo"]


@pytest.mark.parametrize("view", [lambda played: played, chance_of])
@pytest.mark.parametrize("trust", [{}, {"clue": 0.3, "money": 2}])
@pytest.mark.parametrize("ratio", [1.01, 1.25, 1.5, 2, 3, 10])
@pytest.mark.parametrize("fact", [LOSS, FAILURES, entry("money", amount=-5, who="Ann", helpers="Bo")])
def test_together_they_go_no_further_than_the_stronger(fact, ratio, trust, view):
    stronger = max(bo(each, view=view, trust=trust) for each in (fact, clue("Bo", ratio)))
    together = [bo(*log, view=view, trust=trust) for log in permutations([fact, clue("Bo", ratio)])]
    assert together[0] == pytest.approx(together[1])
    assert together[0] <= stronger + 1e-9
    assert together[0] == pytest.approx(stronger, abs=0.02)


def test_that_holds_for_what_clears_someone_too():
    passes = entry("attempts", passed={"Bo": 4})
    assert bo(passes, clue("Bo", 0.1)) == pytest.approx(bo(clue("Bo", 0.1)))
    assert bo(passes, clue("Bo", 0.99)) == pytest.approx(bo(passes))


def odds_ratio(chance):
    return chance / (1 - chance) * 3


@pytest.mark.parametrize(
    ("other", "ratio"),
    [(clue("Bo", 2, task="Boats"), 2), (clue("Bo", 2, episode=2), 2), (clue("Bo", 0.5), 0.5)],
    ids=["another task", "another episode", "the other way"],
)
def test_other_events_still_multiply(other, ratio):
    assert odds_ratio(bo(LOSS, other)) == pytest.approx(ratio * odds_ratio(bo(LOSS)))
    assert timeline(LOSS, other).steps[-1].counted_once == []


def test_tasks_match_like_names_and_the_step_says_for_whom():
    played = timeline(LOSS | {"task": "The boats"}, clue(["Bo", "Cy"], 4, task="the  Boats"))
    assert played.steps[-1].counted_once == chance_of(played).steps[-1].counted_once == ["Bo"]
    assert list(played.odds.values()) == pytest.approx([0.1, 0.4, 0.4, 0.1])


@pytest.mark.parametrize("pasted", ["Chloé’s boat - two", "Chloé's boat – two", "chloe's boat - two"])
def test_a_task_is_the_same_with_a_word_processor_s_marks_or_without_accents(pasted):
    played = timeline(LOSS | {"task": "Chloé's boat - two"}, clue("Bo", 4, task=pasted))
    assert played.steps[-1].counted_once == ["Bo"]


def test_two_clues_add_up_and_a_certainty_stays_whole():
    for log in permutations([LOSS, clue("Bo", 1.1), clue("Bo", 3)]):
        assert odds_ratio(bo(*log)) == pytest.approx(3.3)
    assert bo(LOSS, clue("Bo", 0)) == 0
    assert bo(LOSS, clue("Bo", 4, off=True)) == bo(LOSS)


def test_why_lists_only_the_stronger_and_the_weaker_counts_again_without_it():
    played = timeline(FAILURES, clue("Bo", 10))
    assert [push.place for push in explain(played, "Bo").pushes] == [1]
    assert examine_lead(played).props == []
