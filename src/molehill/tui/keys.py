"""Every key of the app. Help, the palette, the menus, the key bar and the config file all work from these."""

import re
from collections.abc import Iterable, Mapping

from textual.binding import Binding
from textual.keys import Keys as KnownKeys
from textual.keys import format_key, key_to_character

from molehill.errors import MolehillError
from molehill.season.names import suggestion
from molehill.season.values import quoted
from molehill.store.places import config_file


def key(name: str, keys: str, action: str, label: str, help: str, bar: bool = False) -> Binding:
    # Priority bindings run in the order of their keys, before the next key is looked at.
    return Binding(keys, action, label, show=bar, priority=True, id=name, tooltip=help)


def _entry(name: str, keys: str, label: str, help: str, bar: bool = False) -> Binding:
    return key(name, keys, f"enter('{name}')", label, help, bar)


EVERYWHERE = [
    key("help", "question_mark", "app.help", "help", "Show the keys"),
    key("quit", "q", "app.quit", "quit", "Leave Molehill"),
]

SEASON = [
    _entry("suspicious", "s", "suspicious", "Log a clue against someone", bar=True),
    _entry("clears", "c", "clears", "Log a clue in someone's favour", bar=True),
    _entry("split", "g", "groups", "Log a split into groups", bar=True),
    _entry("test", "t", "test", "Log a test's result", bar=True),
    _entry("note", "n", "note", "Log something to weigh later"),
    key("more", "a", "more", "more", "Log any other kind of entry", bar=True),
    key("undo", "u", "undo", "undo", "Take back the last change", bar=True),
    key("redo", "U", "redo", "redo", "Make the change again"),
    key("earlier_episode", "left", "episode(-1)", "previous episode", "View the episode before"),
    key(
        "later_episode",
        "right",
        "episode(1)",
        "next episode",
        "View the next episode, which new entries then join",
    ),
    key(
        "why",
        "w",
        "insight('Why')",
        "why",
        "See what puts the highlighted candidate where they are",
        bar=True,
    ),
    key("chart", "v", "next_chart", "next chart", "By episode, by entry, bars, cautious odds, polls"),
    key("editor", "E", "editor", "editor", "Open the file in $VISUAL or $EDITOR"),
    key("menu", "x", "tools", "menu", "Review, learn, the cast, export and more", bar=True),
    key("pane", "tab,shift+tab", "switch_pane", "other pane", "Move between the candidates and the log"),
]

MOVING = [
    key("up", "up", "move(-1)", "up", "Move up"),
    key("down", "down", "move(1)", "down", "Move down"),
    key("page_up", "pageup", "page(-1)", "page up", "Move up a page"),
    key("page_down", "pagedown", "page(1)", "page down", "Move down a page"),
    key("top", "home", "page(-100000)", "top", "Move to the top"),
    key("bottom", "end", "page(100000)", "bottom", "Move to the bottom"),
]

CANDIDATES = [
    key("mark", "space", "mark", "mark", "Mark a candidate: a form with no name typed takes the marked")
]

LOG = [
    key("edit", "e,enter", "screen.edit", "edit", "Edit the highlighted entry", bar=True),
    key(
        "mute", "m", "screen.mute", "mute", "Keep the entry without counting it, or count it again", bar=True
    ),
    key("delete", "d,delete", "screen.delete", "delete", "Delete the highlighted entry", bar=True),
    key(
        "move_earlier",
        "minus,shift+down",
        "screen.reorder(False)",
        "earlier",
        "Move it earlier in its episode",
        bar=True,
    ),
    key(
        "move_later",
        "plus,shift+up",
        "screen.reorder(True)",
        "later",
        "Move it later in its episode",
        bar=True,
    ),
    key("move_episode", "o", "screen.move_episode", "other episode", "Move it to another episode", bar=True),
]

MORE = [
    _entry("answer", "a", "answer", "Log test answers that were shown"),
    _entry("money", "m", "money", "Log money won or lost"),
    _entry("attempts", "f", "failed or passed", "Log who failed and who passed at something"),
    _entry("observation", "o", "observation", "Log a likelihood for each candidate"),
    _entry("poll", "p", "poll", "Log the forum's or a friend's view"),
    _entry("gut", "g", "gut pick", "Log your own pick, with the odds hidden"),
    _entry("belief", "b", "belief", "Log a bet, to check against your other bets"),
    _entry("exit", "x", "exit, no test", "Log that someone left without a test"),
    _entry("return", "c", "comeback", "Log that someone who left is back"),
    _entry("join", "j", "joins", "Log a newcomer"),
    _entry("new-mole", "w", "new mole", "Log that the mole was replaced"),
    _entry("reveal", "r", "reveal", "Log who the mole was"),
]

