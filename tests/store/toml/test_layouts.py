"""Changes keep what the user wrote, in any valid layout."""

import re
from collections import Counter
from difflib import ndiff
from random import Random

import pytest
import tomli
from faces import MolehillError, SeasonFile, edits
from made_up import clue, entry
from store.layouts import BARE, INLINE, LAYOUTS, TABLES, any_plan

from molehill import SeasonError, load


def comments_in(text):
    """A # inside a string starts none."""
    strings = r'''"""(?:\\.|[^\\])*?"{3,5}|'{3}.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*\''''
    return [found for found in re.findall(rf"{strings}|#[^\r\n]*", text, re.DOTALL) if found[0] == "#"]


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("layout", LAYOUTS)
def test_random_edits_lose_no_comment_and_undo_to_the_same_bytes(layout, seed, write):
    random, path = Random(seed), write(LAYOUTS[layout])
    file, history = SeasonFile(path), [path.read_bytes()]
    for _ in range(25):
        try:
            file.apply("", any_plan(random, file.snapshot))
        except MolehillError as refusal:
            assert "already the" in str(refusal) or "is named in" in str(refusal)
            continue
        history.append(path.read_bytes())
        text = history[-1].decode("utf-8-sig")
        assert Counter(comments_in(text)) == Counter(comments_in(LAYOUTS[layout]))
        assert tomli.loads(text) == file.snapshot.document.data
        assert load(path) == file.snapshot.season
        assert text.count("\r\n") == (text.count("\n") if "windows" in layout else 0)
        assert history[-1].startswith(b"\xef\xbb\xbf") == (layout == "windows")
    for earlier in reversed(history[:-1]):
        file.undo()
        assert path.read_bytes() == earlier
    while file.undone:
        file.redo()
    assert path.read_bytes() == history[-1]


def changed_lines(write, plan, text=TABLES):
    file = SeasonFile(write(text))
    file.apply("", plan)
    lines = ndiff(text.splitlines(), file.path.read_text("utf-8").splitlines())
    return [line for line in lines if line[0] in "+-"]


def test_an_edit_changes_only_its_line_and_keeps_every_spelling(write):
    def plan(now):
        old = now.season.log[0]
        raw = entry("clue", who="Bo", if_mole=0.75, if_not="40%", note=old.note)
        return edits.rewrite(now, edits.target_at(now, 0), [raw])

    assert changed_lines(write, plan) == ["- if_not  = 0.50", '+ if_not  = "40%"']


def test_a_rename_changes_names_and_no_other_text(write):
    text = 'candidates = ["Bo", "Al"]\n[trust]\nBo = 1\n'
    text += '[[log]]\nepisode = 1\nkind = "poll"\nsource = "Bo"\nvotes = { bo = 1 } # Bo\n'
    assert changed_lines(write, lambda now: edits.rename(now, "Bo", "Bö"), text)[1::2] == [
        '+ candidates = ["Bö", "Al"]',
        '+ votes = { "Bö" = 1 } # Bo',
    ]


def test_a_new_entry_reads_like_the_manual_and_goes_before_the_reveal_and_its_comment(write):
    file = SeasonFile(write(BARE + '\n\n# Sad\n[[log]]\nepisode = 1\nkind = "reveal"\nwho = "Di"\n'))
    file.apply("", lambda now: edits.add(now, [clue(["Ann", "Bo"], 2)]))
    added = '[[log]]\nepisode = 1\nkind = "clue"\nwho = ["Ann", "Bo"]\nratio = 2\n'
    assert file.path.read_text("utf-8").startswith(f"{BARE}\n\n{added}\n# Sad\n[[log]]")


@pytest.mark.parametrize("episode", [2, 3])
def test_an_entry_moved_in_an_inline_log_takes_its_comments_along(write, episode):
    file = SeasonFile(write(INLINE))
    file.apply("", lambda now: edits.move_to_episode(now, edits.target_at(now, 0), episode))
    moved = f'  {{ episode = {episode}, kind = "clue", who = "Bo", ratio = 2 }} # first\n]'
    assert f"] }}, # last\n  # above\n{moved}" in file.path.read_text("utf-8")
    file.apply("", lambda now: edits.move_to_episode(now, edits.target_at(now, 3), 0))
    text = file.path.read_text("utf-8")
    assert text.index("episode = 0") < text.index("# deep") < text.index("# last") < text.index("attempts")


def test_a_moved_entry_takes_its_comments_along(write):
    file = SeasonFile(write(TABLES))
    file.apply("", lambda now: edits.move_to_episode(now, edits.target_at(now, 0), 3))
    text = file.path.read_text("utf-8")
    assert (
        text.index("Episode 1")
        < text.index("attempts")
        < text.index("# above the clue\n[[log]]   # on the header")
    )


def test_a_change_that_later_entries_depend_on_is_refused(write):
    file = SeasonFile(write(BARE))
    file.apply("", lambda now: edits.add(now, [entry("exit", who="Bo"), entry("return", who="Bo")]))
    before = file.path.read_bytes()
    with pytest.raises(SeasonError, match=r"entry 2 \(return"):
        file.apply("", lambda now: edits.toggle_mute(now, edits.target_at(now, 0)))
    assert file.path.read_bytes() == before
