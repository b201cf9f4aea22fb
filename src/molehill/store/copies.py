"""Telling which season files are copies of another, as sync tools and file managers make them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from molehill.season.model import Season
from molehill.season.names import bare

# Dropbox, Nextcloud, Syncthing and Google Drive say so in the name, as does Molehill.
_CONFLICT = re.compile(r"\([^()]*[ck]onfli[ckt].*|[\W_]+(?:sync-)?(?:[ck]onfli[ckt]|conf\(|clash\b).*")
# Google Drive adds a number in brackets, and file managers a word.
_MAYBE_A_COPY = re.compile(r"^(?:copy of|kopie van) |\s*\(\d+\)$|[\W_]+(?:copy|kopie)\b.*")
# OneDrive adds the computer's name.
_COMPUTER = re.compile(r"-(?:desktop|laptop|macbook|imac)\b.*")


def originals_of(seasons: Mapping[Path, Season]) -> dict[Path, Path]:
    """For each copy, the file that counts: finished, and with the plainest name."""
    counted: list[Path] = []
    originals = {}
    for path in sorted(seasons, key=lambda path: (not seasons[path].reveal, len(path.stem))):
        copied = (other for other in counted if _are_copies(path, seasons[path], other, seasons[other]))
        if original := next(copied, None):
            originals[path] = original
        else:
            counted.append(path)
    return originals


def original_by_name(path: Path, others: Iterable[Path]) -> Path | None:
    """The file that `path` is a copy of, going by its name alone, for when it cannot be read."""
    plainer = (other for other in others if len(other.stem) < len(path.stem))
    return next((other for other in plainer if _original_name(other) == _original_name(path)), None)


def _are_copies(path: Path, season: Season, other_path: Path, other: Season) -> bool:
    """Whether two files hold one season, going by their casts, their names and their entries.

    A name may grow by anything, as with iCloud's "season 2". Then only the entries can tell.
    """
    casts = set(season.candidates), set(other.candidates)
    if 2 * len(casts[0] & casts[1]) <= max(map(len, casts)):
        return False
    with suppress(OSError):
        if path.samefile(other_path):
            return True
    shorter, longer = sorted((_original_name(path), _original_name(other_path)), key=len)
    if longer[: len(shorter)] != shorter:
        return False
    is_marked = any(_CONFLICT.search(bare(each.stem)) for each in (path, other_path))
    return (is_marked and shorter == longer) or _share_most_entries(season, other)


def _original_name(path: Path) -> list[str]:
    """The words of the name that the file had before it was copied."""
    name = bare(path.stem)
    for addition in (_CONFLICT, _MAYBE_A_COPY, _COMPUTER):
        name = addition.sub("", name)
    return re.findall(r"\w+", name)


def _share_most_entries(season: Season, other: Season) -> bool:
    """Whether two seasons are as alike as copies, which differ only in what was logged after they parted."""
    if season.reveal and other.reveal and season.reveal.named() != other.reveal.named():
        return False
    entries, other_entries = (Counter(map(repr, each.log)) for each in (season, other))
    return 3 * (entries & other_entries).total() >= 2 * min(entries.total(), other_entries.total())
