"""Types a recorded season into the real app, and counts the keys: keys_per_episode.py SEASON.toml

It types the shortest start of each name and task, and checks that the app ends on the season's own odds.
"""

import asyncio
import os
import sys
import tempfile
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from driving import ENTER, ESCAPE, RIGHT, TAB, UP, watching
from made_up import toml

from molehill import load, replay
from molehill.season.names import bare

# A task's name is the viewer's own choice, so it counts as a short word.
TASK_LETTERS = 6
REPEATING = ("answer", "suspicion", "money")


def starts(names, cast):
    def start(name):
        typed = bare(name)
        lengths = range(1, len(typed) + 1)
        return next(
            (typed[:n] for n in lengths if [bare(each)[:n] for each in cast].count(typed[:n]) == 1), typed
        )

    return " ".join(map(start, names))


def in_fields(*fields):
    """Tab goes no further than the last field that has anything."""
    last = max(at for at, field in enumerate(fields) if field)
    return [key for at, field in enumerate(fields[: last + 1]) for key in ([TAB] * bool(at) + [field])]


def keys_in_the_form(entry, game, cast, given_in):
    def names(people):
        return starts(people, cast)

    if entry.kind in ("answer", "suspicion"):
        is_as_before = entry.kind == "suspicion" or entry.happened_in == (given_in or entry.episode)
        when = "" if is_as_before else str(entry.happened_in)
        return in_fields(f"{names([entry.by])} {names(entry.who) or 'none'}", "", when)
    if entry.kind == "money":
        is_rest = entry.who and len(entry.helpers) > 2 and {*entry.who, *entry.helpers} == set(game.playing)
        helpers = "rest" if is_rest else names(entry.helpers)
        if entry.who:
            return in_fields(f"{names(entry.who)} {entry.amount}", "", helpers)
        return in_fields(f"all {entry.amount}", "", helpers)
    if entry.kind == "test":
        jokers = " ".join(names([name]) + f" {count}" * (count > 1) for name, count in entry.jokers.items())
        fields = (names(entry.out), names(entry.exempt), jokers, names(entry.unseen))
        return [UP] * (not entry.out and not entry.unseen) + (in_fields(*fields) if any(fields) else [])
    return [names(entry.who)]


OPENING = {
    "answer": "aa",
    "suspicion": "as",
    "money": "am",
    "test": "t",
    "exit": "ax",
    "return": "ac",
    "reveal": "ar",
}


def count(keys):
    return sum(1 if key.startswith("<") else len(key) for key in keys)


async def play(source, path):
    season = load(source)
    path.write_text(toml(candidates=season.candidates), "utf-8")
    by_kind, entries, open_form, task, tasks = Counter(), Counter(), None, "", {}

    async def press(kind, *keys):
        by_kind[kind] += count(keys)
        await viewer.press(*keys)

    async with watching(path) as viewer:
        for step in replay(season).steps:
            entry = step.entry
            changes_task = entry.task and entry.task != task
            if open_form and (
                open_form != entry.kind or changes_task or entry.episode != viewer.app.session.episode
            ):
                await press(open_form, ESCAPE)
                open_form = None
            while viewer.app.session.episode < entry.episode:
                await press("next episode", RIGHT)
                task = ""
            if changes_task:
                task = entry.task
                entries["task"] += 1
                await press("task", "k", tasks.setdefault(task, f"{len(tasks):0{TASK_LETTERS}}"), ENTER)
            keys = keys_in_the_form(entry, step.before, season.candidates, viewer.app.session.given_in)
            await press(entry.kind, *([] if open_form else [OPENING[entry.kind]]), *keys, ENTER)
            if "Type y or n" in viewer.said:
                await press(entry.kind, "y" if entry.settles else "n", ENTER)
            if "had its test already" in viewer.said:
                await press(entry.kind, UP, ENTER)
            entries[entry.kind] += 1
            assert len(viewer.app.session.season.log) == entries.total() - entries["task"], viewer.screen
            open_form = entry.kind if entry.kind in REPEATING else None
    typed, recorded = replay(load(path)).by_episode, replay(season).by_episode
    assert all(
        abs(ours[name] - theirs[name]) < 1e-9
        for ours, theirs in zip(typed, recorded, strict=True)
        for name in theirs
    )
    return by_kind, entries, season.last_episode


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["MOLEHILL_HOME"] = home
        by_kind, entries, episodes = asyncio.run(play(Path(sys.argv[1]), Path(home) / "typed.toml"))
    print("| what | times an episode | keys each |\n|---|--:|--:|")
    for kind, times in entries.most_common():
        print(f"| {kind} | {times / episodes:.1f} | {by_kind[kind] / times:.1f} |")
    print(f"\n{by_kind.total() / episodes:.0f} keys an episode, over {episodes} episodes.")