TOOLS = [
    key(
        "ranges",
        "n",
        "insight('If my numbers are off')",
        "numbers off?",
        "See the odds if your ratios are off by two",
    ),
    key("surprises", "s", "insight('Surprises')", "surprises", "See what your odds expected least"),
    key(
        "beliefs",
        "b",
        "insight('Beliefs')",
        "check beliefs",
        "See whether your beliefs contradict each other",
    ),
    key("review", "r", "review", "review", "Score the season, after the reveal"),
    key("learn", "l", "learn", "learn", "Learn from finished seasons how far to trust each tag"),
    key("rates", "h", "rates", "hit rates", "Rank attempts, answers or any table of hits and trials"),
    key(
        "sort",
        "o",
        "flip('sorted_by_odds')",
        "order by odds",
        "Sort the candidates by their odds, or as listed",
    ),
    key("purses", "m", "flip('shows_money')", "money", "Show or hide the money that each won and lost"),
    key(
        "hide", "i", "flip('hides_odds')", "hide the odds", "Log without seeing the odds, or show them again"
    ),
    key("settings", "c", "settings", "cast, settings", "Change the cast, the title, the priors or the trust"),
    key("export", "e", "export", "export", "Write the odds as CSV, Markdown or SVG"),
    key("problems", "p", "problems", "problems", "List the file's problems and likely slips"),
    key("versions", "v", "versions", "versions", "Restore an earlier version of this season"),
    key("save_as", "w", "save_as", "save elsewhere", "Go on in another file"),
    key("seasons", "a", "app.leave('app.picker')", "another season", "Open or start another season"),
]

SETTINGS = [
    key("rename", "r", "change('rename')", "rename someone", "Rename a candidate everywhere"),
    key("add_candidate", "a", "change('add')", "add someone", "Add a candidate who was there from the start"),
    key(
        "remove_candidate",
        "d",
        "change('remove')",
        "remove someone",
        "Remove a candidate whom no entry names",
    ),
    key("title", "t", "change('title')", "title", "Change the season's title"),
    key("priors", "p", "change('priors')", "priors", "Set the odds before the first episode"),
    key("trust", "u", "change('trust')", "trust", "Set how much each tag counts"),
]

EXPORTS = [
    key("export_csv", "c", "export_as('csv')", "export CSV", "Write the odds by episode, for a spreadsheet"),
    key(
        "export_markdown", "m", "export_as('md')", "export Markdown", "Write a summary, for a forum or a chat"
    ),
    key("export_svg", "s", "export_as('svg')", "export SVG", "Write the chart as a picture"),
]

PICKER = [
    key("open", "enter", "choose", "open", "Open the highlighted season", bar=True),
    key("new_season", "n", "new", "new season", "Start a season with your own cast", bar=True),
    key("open_file", "o", "open_file", "other file", "Open a season file by its path", bar=True),
    key("picker_rates", "h", "rates", "hit rates", "Rank a table of hits and trials", bar=True),
]

REPORT = [
    key("back", "escape", "back", "back", "Go back", bar=True),
    key("previous_tab", "left", "tab(-1)", "previous tab", "Show the tab before"),
    key("next_tab", "right", "tab(1)", "next tab", "Show the next tab", bar=True),
]

JUMPING = [
    key("jump", "enter", "jump", "to log", "Find the highlighted entry in the log", bar=True),
    key("jump_edit", "e", "jump('edit')", "edit", "Edit the highlighted entry", bar=True),
    key("jump_mute", "m", "mute", "mute", "Mute the highlighted entry, and see the difference", bar=True),
    key("jump_undo", "u", "undo", "undo", "Take back the last change"),
]

WHY = [
    key("next_candidate", "tab", "candidate(1)", "who", "Explain the next candidate", bar=True),
    key(
        "previous_candidate",
        "shift+tab",
        "candidate(-1)",
        "previous candidate",
        "Explain the candidate before",
    ),
    key("rival", "r", "rival", "rival", "Compare with the next rival", bar=True),
]

