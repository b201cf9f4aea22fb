"""What became of typed or pasted lines, in words."""

from collections.abc import Iterator, Mapping

from rich.text import Text

from molehill.language import N_, listed, tr, trn
from molehill.lines.reading import without_chat_stamp
from molehill.lines.scene import Meaning
from molehill.lines.writing import Writer
from molehill.season.entries import Entry, Stake, Test
from molehill.season.model import Season
from molehill.store.lines.draft import LineOutcome
from molehill.text import dim, line, styled
from molehill.views.entries import gist
from molehill.views.points.stakes import for_which_test
from molehill.views.words import money

_KIND_LABELS = {
    "clue": N_("Clue"),
    "suspicion": N_("Suspicion"),
    "answer": N_("Test answer"),
    "money": N_("Money"),
    "prize": N_("Prize"),
    "attempts": N_("Attempts"),
    "test": N_("Test"),
}


def outcome_words(outcome: LineOutcome, season: Season) -> Text:
    """What a line added or changed, with any warnings, or else why it was refused."""
    if outcome.error:
        return styled(f"{without_chat_stamp(outcome.line)}: {outcome.error}", "bad")
    parts = [
        *(styled(words, "accent") for words in heading_words(outcome.meaning, season)),
        *(labelled_gist(entry, season) for entry in outcome.entries),
    ]
    if outcome.spot and isinstance(stake := outcome.entries[0], Stake):
        parts[-1] = line(parts[-1], "  ", dim(for_which_test(outcome.spot, outcome.spot.staking(stake.by))))
    if outcome.skipped:
        repeated = without_chat_stamp(outcome.line)
        if outcome.entries:
            repeated = "; ".join(gist(repeat.entry, season) for repeat in outcome.skipped)
        parts.append(dim(tr("Logged already: {line}", line=repeated)))
    warnings = (styled(f"  {warning}", "warn") for warning in _warnings(outcome, season) if warning)
    return line(dim("; ").join(parts), *warnings)


def heading_words(meaning: Meaning, season: Season) -> Iterator[str]:
    """What a line does other than add entries."""
    if meaning.episode is not None:
        yield Writer(season).episode(meaning.episode)
    if meaning.task is not None:
        yield tr("Task: {task}", task=meaning.task) if meaning.task else tr("No task")
    for name, members in meaning.sets.items():
        yield tr("The set “{set}”: {names}", set=name, names=listed(members) or tr("nobody"))


def labelled_gist(entry: Entry, season: Season) -> Text:
    """An entry's gist, after the label of its kind if it has one."""
    return line(dim(f"{kind_label(entry)}: ") if kind_label(entry) else "", gist(entry, season))


def kind_label(entry: Entry) -> str:
    """The name of an entry's kind. It is empty where the gist says the kind already."""
    return tr(_KIND_LABELS[entry.kind]) if entry.kind in _KIND_LABELS else ""


def leaver_warnings(entry: Entry, left: Mapping[str, int]) -> Iterator[str]:
    """A warning if an entry names people who had left by then."""
    if entry.role == "judgement" or isinstance(entry, Stake):
        since = entry.episode + 1
    else:
        # A fact is often shown after the test, so it may name whoever left in its own episode.
        since = entry.happened_in if entry.role == "fact" else 0
    if gone := [name for name in entry.named_outright() if left.get(name, since) < since]:
        yield trn("{names} has left already.", "{names} have left already.", len(gone), names=listed(gone))


def about_currency(meaning: Meaning, season: Season) -> str:
    """How a line's amounts are read, if one was typed in another currency than the season's."""
    if all(sign in season.currency for sign in meaning.currencies):
        return ""
    amounts = [money(abs(raw["amount"]), season.currency) for raw in meaning.entries if "amount" in raw]
    if not amounts:
        return ""
    return tr("A season has one currency, so this is read as {amounts}.", amounts=listed(amounts))


def _warnings(outcome: LineOutcome, season: Season) -> Iterator[str]:
    if spot := outcome.spot:
        yield outcome.meaning.obstacle
        yield about_currency(outcome.meaning, season)
        for entry in outcome.entries:
            yield from leaver_warnings(entry, spot.scene.whereabouts.left)
            if isinstance(entry, Test) and not entry.settles and spot.season.has_ended(entry.episode):
                yield tr("Episode {episode} had its test already.", episode=entry.episode)
