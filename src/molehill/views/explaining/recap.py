"""What an episode changed, why, and what to watch for next."""

from collections.abc import Iterator

from molehill.analysis.explaining.why import Theme, main_cause
from molehill.analysis.points.next_out import next_out
from molehill.engine.timeline import Odds, Timeline, leaders_of
from molehill.language import N_, listed, tr, trn
from molehill.text import bold
from molehill.views.exports import chat_safe, heading, leavers_of
from molehill.views.odds.table import changes, playing_by_odds
from molehill.views.page import Page
from molehill.views.words import change_words, percent, percent_of

_CAUSES: dict[Theme, str] = {
    "leavers": N_("by whom the leavers pointed at"),
    "players": N_("by the others' answers and suspicions"),
    "tests": N_("by surviving the test"),
    "money": N_("by the money"),
    "attempts": N_("by the attempts"),
    "clues": N_("by your clues"),
    "twists": N_("as there are fewer left"),
}


def recap(timeline: Timeline) -> Iterator[str]:
    """The episode on view in a few sentences, the most telling first. None names a revealed mole."""
    before = timeline.by_episode[max(0, timeline.episode - 1)]
    if leavers := leavers_of(timeline):
        yield tr("Out: {names}", names=listed(leavers)) + "."
    yield _who_gained(timeline, before)
    if len(favourites := leaders_of(before)) == 1:
        yield _how_the_favourite_did(timeline, favourites[0], before)
    if not timeline.now.game.revealed and len(timeline.now.game.playing) > 1:
        yield from _what_to_watch(timeline)


def recap_page(timeline: Timeline, width: int) -> Page:
    page = Page(width)
    page.paragraph(bold(heading(timeline)))
    for sentence in recap(timeline):
        page.gap()
        page.paragraph(sentence)
    return page


def recap_text(timeline: Timeline) -> str:
    """The recap for a chat."""
    return "".join(f"{chat_safe(each)}\n" for each in (heading(timeline), *recap(timeline)))


def _who_gained(timeline: Timeline, before: Odds) -> str:
    playing, moves = timeline.now.game.playing, changes(timeline)
    gainers = leaders_of({name: round(moves[name], 9) for name in playing})
    name = gainers[0]
    if not change_words(moves[name]):
        return tr("The chances hardly moved.")
    if len(gainers) == len(playing) > 1:
        return tr("Everyone who is still in gained alike.")
    if len(gainers) > 1:
        return tr("{names} gained most.", names=listed(gainers))
    values = {"name": name, "was": percent(before[name]), "now": percent_of(timeline, name)}
    if cause := main_cause(timeline, name):
        return tr("{name} gained most, from {was} to {now}, {cause}.", **values, cause=tr(_CAUSES[cause]))
    return tr("{name} gained most, from {was} to {now}.", **values)


def _how_the_favourite_did(timeline: Timeline, name: str, before: Odds) -> str:
    values = {"name": name, "was": percent(before[name]), "now": percent_of(timeline, name)}
    if name in timeline.now.game.left:
        return tr("Your favourite, {name}, is out from {was}.", **values)
    if name in timeline.leaders:
        return tr("Your favourite, {name}, stays on top with {now}.", **values)
    return tr("Your favourite, {name}, went from {was} to {now} and lost the lead.", **values)


def _what_to_watch(timeline: Timeline) -> Iterator[str]:
    """The top two, if they stand clear of the third, and the few who are likeliest to go home."""
    odds, ranked = timeline.odds, playing_by_odds(timeline)
    first, second, *others = ranked
    if not others or odds[second] - odds[others[0]] > 1e-9:
        pair = {"one": first, "other": second, "both": percent(odds[first] + odds[second])}
        yield tr("Next, whatever tells {one} from {other} says most: together they have {both}.", **pair)
    risks = {name: round(risk, 2) for name, risk in next_out(timeline).items()}
    if len(at_risk := leaders_of(risks)) < min(4, len(ranked)) and any(risks.values()):
        yield trn(
            "{names} is likeliest to go home, so log whom they point at: a leaver is mostly wrong.",
            "{names} are likeliest to go home, so log whom they point at: a leaver is mostly wrong.",
            len(at_risk),
            names=listed(at_risk),
        )
