"""One event logged twice: as a clue, and as an observed fact."""

from molehill.season.entries import Clue, Entry, Test
from molehill.season.model import Season


def _about(entry: Entry) -> set[str]:
    if isinstance(entry, Test):
        return set(entry.jokers)
    return set(entry.named()) if isinstance(entry, Clue) or entry.role == "fact" else set()


def possible_twin(season: Season, entry: Entry) -> Entry | None:
    """The entry of the same episode that is likeliest to be about the same event, if any is."""
    names, is_clue = _about(entry), entry.kind == "clue"
    others = (other for _, other in reversed(season.entries) if other.episode == entry.episode)
    twins = (
        other
        for other in others
        if (other.kind == "clue") != is_clue and not other.off and names & _about(other)
    )
    return min(twins, key=lambda other: (other.kind == "answer", len(_about(other))), default=None)
