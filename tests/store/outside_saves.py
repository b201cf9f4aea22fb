"""What the tests of outside saves share. They go by what a key says, and what the file holds after it."""

import pytest
from faces import MolehillError, SeasonFile, edits
from made_up import block, clue

from molehill import load


def add(file, *notes, who="Bo"):
    for note in notes:
        file.apply(note, lambda now, note=note: edits.add(now, [clue(who, 2, note=note)]))


def notes(path):
    return [each.note for each in load(path).log]


def save_outside(file, text, *added):
    file.path.write_bytes("\n".join([text, *(block(raw) for raw in added)]).encode())
    file.refresh()


def nothing_to_put_back(file):
    """In an app that starts now, `u` has nothing to do."""
    before = file.path.read_bytes()
    with pytest.raises(MolehillError, match="Nothing to undo"):
        SeasonFile(file.path).undo()
    return file.path.read_bytes() == before and not file.damage


def is_kept(file, text):
    return any(text.encode() in each.path.read_bytes() for each in file.versions.newest_first())
