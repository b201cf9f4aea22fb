import math
import unicodedata

import pytest
from faces import Roster, split_cast
from made_up import clue, entry, season

from molehill import SeasonError
from molehill.season.typed import name_list


def read_chance(written):
    return season(entry("belief", who="Bo", chance=written)).log[0].chance


def read_ratio(written):
    return season(clue("Bo", written)).log[0].ratio


@pytest.mark.parametrize("written", [0.75, "75%", "0,75", " 75,0 % ", "3/4", "3:1", "¾", "75\xa0%", ".75"])
def test_ways_to_write_a_chance(written):
    assert read_chance(written) == 0.75


@pytest.mark.parametrize(
    "written", [75, "75", "40/60", math.nan, math.inf, True, "101%", -0.1, "1/0", "0:0", "", [], 10**400]
)
def test_what_is_not_a_chance(written):
    with pytest.raises(SeasonError, match="Write"):
        read_chance(written)


def test_a_point_in_a_fraction_is_for_thousands_only_after_a_whole_number():
    assert (read_chance("1/1.000"), read_chance("0.5/1.250")) == (0.001, 0.4)


@pytest.mark.parametrize("written", [1.5, "1,5", "3/2", "3:2", "×1.5"])
def test_ways_to_write_a_ratio(written):
    assert read_ratio(written) == 1.5


@pytest.mark.parametrize("written", ["1,500", -1, math.inf, math.nan, True, "3:0", "much"])
def test_what_is_not_a_ratio(written):
    with pytest.raises(SeasonError, match="Write"):
        read_ratio(written)


ROSTER = Roster(["Yvon", "Yvonne", "Maïté", "René", "Renè", "Jan Willem", "Willem"])


@pytest.mark.parametrize("written", [" MAÏTÉ ", "maite", unicodedata.normalize("NFD", "Maïté")])
def test_names_match_whatever_their_case_spaces_or_accents(written):
    assert ROSTER.find(written) == "Maïté"


@pytest.mark.parametrize(
    ("written", "words"), [("Yvonn", "Did you mean"), ("Rene", "René or Renè"), ("Yvon, René", "several")]
)
def test_a_file_matches_neither_by_prefix_nor_by_guess(written, words):
    with pytest.raises(ValueError, match=words):
        ROSTER.find(written)


def test_typed_names():
    assert name_list("yvon ma,jan w  wi", ROSTER) == ["Yvon", "Maïté", "Jan Willem", "Willem"]
    assert name_list("jan, w", ROSTER) == ["Jan Willem", "Willem"]
    assert name_list("yv", ROSTER, likely=["Yvonne"]) == ["Yvonne"]
    with pytest.raises(ValueError, match="Yvon or Yvonne"):
        name_list("yv", ROSTER)


@pytest.mark.parametrize(
    "pasted",
    [
        "Ann, Jan Willem,Bo,",
        "Ann\r\nJan Willem\n\nBo\n",
        "1. Ann\n2. Jan Willem\n3) Bo",
        "Ann\tJan Willem\tBo",
    ],
)
def test_a_pasted_cast(pasted):
    assert split_cast(pasted) == ["Ann", "Jan Willem", "Bo"]


def test_spaces_separate_a_cast_only_where_it_cannot_be_one_name():
    assert split_cast("Ann Bo Cy") == ["Ann", "Bo", "Cy"]
    assert split_cast("Jan van Dijk") == ["Jan van Dijk"]


def test_those_without_a_prior_share_what_is_left():
    odds = season(priors={"Ann": "50%", "Bo": "10%"}).starting_odds
    assert odds == pytest.approx({"Ann": 0.5, "Bo": 0.1, "Cy": 0.2, "Di": 0.2})
