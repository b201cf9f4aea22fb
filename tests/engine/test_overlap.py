import math
from itertools import pairwise, permutations
from random import Random

import pytest
from faces import chance_of, explain, why_tab, words_of
from made_up import TWELVE, alike, clue, entry, timeline

LOSS = entry("money", amount=-500, who="Bo")
FAILURES = entry("attempts", failed={"Bo": 4})


def counted_once(played):
    return played.counted_once(played.steps[-1])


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
    # The chance doubts the fact's part and the clue's part each in its own way.
    assert together[0] <= stronger + (0.005 if view is chance_of else 1e-9)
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
    assert counted_once(timeline(LOSS, other)) == []


def test_tasks_match_like_names_and_the_step_says_for_whom():
    played = timeline(LOSS | {"task": "The boats"}, clue(["Bo", "Cy"], 4, task="the  Boats"))
    assert counted_once(played) == counted_once(chance_of(played)) == ["Bo"]
    assert list(played.odds.values()) == pytest.approx([0.1, 0.4, 0.4, 0.1])


@pytest.mark.parametrize("pasted", ["Chloé’s boat - two", "Chloé's boat – two", "chloe's boat - two"])
def test_a_task_is_the_same_with_a_word_processor_s_marks_or_without_accents(pasted):
    played = timeline(LOSS | {"task": "Chloé's boat - two"}, clue("Bo", 4, task=pasted))
    assert counted_once(played) == ["Bo"]


def test_two_clues_add_up_and_a_certainty_stays_whole():
    for log in permutations([LOSS, clue("Bo", 1.1), clue("Bo", 3)]):
        assert odds_ratio(bo(*log)) == pytest.approx(3.3)
    assert bo(LOSS, clue("Bo", 0)) == 0
    assert bo(LOSS, clue("Bo", 4, off=True)) == bo(LOSS)


def test_why_lists_the_fact_and_what_the_clue_says_beyond_it():
    played = timeline(FAILURES, clue("Bo", 10))
    pushes = {push.place: push for push in explain(played, "Bo").contributions}
    assert math.exp(pushes[0].log_ratio) == pytest.approx(odds_ratio(bo(FAILURES)))
    assert math.exp(pushes[0].log_ratio + pushes[1].log_ratio) == pytest.approx(10)
    assert (pushes[0].is_revised, pushes[1].is_revised) == (False, True)
    assert "It holds whichever of your clues you take away" in words_of(why_tab(played, "Bo"))


def test_a_new_mole_parts_a_clue_from_a_fact():
    assert bo(LOSS, entry("new-mole"), clue("Bo", 2)) == pytest.approx(2 / 5)


CAST = TWELVE[:10]


def both_ways(*log, **settings):
    played = timeline(*log, candidates=CAST, **settings)
    return played.odds, chance_of(played).odds


def test_a_clue_on_top_of_a_pile_does_not_undo_the_fact_beside_it():
    log = [*[clue("Bo", 4)] * 3, entry("attempts", 2, failed={"Bo": 3}, passed={"Ann": 3, "Chloé": 3})]
    assert round(both_ways(*log)[1]["Bo"], 2) == 0.61
    assert both_ways(*log, clue("Bo", 10, 2))[1]["Bo"] > 0.62


def test_two_losses_and_a_clue_in_any_order():
    log = [entry("money", amount=-500, who="Gitte", helpers=name) for name in ("Ann", "Chloé")] + [
        clue("Ann", 4)
    ]
    for order in permutations(log):
        assert list(both_ways(*order)) == alike(both_ways(*log))


def any_deed(random, playing, episode):
    one, other, third = random.sample(playing[:4], 3)
    task = random.choice([{}, {"task": "Boats"}])
    ratio, tag = random.choice([0.25, 0.8, 1.25, 2, 4, 10]), random.choice(["", "sure"])
    return task | random.choice(
        [
            clue(one, ratio, episode, tag=tag),
            clue([one, other], ratio, episode, tag=tag),
            entry("money", episode, amount=random.choice([-500, -500, 250]), who=one, helpers=other),
            entry("money", episode, amount=-500, who=one),
            entry("attempts", episode, failed={one: random.randint(1, 3)}, passed={other: 2, third: 1}),
        ]
    )


def episodes_of_deeds(random):
    """Four episodes, each but the last ended by a test. Nearly every clue in them overlaps a fact."""
    playing, episodes = list(CAST), []
    for episode in range(1, 5):
        deeds = [any_deed(random, playing, episode) for _ in range(8)]
        ending = [entry("test", episode, out=playing.pop(random.randrange(1, len(playing))))] * (episode < 4)
        episodes.append((deeds, ending))
    return episodes, {"trust": random.choice([{}, {"sure": 0.8, "money": 1.5}])}


@pytest.mark.parametrize("seed", range(40))
def test_a_stronger_clue_never_gives_its_target_less(seed):
    random = Random(seed)
    episodes, settings = episodes_of_deeds(random)
    log = [raw for deeds, ending in episodes for raw in deeds + ending]
    beside = random.choice([raw for raw in log if raw["kind"] in ("money", "attempts")])
    at, keys = log.index(beside) + random.randint(0, 1), {"task": beside.get("task", "")}
    results = [
        both_ways(*log[:at], clue("Ann", ratio, beside["episode"], **keys), *log[at:], **settings)
        for ratio in (0.1, 0.5, 0.9, 1, 1.1, 1.5, 2, 4, 10, 100)
    ]
    for weaker, stronger in pairwise(results):
        assert all(more["Ann"] >= less["Ann"] - 1e-12 for less, more in zip(weaker, stronger, strict=True))
    assert results[-1][1]["Ann"] > results[0][1]["Ann"]


@pytest.mark.parametrize("seed", range(40))
def test_the_order_within_a_task_or_among_an_episode_s_tasks_changes_nothing(seed):
    random = Random(seed)
    episodes, settings = episodes_of_deeds(random)
    log = [raw for deeds, ending in episodes for raw in deeds + ending]
    shuffled = [raw for deeds, ending in episodes for raw in random.sample(deeds, len(deeds)) + ending]
    assert list(both_ways(*shuffled, **settings)) == alike(both_ways(*log, **settings))


@pytest.mark.parametrize("fact", [LOSS, FAILURES])
def test_a_clue_overlaps_alike_as_two_chances_and_as_their_ratio(fact):
    as_chances = entry("clue", who="Bo", if_mole="60%", if_not="20%")
    assert bo(fact, as_chances) == pytest.approx(bo(fact, clue("Bo", 3)))
