"""What an entry in a form would do to the odds, and what to beware of."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from molehill.engine.timeline import Timeline
from molehill.language import listed, tr
from molehill.stats.logs import IMPOSSIBLE
from molehill.text import bold, dim, line
from molehill.tui.editing import Trial
from molehill.views.lines import about_leavers
from molehill.views.words import live_percent

_CHANGES_SHOWN = 3
# Facts are weighed among those who played at the time, so their place makes only such slight differences.
_WORTH_SAYING = 0.005


def _percent(timeline: Timeline, name: str) -> str:
    return live_percent(timeline.odds, name, timeline.now)


def _by_distance(one: Timeline, other: Timeline, least: float) -> list[str]:
    gaps = {name: abs(odds - one.odds.get(name, 0)) for name, odds in other.odds.items()}
    return sorted((name for name in gaps if gaps[name] > least), key=lambda name: -round(gaps[name], 9))


def changes(now: Timeline, trial: Timeline, about: Sequence[str]) -> Text:
    """For those whom the entry is `about`, or else for those who move most."""
    if not (moved := _by_distance(now, trial, 1e-9)):
        return dim(tr("The chances stay as they are."))
    names = [name for name in moved if name in about]
    names = names or [
        name for name in moved[: _CHANGES_SHOWN * 3] if _percent(now, name) != _percent(trial, name)
    ]
    shown = (
        line(f"{name} {_percent(now, name)} → ", bold(_percent(trial, name)))
        for name in names[:_CHANGES_SHOWN]
    )
    return Text(", ").join(shown) or dim(tr("The chances hardly move."))


def warnings(now: Timeline, trial: Trial) -> Iterator[str]:
    before, after = now.face_value.now.logs, trial.timeline.face_value.now.logs
    if cleared := [name for name, value in after.items() if value == IMPOSSIBLE != before.get(name)]:
        yield tr("This rules out {names} for good: no later clue can bring them back.", names=listed(cleared))
    step = trial.steps[0]
    yield from about_leavers(step.entry, step.before.left)
    if waiting := step.entry.waiting_for:
        yield tr(
            "This waits, and counts once you fill {sets}.", sets=listed([f"“{name}”" for name in waiting])
        )
    if once := trial.timeline.counted_once(step):
        yield tr(
            "A clue and a fact about {names} are one event here: only the stronger counts. "
            "If they are not, give them different tasks.",
            names=listed(once),
        )


def if_earlier(trial: Timeline, earlier: Timeline, event: str, about: Sequence[str]) -> Iterator[str]:
    """`earlier` has the entry before the `event` that it follows in `trial`."""
    if names := _by_distance(trial, earlier, _WORTH_SAYING):
        name = next((name for name in names if name in about), names[0])
        yield tr(
            "This counts after “{event}”. Moved before that in the log, {name} would be {chance}.",
            event=event,
            name=name,
            chance=_percent(earlier, name),
        )
