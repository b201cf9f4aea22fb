import pytest
from places import SEASONS

from molehill.errors import BadValue
from molehill.rates import Browser, Options, Request

EXAMPLE = SEASONS / "hit-rates.csv"


def note(browser):
    return " ".join(each.plain for each in browser.note(200))


def test_two_picks_compare_and_the_same_pick_twice_calls_it_off():
    browser = Browser(Request(EXAMPLE))
    [jules], [kim] = browser.places("jul"), browser.places("KIM")
    browser.pick(jules)
    assert "Jules against whom?" in note(browser)
    browser.pick(kim)
    assert "Jules is truly better than Kim" in note(browser)
    browser.pick(kim)
    browser.pick(kim)
    assert note(browser).startswith("From hit-rates.csv.")


def test_answers_wait_for_the_reveal():
    request = Request(SEASONS / "lighthouse.toml")
    assert [each.records.counts for each in Browser(request, 5).rankings] == ["attempts"]
    browser = Browser(request)
    browser.turn()
    assert browser.ranking.records.counts == "answers"


def test_a_form_becomes_options():
    request = Request.typed(EXAMPLE, by="team", only="team=Boat; ", top=" 2", country="US")
    assert request.options == Options(by="team", only=("team=Boat",), top=2)
    assert len(Browser(request).csv().splitlines()) == 3
    for slip in ({"top": "0"}, {"bottom": "few"}, {"by": "team", "against": "age"}):
        with pytest.raises(BadValue):
            Request.typed(EXAMPLE, **slip)
