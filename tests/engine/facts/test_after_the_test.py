"""A new entry goes to the end of its episode, but what it records happened before the red screen."""

import pytest
from faces import chance_of
from made_up import TWELVE, entry, season

from molehill.engine.replay import replay

CAST = TWELVE[:7]
EARLIER = [
    entry("answer", 1, by="Ann", who=["Bo", "Eva"]),
    entry("suspicion", 1, by="Dirk", who="Eva"),
    entry("money", 1, amount=-100, who="Finn"),
    entry("test", 1, out="Gitte"),
]
ENDINGS = {
    "red screen": [entry("test", 2, out="Ann", exempt="Eva", jokers={"Bo": 1})],
    "exit": [entry("exit", 2, who="Ann")],
    "double elimination": [entry("test", 2, out=["Ann", "Dirk"])],
    "two tests": [entry("test", 2, out="Dirk"), entry("test", 2, out="Ann")],
    "exit and test": [entry("exit", 2, who="Dirk"), entry("test", 2, out="Ann")],
    "cliffhanger": [entry("test", 2, unseen=["Ann", "Bo"]), entry("test", 3, out="Ann", settles=True)],
}
FACTS = {
    "leaver's answer": [entry("answer", 2, by="Ann", who=["Bo", "Dirk"])],
    "leaver's suspicion": [entry("suspicion", 2, by="Ann", who="Bo")],
    "leaver's opinion": [entry("suspicion", 2, by="Ann", who="Bo"), entry("answer", 2, by="Ann", who="Eva")],
    "leaver's earlier answer": [entry("answer", 2, by="Ann", who="Bo", given_in=1)],
    "stayer's answer": [entry("answer", 2, by="Eva", who=["Ann", "Bo"])],
    "stayer suspects the leaver": [entry("suspicion", 2, by="Eva", who="Ann")],
    "leaver's money": [entry("money", 2, amount=-500, who="Ann", helpers=["Bo"])],
    "stayer's money": [entry("money", 2, amount=500, who="Bo")],
}


def replayed(*log):
    return replay(season(*EARLIER, *log, candidates=CAST))


@pytest.mark.parametrize("facts", FACTS.values(), ids=FACTS)
@pytest.mark.parametrize("ending", ENDINGS.values(), ids=ENDINGS)
def test_a_fact_gives_the_same_odds_before_and_after_the_end_of_its_episode(ending, facts):
    before, after = replayed(*facts, *ending), replayed(*ending, *facts)
    assert after.odds == pytest.approx(before.odds)
    assert after.odds != pytest.approx(replayed(*ending).odds)
    # The readers behind the chance are judged on what they knew at the exit, so theirs is only close.
    assert chance_of(after).odds == pytest.approx(chance_of(before).odds, abs=0.002)


def test_one_opinion_may_be_logged_on_both_sides_of_the_test():
    (test,), (said, answered) = ENDINGS["red screen"], FACTS["leaver's opinion"]
    assert replayed(said, test, answered).odds == pytest.approx(replayed(said, answered, test).odds)


@pytest.mark.parametrize("kind", ["answer", "suspicion"])
@pytest.mark.parametrize("arrival", [entry("return", 2, who="Ann"), entry("join", 2, who="Zed")])
def test_a_survived_red_screen_or_a_newcomer_does_not_change_when_a_leaver_spoke(kind, arrival):
    opinion, test = entry(kind, 2, by="Ann", who="Bo"), entry("test", 2, out="Ann")
    before, after = replayed(opinion, test, arrival).odds, replayed(test, arrival, opinion).odds
    assert after["Bo"] / after["Eva"] == pytest.approx(before["Bo"] / before["Eva"])
    # Whoever arrives gets a share of the odds as they stand then.
    assert after == pytest.approx(before, abs=0.005)


def test_last_weeks_red_screen_leaves_its_holder_out_of_this_weeks_facts():
    cliffhanger, settled = ENDINGS["cliffhanger"]
    about_ann = entry("suspicion", 3, by="Eva", who="Ann"), entry("money", 3, amount=-1, who="Ann")
    assert replayed(cliffhanger, settled, *about_ann).odds == replayed(cliffhanger, settled).odds
    by_ann = entry("answer", 3, by="Ann", who="Bo")
    assert replayed(cliffhanger, settled, by_ann).odds == pytest.approx(
        replayed(cliffhanger, by_ann, settled).odds
    )


@pytest.mark.parametrize("giver", ["Ann", "Dirk"])
def test_whoever_left_before_a_new_mole_spoke_of_the_old_one(giver):
    ending = entry("test", 2, out="Ann"), entry("new-mole", 2, who="Dirk")
    assert replayed(*ending, entry("answer", 2, by=giver, who="Bo")).odds == replayed(*ending).odds
