"""One event logged twice: as a clue, and as an observed fact."""

from molehill.season.entries import Answer, Clue, Entry, Money, Test
from molehill.season.model import Season


def _about(entry: Entry) -> tuple[str, ...]:
    if isinstance(entry, Answer):
        return (entry.by, *entry.who) if len(entry.who) == 1 else (entry.by,)
    if isinstance(entry, Money):
        return entry.who or entry.helpers
    if isinstance(entry, Test):
        return tuple(entry.jokers)
    return entry.named() if isinstance(entry, Clue) or entry.role == "fact" else ()


def possible_twin(season: Season, entry: Entry) -> tuple[str, Entry] | None:
    """A person in `entry`, and the entry of that episode that may be about the same event."""
    names = _about(entry)
    for _, other in reversed(season.entries if names else []):
        if (
            other.episode == entry.episode
            and not other.off
            and (other.kind == "clue") != (entry.kind == "clue")
        ):
            for name in _about(other):
                if name in names:
                    return name, other
    return None