REVIEW = [
    key(
        "all_seasons",
        "a",
        "all_seasons",
        "all seasons",
        "Pool all your finished seasons, or only this one",
        bar=True,
    ),
    key("review_learn", "l", "learn", "learn", "Learn how far to trust each tag", bar=True),
]

LEARN = [key("write_trust", "w", "write", "write to a season", "Put this trust in a season's file", bar=True)]

VERSIONS = [key("restore", "enter", "restore", "restore", "Put the highlighted version back", bar=True)]

PROBLEMS = [
    key("mend", "E", "editor", "edit the file", "Open the file in $VISUAL or $EDITOR", bar=True),
    key("problem_versions", "v", "versions", "earlier versions", "Restore an earlier version", bar=True),
]

RATES = [
    key("search", "slash,s", "search", "search", "Show only the names that hold some text", bar=True),
    key(
        "compare",
        "c,space",
        "compare",
        "compare",
        "Pick two players, for the chance that one is better",
        bar=True,
    ),
    key(
        "rates_options",
        "o",
        "options",
        "options",
        "Choose the file, the model and whom to show",
        bar=True,
    ),
    key(
        "other_count",
        "a",
        "other_count",
        "answers",
        "Switch between a season's attempts and answers",
        bar=True,
    ),
    key("rates_export", "e", "export", "CSV", "Write the table as CSV", bar=True),
]

# The keys of each list of lists are live at once, so no two of them may be the same.
_TOGETHER = [
    [EVERYWHERE, SEASON, MOVING, CANDIDATES, LOG],
    [MORE],
    [TOOLS],
    [SETTINGS],
    [EXPORTS],
    [EVERYWHERE, MOVING, PICKER],
    *(
        [EVERYWHERE, MOVING, REPORT, *extra]
        for extra in ([JUMPING, WHY], [JUMPING, REVIEW], [LEARN], [VERSIONS], [PROBLEMS], [RATES])
    ),
]
ALL = {str(binding.id): binding for lists in _TOGETHER for bindings in lists for binding in bindings}


def _pressed(written: str) -> str:
    """One spelling for a key, whether it is written as "?" or as "question_mark"."""
    character = key_to_character(written) if len(written) > 1 else written
    return character if character and character.isprintable() and character != " " else written


class Keys:
    """The keys as the user has them. Raises MolehillError for a config that cannot work."""

    def __init__(self, remapped: Mapping[str, str]) -> None:
        self.remapped = {name: keys.replace(" ", "") for name, keys in remapped.items()}
        where = f"{config_file()}: under [keys],"
        for name in remapped:
            if name not in ALL:
                raise MolehillError(f"{where} {quoted(name)} is not an action. {suggestion(name, list(ALL))}")
            for each in self.of(name):
                if not _is_key(each):
                    raise MolehillError(
                        f'{where} {quoted(each)} is not a key. Write it as "k", "K", "f2" or "ctrl+k".'
                    )
        for lists in _TOGETHER if remapped else ():
            owners = {"ctrl+p": "the palette"}
            for name in (str(binding.id) for bindings in lists for binding in bindings):
                for each in self.of(name):
                    if owners.setdefault(each, name) != name:
                        raise MolehillError(
                            f"{where} {owners[each]} and {name} are both on {each}. Move one."
                        )

    def of(self, name: str) -> list[str]:
        return [_pressed(each) for each in self.remapped.get(name, ALL[name].key).split(",")]

    def shown(self, name: str) -> str:
        return shown_key(self.of(name)[0])

    def is_taken(self, pressed: str, bindings: Iterable[Binding]) -> bool:
        return any(pressed in self.of(str(binding.id)) for binding in bindings)


def _is_key(written: str) -> bool:
    last = re.sub(r"^(?:(?:ctrl|shift|alt)\+)+", "", written)
    return len(_pressed(last)) == 1 or last in {known.value for known in KnownKeys}


def shown_key(pressed: str) -> str:
    names = {"enter": "Enter", "escape": "Esc", "tab": "Tab", "space": "Space", "delete": "Del"}
    if len(pressed) == 1:
        return pressed
    return "+".join(names.get(part) or format_key(part) for part in pressed.split("+"))
