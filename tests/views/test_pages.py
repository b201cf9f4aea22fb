import math
import re
from random import Random

import pytest
from faces import chance_of, describe, explain, insight, review, why_tab, words_of
from made_up import any_season, clue, entry, timeline, toml, toml_of
from places import SEASONS

from molehill import load, replay
from molehill.views.odds.charts import KINDS
from molehill.views.scoring import review as review_views

EXAMPLE = SEASONS / "lighthouse.toml"
CHARTS = [*KINDS, "why", "ranges", "surprise", "mole"]
HABIT = [clue("Bo", 2, tag="behaviour")] * 4
QUESTIONS = {
    "empty": toml(about="question"),
    "every kind": toml_of(any_season(Random(2), entries=80) | {"about": "question"}),
    "habit": toml(*HABIT, entry("exit", who="Ann"), entry("reveal", 2, who="Bo"), about="question"),
    "ruled out": toml(clue("Ann", 0), entry("reveal", who="Ann"), about="question"),
    "beliefs": toml(*(entry("belief", who=name, chance=0.6) for name in ("Ann", "Bo")), about="question"),
}


def why(line, name):
    return words_of(why_tab(line, name))


def test_the_chance_is_the_headline_and_face_value_the_way_back(molehill, as_json, write):
    path = write(toml(*HABIT))
    chance = f"{as_json('odds', path)['cautious']['Bo']:.0%}"
    assert chance != "84%"
    for command, first in (("odds", f"Bo {chance}"), ("why", f"Bo has a chance of {chance}")):
        output = " ".join(molehill(command, path)[1].split())
        assert first in output
        assert re.search("At face value(:| Bo would be) 84%", output)
        typed = " ".join(molehill(command, path, "--face-value")[1].split())
        assert first.replace(chance, "84%") in typed
        assert chance not in typed


@pytest.mark.parametrize("option", [[], ["--face-value"]])
def test_json_keeps_its_keys_at_face_value(as_json, write, option):
    log = [*HABIT, entry("money", amount=750), entry("prize", jokers={"Cy": 2})]
    path = write(toml(*log))
    odds = as_json("odds", path, *option)
    assert odds["odds"]["Bo"] == odds["by_episode"][1]["Bo"] == pytest.approx(16 / 19)
    assert odds["cautious"]["Bo"] == odds["cautious_by_episode"][1]["Bo"] < 0.7
    assert (odds["pot"], odds["holdings"]) == (750, {"Cy": {"jokers": 2, "exempt": False}})
    assert sum(odds["next_out"].values()) == pytest.approx(1)
    reasons = as_json("why", path, *option)
    assert (reasons["odds"], reasons["by_tag"]["behaviour"]) == pytest.approx((16 / 19, 16))
    chance = reasons["cautious"]
    assert reasons["cautious_by_tag"]["behaviour"] / 3 == pytest.approx(chance / (1 - chance))
    poll = entry("poll", source="forum", shares={"Bo": 0.5})
    scores = as_json("review", write(toml(*log, poll, entry("reveal", who="Bo"))), *option)
    assert 2 ** -scores["bits"] == 2 ** -scores["rivals"]["forum"]["your_bits"] == pytest.approx(16 / 19)
    assert 2 ** -scores["cautious_rivals"]["forum"]["your_bits"] == pytest.approx(chance)


def test_the_review_leads_with_the_score_that_was_asked_for(molehill):
    for option, first in (([], "your chances"), (["--face-value"], "at face value")):
        assert molehill("review", EXAMPLE, *option)[1].splitlines()[3].startswith(first)


def test_why_says_how_far_clues_count():
    assert re.search(r"clues count for about \d\d% of their strength", why(chance_of(timeline(*HABIT)), "Bo"))
    assert "the trust that you set" in why(chance_of(timeline(*HABIT, trust={"behaviour": 0.3})), "Bo")
    assert "count for" not in why(timeline(*HABIT), "Bo")


