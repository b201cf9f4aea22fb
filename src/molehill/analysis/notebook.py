"""What the log has about one candidate, and who suspects whom."""

from collections import Counter, defaultdict

from molehill.season.entries import Entry, Suspicion
from molehill.season.model import Season


def suspicions(season: Season) -> dict[str, Counter[str]]:
    """By speaker and then by suspect: in how many episodes they said so."""
    said = dict.fromkeys(
        (entry.by, suspect, entry.episode)
        for _, entry in season.entries
        if isinstance(entry, Suspicion) and not entry.off
        for suspect in entry.who
    )
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for speaker, suspect, _ in said:
        counts[speaker][suspect] += 1
    return {name: counts[name] for name in season.names if name in counts}


def entries_naming(season: Season, name: str) -> list[tuple[int, Entry]]:
    """Each with its place in the log."""
    return [(place, entry) for place, entry in season.entries if name in entry.named()]
