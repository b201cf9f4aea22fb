"""What an episode changed, why, and what to watch for next."""

from collections.abc import Iterator

from molehill.analysis.explaining.why import Theme, main_cause
from molehill.analysis.points.next_out import next_out
from molehill.engine.timeline import Timeline, leaders_of
from molehill.language import N_, listed, tr, trn
from molehill.text import bold
from molehill.views.exports import heading, inert
from molehill.views.odds.table import changes, playing_by_odds
from molehill.views.page import Page
from molehill.views.words import live_percent, percent, points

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
    """Sentences, the most telling first. None of them names a revealed mole."""
    game, moves = timeline.now.game, changes(timeline)
    before, now = timeline.by_episode[max(0, timeline.episode - 1)], timeline.odds
    if leavers := [name for name, episode in game.left.items() if episode == timeline.episode]:
        yield tr("Out: {names}", names=listed(leavers)) + "."
    gainer, *level = leaders_of({name: round(moves[name], 9) for name in game.playing})
    if not points(moves[gainer]):
        yield tr("The chances hardly moved.")
    elif len(level) + 1 == len(game.playing) > 1:
        yield tr("Everyone who is still in gained alike.")
    elif level:
        yield tr("{names} gained most.", names=listed([gainer, *level]))
    else:
        values = {"name": gainer, "was": percent(before[gainer]), "now": _now(timeline, gainer)}
        if cause := main_cause(timeline, gainer):
            yield tr("{name} gained most, from {was} to {now}, {cause}.", **values, cause=tr(_CAUSES[cause]))
        else:
            yield tr("{name} gained most, from {was} to {now}.", **values)
    if len(favourites := leaders_of(before)) == 1:
        values = {"name": (name := favourites[0]), "was": percent(before[name]), "now": _now(timeline, name)}
        if name in game.left:
            yield tr("Your favourite, {name}, is out from {was}.", **values)
        elif name in timeline.leaders:
            yield tr("Your favourite, {name}, stays on top with {now}.", **values)
        else:
            yield tr("Your favourite, {name}, went from {was} to {now} and lost the lead.", **values)
    if not game.revealed and len(ranked := playing_by_odds(timeline)) > 1:
        pair = {"one": ranked[0], "other": ranked[1], "both": percent(now[ranked[0]] + now[ranked[1]])}
        if all(now[ranked[1]] - now[third] > 1e-9 for third in ranked[2:3]):
            yield tr("Next, whatever tells {one} from {other} says most: together they have {both}.", **pair)
        risks = {name: round(risk, 2) for name, risk in next_out(timeline).items()}
        if 0 < len(at_risk := leaders_of(risks)) < min(4, len(ranked)) and any(risks.values()):
            yield trn(
                "{names} is likeliest to go home, so log whom they point at: a leaver is mostly wrong.",
                "{names} are likeliest to go home, so log whom they point at: a leaver is mostly wrong.",
                len(at_risk),
                names=listed(at_risk),
            )


def _now(timeline: Timeline, name: str) -> str:
    return live_percent(timeline.odds, name, timeline.now)


def recap_page(timeline: Timeline, width: int) -> Page:
    page = Page(width)
    page.paragraph(bold(heading(timeline)))
    for sentence in recap(timeline):
        page.gap()
        page.paragraph(sentence)
    return page


def recap_text(timeline: Timeline) -> str:
    """For a chat."""
    return "".join(f"{inert(each)}\n" for each in (heading(timeline), *recap(timeline)))
