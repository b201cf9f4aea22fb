import re

import pytest
from faces import KINDS, describe
from made_up import clue, entry, season, toml

from molehill.views.entries import details, gist, word_label

GROUPS = [{"who": ["Ann"], "chance": "30%", "name": "Shore"}, {"who": ["Bo", "Cy", "Di"], "chance": "70%"}]
CASES = [{"chance": 0.5, "likelihoods": {"Ann": 0.9}}, {"chance": 0.5, "likelihoods": {"Bo": 0.2}}]
GISTS = [
    (clue("Bo", 1.5), "Bo ×1.5"),
    (entry("clue", who=["Bo", "Cy"], if_mole=0.8, if_not=0.4), "Bo, Cy ×2"),
    (entry("split", groups=GROUPS), "Split: 70% for Bo and 2 more, 30% for Shore"),
    (entry("observation", likelihoods={"Ann": 0.9}, others=0.5), "Observation: Ann 90%"),
    (entry("observation", cases=CASES, others=0.5), "Observation with 2 cases"),
    (entry("test", out="Di", exempt="Bo", jokers={"Cy": 2}), "Di out, Bo exempt, Cy 2 jokers"),
    (entry("test", unseen=["Bo", "Cy"]), "Bo and Cy unseen"),
    (entry("exit", who="Di"), "Di quits"),
    (entry("return", who="Di"), "Di is back"),
    (entry("join", who="Ed"), "Ed joins"),
    (entry("new-mole", who="Di"), "New mole after Di"),
    (entry("reveal", who="Di"), "Reveal of the mole"),
    (entry("answer", by="Ann", who=["Bo", "Cy"]), "Ann answers Bo, Cy"),
    (entry("answer", 2, by="Ann", who=[], given_in=1), "Ann answers nobody in 1"),
    (entry("suspicion", by="Ann", who=["Bo", "Cy"]), "Ann suspects Bo or Cy"),
    (entry("money", amount=-1500, who="Bo", helpers="Cy"), "Bo lost €1,500 with Cy"),
    (entry("money", amount=250, helpers="Cy"), "All won €250 with Cy"),
    (entry("money", amount=2000), "All won €2,000"),
    (
        entry("attempts", failed={"Bo": 2, "Cy": 1}, passed={"Ann": 3}),
        "Bo failed 2×, Cy failed, Ann passed 3×",
    ),
    (entry("prize", jokers={"Ann": 2}, exempt="Bo"), "Ann gets 2 jokers, Bo gets an exemption"),
    (entry("prize", jokers={"Ann": -1}), "Ann loses 1 joker"),
    (entry("prize", not_exempt="Bo"), "Bo loses an exemption"),
    (entry("balance", by="Sam", amount=1500), "Balance Sam 1,500"),
    (entry("poll", source="forum", votes={"Ann": 3, "Bo": 1204}), "Poll forum: Bo 1,204, Ann 3 votes"),
    (entry("belief", who="Bo", chance=0.6, given=["Bo", "Cy"]), "Belief: 60% on Bo, if it is Bo or Cy"),
    (entry("stake", points={"Ann": 40, "Bo": 60}), "Stake 60 on Bo, 40 on Ann"),
    (entry("stake", by="Sam", points={"Ann": 100}), "Sam: stake 100 on Ann"),
    (entry("note", note="Looked away."), "Note: “Looked away.”"),
    (entry("note", note="Odd", who="Bo"), "Note on Bo: “Odd”"),
]


def one(raw, **settings):
    found = season(raw, **settings)
    return found.log[0], found


def test_no_kind_is_missing():
    assert {raw["kind"] for raw, _ in GISTS} == set(KINDS)


@pytest.mark.parametrize(("raw", "words"), GISTS, ids=[words for _, words in GISTS])
def test_a_gist_reads_well_in_a_sentence_and_suits_a_question(raw, words):
    assert gist(*one(raw)) == words
    assert not re.search(r"[.:,;…]$", words)
    asked = one(raw, about="question")
    assert not re.search("mole|candidate|episode", " ".join([gist(*asked), *details(*asked)]), re.IGNORECASE)


def test_details_give_what_the_row_has_no_room_for():
    split = entry("split", groups=GROUPS, note="Who rows?", task="The boats", tag="Group Choice")
    assert details(*one(split)) == [
        "Who rows?",
        "70%: Bo, Cy and Di",
        "Shore, 30%: Ann",
        "Task: The boats · Tag: group choice",
    ]
    assert describe(*one(split)).plain.endswith("Shore  Who rows?")


def test_a_reveal_keeps_its_secret():
    reveal = one(entry("reveal", who="Di", note="Di!", task="Di", tag="Di"))
    assert "Di" not in " ".join([describe(*reveal).plain, *details(*reveal)])


def test_sets_show_as_written_and_are_spelt_out_in_the_details():
    answer = one(entry("answer", by="Ann", who=["not man"]), sets={"man": ["Bo", "Di"]})
    assert describe(*answer).plain == "Ann answers not man"
    assert details(*answer) == ["not man: Ann and Cy"]


def test_an_entry_that_waits_is_not_called_muted():
    waiting = one(clue("has a dog", 2), sets={"has a dog": []})
    assert describe(*waiting).plain == "(waits) has a dog ×2"
    assert details(*waiting) == ["It waits until you fill the set “has a dog”, and then counts from here."]
    assert (
        describe(*one(clue("has a dog", 2, off=True), sets={"has a dog": []})).plain == "(muted) has a dog ×2"
    )
    gone = season(entry("exit", who="Bo"), entry("suspicion", 3, by="Ann", who="tall"), sets={"tall": ["Bo"]})
    assert describe(gone.log[1], gone).plain == "(fits nobody) Ann suspects tall"


def test_money_is_in_the_seasons_currency(molehill, write):
    assert gist(*one(entry("money", amount=-500), currency="$")) == "All lost $500"
    for amount, currency, shown in ((-6250, "€", "−€6,250"), (500, "kr", "500 kr"), (500, "", "500")):
        path = write(toml(entry("money", amount=amount), currency=currency))
        assert molehill("odds", path)[1].splitlines()[0].endswith(f" · pot {shown}")


def test_every_kind_with_a_trust_has_a_label(in_dutch):
    kinds = [kind for kind, model in KINDS.items() if model.role in ("judgement", "fact")]
    assert kinds and [kind for kind in kinds if word_label(kind) == kind] == []