def test_there_is_one_warning_about_the_lead_at_most():
    assert why(timeline(*HABIT), "Bo").count("lead rests on") == 1
    assert "That may simply be how Bo is." in why(timeline(*HABIT), "Bo")
    narrow = why(timeline(*HABIT, clue("Ann", 12)), "Bo")
    assert (narrow.count("lead rests on"), "rests on one entry" in narrow) == (1, True)


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_question_has_no_moles_candidates_or_episodes(molehill, write, question):
    path = write(QUESTIONS[question], "q.toml")
    commands = [["odds"], ["odds", "--money"], ["why"], ["why", "Ann"], ["why", "Bo", "--against", "Bo"]]
    commands += [["why", "Ann", "--against", "Bo"], ["why", "Nobody"], ["review"], ["learn"], ["check"]]
    commands += [["export", "--format", name] for name in ("csv", "md", "svg", "text")]
    commands += [["compare"], ["points"], *(["chart", "--kind", kind] for kind in CHARTS)]
    said = [text for command, *words in commands for text in molehill(command, path, *words)[1:]]
    said += [
        molehill(command, path, write(QUESTIONS[question], "r.toml"))[1] for command in ("review", "learn")
    ]
    said += [words_of(section.page(76)) for section in insight.sections(replay(load(path)), "Ann")]
    everything = "\n".join(said).replace(str(path.parent), "")
    assert not re.findall(
        r".*(?:mole(?!hill)|candidate|episode|innocent|\bep\b).*", everything, re.IGNORECASE
    )


@pytest.mark.parametrize("width", [40, 76, 150])
def test_pages_fit_their_width_and_point_at_their_entries(width):
    season = load(EXAMPLE)
    sections = insight.sections(chance_of(replay(season.until(5))), "Bram")
    sections += review_views.sections(review([season]), 19, False)
    assert len({section.id for section in sections}) == len(sections) == 10
    for section in sections:
        page = section.page(width)
        assert 0 < max(row.cell_len for row in page.lines) <= width
        for row, place in page.targets.items() if section.id != "beliefs" and width > 40 else ():
            assert describe(season.log[place], season).plain[:8] in page.lines[row].plain


def test_a_pooled_review_points_at_no_entries():
    sections = review_views.sections(review([load(EXAMPLE)] * 2), 19, False)
    assert not any(section.page(76).targets for section in sections)


def test_the_review_ranks_you_polls_and_friends_files(molehill, as_json, write):
    write(toml(clue("Bo", 100)), "sam.toml")
    write(toml(clue("Ann", 100)), "kim.toml")
    log = [clue("Bo", 2), entry("poll", source="forum", shares={"Bo": 0.5}), entry("reveal", who="Bo")]
    path = write(toml(*log, friends=["sam.toml", "kim.toml", "gone.toml"]))
    status, output, errors = molehill("review", path)
    ranking = re.findall(r"^(\d)  (\D+?)  ", output.partition("Who did best")[2], re.MULTILINE)
    assert ranking == [("1", "sam"), ("2", "forum"), ("3", "you"), ("4", "an even guess"), ("5", "kim")]
    assert (status, "gone: the file is missing" in output + errors) == (0, True)
    assert set(as_json("review", path)["rivals"]) == {"sam", "kim", "forum"}


def test_very_many_tags_share_a_row_and_still_add_up():
    line = timeline(*(clue("Bo", 2 if at < 30 else 1.1, tag=f"t{at}") for at in range(32)))
    assert "2 other tags 2 entries ×1.21" in why(line, "Bo")


def test_the_surprises_agree_with_why_about_an_answer_whose_giver_left():
    line = chance_of(replay(load(EXAMPLE).until(5)))
    page = why_tab(line, "Bram", "surprises", 120)
    revised = 0
    for row, place in page.targets.items():
        name, before, after = re.search(r"(\w+) (\d+)% → (\d+)%", page.lines[row].plain).groups()
        pushes = [push for push in explain(line, name).contributions if push.place == place]
        if pushes and before != after:
            assert (sum(push.log_ratio for push in pushes) > 0) == (int(after) > int(before))
            revised += pushes[0].is_revised
    assert revised


@pytest.mark.parametrize(
    ("ratio", "drawn", "styles"),
    [
        (1 / 4, "  ■■│", ["good"]),
        (8, "    │■■■", ["bad"]),
        (0.97, "   ■│", ["good"]),
        (math.inf, "    │■■■■", ["bad"]),
    ],
)
def test_what_clears_goes_left_and_what_accuses_goes_right(ratio, drawn, styles):
    """A clue of 16 sets the scale."""
    second = entry("clue", who="Bo", if_mole=0.5, if_not=0) if ratio == math.inf else clue("Bo", ratio)
    page = why_tab(timeline(clue("Bo", 16), second), "Bo", width=56)
    bar = next(page.lines[row] for row, place in page.targets.items() if place == 1)
    assert bar.plain.rstrip().endswith(f" {drawn}")
    assert [span.style for span in bar.spans if "■" in bar.plain[span.start : span.end]] == styles


def test_clues_that_cancel_out_have_no_bar():
    page = why_tab(timeline(clue("Bo", 2, tag="odd"), clue("Bo", 0.5, tag="odd"), clue("Bo", 4)), "Bo")
    assert [row.plain.split()[-2:] for row in page.lines if row.plain.startswith("odd")] == [["×1", "│"]]
