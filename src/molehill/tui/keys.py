"""Every action of the app. Help, the palette, the menus, the footer and the config file work from these."""

from collections.abc import Iterable, Mapping

from textual.binding import Binding

from molehill.language import N_
from molehill.season.entries import KINDS

# Bindings under their headings.
Groups = Mapping[str, list[Binding]]


def key(id: str, keys: str, action: str, label: str, help: str = "") -> Binding:
    """An action's binding. The config file knows it by `id`; its words are translated where they show."""
    return Binding(keys, action, label, priority=True, id=id, tooltip=help)


def _entry(id: str, keys: str, label: str, help: str) -> Binding:
    """A key that opens the form for an entry."""
    return key(id, keys, f"enter('{id}')", label, help)


def _setting(id: str, keys: str, label: str, help: str) -> Binding:
    """A key that opens the form for a setting."""
    return key(id, keys, f"change('{id}')", label, help)


def _tab(id: str, keys: str, screen: str, label: str, help: str) -> Binding:
    """A key that opens a report on one of its tabs."""
    return key(id, keys, f"show('{screen}', '{id}')", label, help)


def flat(groups: Groups) -> list[Binding]:
    return [binding for group in groups.values() for binding in group]


def ids(bindings: Iterable[Binding]) -> list[str]:
    return [str(binding.id) for binding in bindings]


# fmt: off
EVERYWHERE = [
    key("help", "question_mark", "app.help", N_("help"), N_("Show the keys")),
    key("quit", "q", "app.leave('app.exit')", N_("quit"), N_("Leave Molehill")),
]

SEASON = [
    _entry("suspicious", "s", N_("suspicious"), N_("Log a clue against someone")),
    _entry("clears", "c", N_("clears"), N_("Log a clue in someone's favour")),
    _entry("split", "g", N_("groups"), N_("Log a split into groups")),
    _entry("test", "t", N_("test"), N_("Log a test's result")),
    _entry("note", "n", N_("note"), N_("Log something to weigh later")),
    _entry("task", "k", N_("task"), N_("Name the task that the next entries belong to")),
    key("more", "a", "more", N_("more"), N_("Log any other kind of entry")),
    key("undo", "u", "undo", N_("undo"), N_("Take back the last change")),
    key("redo", "U,ctrl+y", "redo", N_("redo"), N_("Make the change again")),
    key("dismiss", "escape", "dismiss_notice", N_("dismiss"), N_("Put the notice on screen away")),
    key("earlier_episode", "left", "episode(-1)", N_("previous episode"),
        N_("View the episode before")),
    key("later_episode", "right", "episode(1)", N_("next episode"),
        N_("View the next episode, which new entries then join")),
    _tab("why", "w", "insight", N_("why"), N_("See what puts the highlighted name where it is")),
    key("face_value", "f", "face_value", N_("face value"),
        N_("Take your numbers exactly as you typed them, or go back to the chance")),
    key("find", "/,ctrl+f", "find", N_("search"), N_("Search the log by a name, a word or a kind")),
    key("chart", "v", "next_chart", N_("next chart"), N_("Show the next chart")),
    key("zoom", "z", "show('zoom')", N_("zoom"), N_("Give the chart the whole screen")),
    key("editor", "E", "editor", N_("editor"), N_("Open the file in $VISUAL or $EDITOR")),
    key("menu", "x", "tools", N_("menu"), N_("See everything else that Molehill can do")),
    key("pane", "tab,shift+tab", "switch_pane", N_("other pane"),
        N_("Move between the names and the log")),
]

MOVING = [
    key("up", "up", "move(-1)", N_("up"), N_("Move up")),
    key("down", "down", "move(1)", N_("down"), N_("Move down")),
    key("page_up", "pageup", "page(-1)", N_("page up"), N_("Move up a page")),
    key("page_down", "pagedown", "page(1)", N_("page down"), N_("Move down a page")),
    key("top", "home", "page(-100000)", N_("top"), N_("Move to the top")),
    key("bottom", "end", "page(100000)", N_("bottom"), N_("Move to the bottom")),
]

CANDIDATES = [
    key("line", "enter", "screen.line", N_("type what you see"),
        N_("Open the line, and log what you see in your own words")),
    key("mark", "space", "mark", N_("mark"),
        N_("Mark a name: a form with no name typed takes the marked")),
]

LOG = [
    key("edit", "e,enter", "screen.edit", N_("edit"), N_("Edit the highlighted entry")),
    key("mute", "m", "screen.mute", N_("mute"),
        N_("Keep the entry without counting it, or count it again")),
    key("delete", "d,delete", "screen.delete", N_("delete"), N_("Delete the highlighted entry")),
    key("move_earlier", "minus,shift+down", "screen.reorder(False)", N_("earlier"),
        N_("Move the entry one place earlier")),
    key("move_later", "plus,shift+up", "screen.reorder(True)", N_("later"),
        N_("Move the entry one place later")),
    key("move_episode", "o", "screen.move_episode", N_("other episode"),
        N_("Move it to another episode, alone or with all that follows it")),
]

MORE: Groups = {
    N_("Seen on screen"): [
        _entry("answer", "a", N_("test answer"), N_("Log test answers that were shown")),
        _entry("suspicion", "s", N_("suspicion"), N_("Log whom the candidates say that they suspect")),
        _entry("money", "m", N_("money"), N_("Log money won or lost")),
        _entry("egoism", "e", N_("prize from the pot"),
               N_("Log a joker or an exemption that was taken at the pot's cost")),
        _entry("prize", "z", N_("prize"), N_("Log jokers or an exemption that were won")),
        _entry("attempts", "f", N_("failed or passed"),
               N_("Log who failed and who passed at something")),
    ],
    N_("Views and bets"): [
        _entry("stake", "t", N_("stake points"), N_("Place your points, or log a friend's")),
        _entry("gut", "g", N_("gut pick"), N_("Log your own pick, with the chances hidden")),
        _entry("poll", "p", N_("poll"), N_("Log the forum's or a friend's view")),
        _entry("belief", "b", N_("belief"), N_("Log a bet, to check against your other bets")),
        _entry("observation", "o", N_("observation"),
               N_("Log something that is likelier for some than for others")),
    ],
    N_("Twists"): [
        _entry("exit", "x", N_("exit, no test"), N_("Log that someone left without a test")),
        _entry("return", "c", N_("comeback"), N_("Log that someone who left is back")),
        _entry("join", "j", N_("newcomer"), N_("Log a newcomer")),
        _entry("new-mole", "w", N_("new mole"), N_("Log that the mole was replaced")),
        _entry("reveal", "r", N_("reveal"), N_("Log who the mole was")),
    ],
}

TOOLS: Groups = {
    N_("Right now"): [
        _tab("recap", "j", "notebook", N_("recap"), N_("See what this episode changed, and why")),
        _tab("notebook", "d", "notebook", N_("notebook"),
             N_("See all about the highlighted name, and who suspects whom")),
        _tab("next_out", "g", "week", N_("who goes home?"),
             N_("See who is likeliest to get the next red screen")),
        key("sort", "o", "flip('sorted_by_odds')", N_("order by chance"),
            N_("Sort the names by their chance, or as listed")),
        key("purses", "m", "flip('shows_money')", N_("money each"),
            N_("Show or hide the money that each won and lost")),
        key("hide", "i", "flip('hides_odds')", N_("hide chances"),
            N_("Log without seeing the chances, or show them again")),
    ],
    N_("With friends"): [
        _tab("points", "t", "week", N_("points game"), N_("See the standings, and what to stake now")),
        _tab("friends", "f", "week", N_("compare"), N_("See where you and your friends disagree")),
        key("share", "k", "share", N_("copy for a chat"), N_("Copy a few lines for the group chat")),
        key("export", "e", "export", N_("picture, export"),
            N_("Write the chances as a picture, as text or for a spreadsheet")),
    ],
    N_("Do better"): [
        key("review", "r", "review", N_("review"), N_("Score the season, after the reveal")),
        key("learn", "l", "learn", N_("learn"),
            N_("Learn from finished seasons what your clues were worth")),
        key("playback", "y", "show('zoom', True)", N_("play back"),
            N_("Play the season back, episode by episode")),
        _tab("surprises", "s", "insight", N_("surprises"), N_("See what you expected least")),
        _tab("ranges", "n", "insight", N_("numbers off?"),
             N_("See the chances if your clues are twice as strong or as weak")),
        _tab("beliefs", "b", "insight", N_("check beliefs"),
             N_("See whether your beliefs contradict each other")),
        key("rates", "h", "rates", N_("hit rates"),
            N_("Rank attempts, answers or any table of hits and trials")),
    ],
    N_("The file"): [
        key("settings", "c", "settings", N_("names, settings"),
            N_("Change the names, the sets, the title and more")),
        key("seasons", "a", "app.leave('app.picker')", N_("open another"),
            N_("Open or start another season")),
        key("problems", "p", "show('problems')", N_("problems"),
            N_("List the file's problems and likely slips")),
        key("versions", "v", "versions", N_("versions"), N_("Restore an earlier version of this file")),
        key("save_as", "w", "save_as", N_("save elsewhere"), N_("Go on in another file")),
    ],
}

SETTINGS: Groups = {
    N_("Names"): [
        key("sets", "s", "show('sets')", N_("sets"), N_("Tick who is in which set, such as “man”")),
        _setting("rename", "r", N_("rename"), N_("Change a name everywhere")),
        _setting("add_candidate", "a", N_("add a name"),
                 N_("Add a name that was there from the start")),
        _setting("remove_candidate", "d", N_("remove a name"),
                 N_("Remove a name that no entry uses")),
    ],
    N_("Settings"): [
        _setting("title", "t", N_("title"), N_("Change the title")),
        _setting("priors", "p", N_("starting chances"),
                 N_("Set the chances before any evidence: the priors")),
        _setting("trust", "u", N_("trust"), N_("Set how much each tag counts")),
    ],
}

EXPORTS: Groups = {
    N_("For a chat or a forum"): [
        key("export_png", "p", "export_as('png')", N_("picture (PNG)"),
            N_("Write one picture of the chances and the chart")),
        key("export_text", "t", "export_as('text')", N_("plain text"),
            N_("Write a few lines that survive a chat app")),
        key("copy_lines", "l", "copy_lines", N_("copy the facts"),
            N_("Copy this episode's facts as lines, which a friend can paste")),
        key("export_markdown", "m", "export_as('md')", N_("export Markdown"),
            N_("Write a summary, for a forum")),
    ],
    N_("For other programs"): [
        key("export_csv", "c", "export_as('csv')", N_("export CSV"),
            N_("Write the chances over time, for a spreadsheet")),
        key("export_lines", "f", "export_as('lines')", N_("export the facts"),
            N_("Write all facts so far as lines")),
        key("export_svg", "s", "export_as('svg')", N_("export SVG"),
            N_("Write the chart as a picture")),
    ],
}

PICKER = [
    key("open", "enter", "choose", N_("open"), N_("Open the highlighted season")),
    key("new_season", "n", "new('mole')", N_("new season"), N_("Start a season with your own cast")),
    key("new_question", "a", "new('question')", N_("question"),
        N_("Ask any other question, such as where your keys are")),
    key("import", "i", "import", N_("import"), N_("Start a season from a spreadsheet")),
    key("open_file", "o", "open_file", N_("other file"), N_("Open a season file by its path")),
    key("picker_rates", "h", "rates", N_("hit rates"), N_("Rank a table of hits and trials")),
]

BACK = key("back", "escape", "back", N_("back"), N_("Go back"))

TABS = [
    key("previous_tab", "left", "tab(-1)", N_("previous tab"), N_("Show the tab before")),
    key("next_tab", "right", "tab(1)", N_("next tab"), N_("Show the next tab")),
]

JUMPING = [
    key("jump", "enter", "jump", N_("to log"), N_("Find the highlighted entry in the log")),
    key("jump_edit", "e", "jump(True)", N_("edit"), N_("Edit the highlighted entry")),
    key("jump_mute", "m", "mute", N_("mute"), N_("Mute the highlighted entry, and see the difference")),
    key("jump_undo", "u", "undo", N_("undo"), N_("Take back the last change")),
]

WHY = [
    key("next_candidate", "tab", "candidate(1)", N_("next name"), N_("Explain the next name")),
    key("previous_candidate", "shift+tab", "candidate(-1)", N_("previous name"),
        N_("Explain the name before")),
    key("rival", "r", "rival", N_("rival"), N_("Compare with the next rival")),
    key("why_face_value", "f", "face_value", N_("face value"),
        N_("Take your numbers exactly as you typed them, or go back to the chance")),
]

REVIEW = [
    key("all_seasons", "a", "all_seasons", N_("all seasons"),
        N_("Pool all your finished seasons, or only this one")),
    key("review_learn", "l", "learn", N_("learn"), N_("Learn what your clues were worth")),
]

LEARN = [
    key("write_trust", "w", "write", N_("write to a season"), N_("Put this trust in a season's file")),
]

WEEK = [
    key("week_stake", "t", "enter('stake')", N_("stake points"),
        N_("Place your points, or log a friend's")),
    key("week_poll", "p", "enter('poll')", N_("poll"), N_("Log the forum's or a friend's view")),
    key("add_friend", "a", "add_friend", N_("add a friend's file"),
        N_("Compare with a friend's own season file from now on")),
    key("remove_friend", "r", "remove_friend", N_("remove one"),
        N_("Stop comparing with a friend's file")),
    key("take_facts", "f", "take_facts", N_("take their facts"),
        N_("Add the facts that a friend logged and you did not")),
    key("copy_standings", "k", "copy_standings", N_("copy standings"),
        N_("Copy the standings for the group chat")),
    key("export_standings", "e", "export_standings", N_("picture"),
        N_("Write the standings as a picture")),
    key("week_undo", "u", "undo", N_("undo"), N_("Take back the last change")),
]

NOTEBOOK = [
    key("notebook_next", "tab", "page_of(1)", N_("next name"), N_("Show the next name's page")),
    key("notebook_previous", "shift+tab", "page_of(-1)", N_("previous name"),
        N_("Show the page before")),
    key("notebook_search", "/,s", "find", N_("search"),
        N_("Search the log by a name, a word or a kind")),
    key("copy_recap", "k", "copy_recap", N_("copy for a chat"),
        N_("Copy the recap for the group chat")),
]

ZOOM = [
    key("cursor_left", "left", "cursor(-1)", N_("earlier"), N_("Read off earlier values")),
    key("cursor_right", "right", "cursor(1)", N_("read off"), N_("Read off later values")),
    key("zoom_up", "up", "candidate(-1)", N_("previous name"), N_("Highlight the name before")),
    key("zoom_down", "down", "candidate(1)", N_("next name"), N_("Highlight the next name")),
    key("zoom_chart", "v", "next_chart", N_("next chart"), N_("Show the next chart")),
    key("play", "space", "play", N_("play, pause"), N_("Play the season back, or pause")),
    key("zoom_later", "enter", "episode(1)", N_("next episode"), N_("View the next episode")),
    key("zoom_earlier", "backspace", "episode(-1)", N_("previous episode"),
        N_("View the episode before")),
    key("zoom_face_value", "f", "face_value", N_("face value"),
        N_("Take your numbers exactly as you typed them, or go back to the chance")),
    key("unzoom", "z", "back", N_("back"), N_("Go back")),
]

SETS = [
    key("tick", "space,enter", "tick", N_("tick"), N_("Put the name in the set, or take it out")),
    key("new_set", "n", "new", N_("new set"), N_("Add a set")),
    key("edit_set", "e", "edit", N_("edit"), N_("Rename the set, or type who is in it")),
    key("remove_set", "delete", "remove", N_("remove"), N_("Remove a set that no entry uses")),
    key("sets_undo", "u", "undo", N_("undo"), N_("Take back the last change")),
]

VERSIONS = [key("restore", "enter", "restore", N_("restore"), N_("Put the highlighted version back"))]

PROBLEMS = [
    key("mend", "E", "editor", N_("edit the file"), N_("Open the file in $VISUAL or $EDITOR")),
    key("problem_versions", "v", "versions", N_("earlier versions"), N_("Restore an earlier version")),
]

RATES = [
    key("search", "slash,s", "search", N_("search"), N_("Show only the names that hold some text")),
    key("compare", "c,space", "compare", N_("compare"),
        N_("Pick two players, for the chance that one is better")),
    key("rates_options", "o", "options", N_("options"),
        N_("Choose the file, the model and whom to show")),
    key("other_count", "a", "other_count", N_("answers"),
        N_("Switch between a season's attempts and answers")),
    key("rates_export", "e", "export", N_("CSV"), N_("Write the table as CSV")),
]
# fmt: on

MENUS = [flat(menu) for menu in (MORE, TOOLS, SETTINGS, EXPORTS)]
_REPORTS = (
    [*JUMPING, *WHY],
    [*JUMPING, *REVIEW],
    [*JUMPING, *NOTEBOOK],
    LEARN,
    WEEK,
    VERSIONS,
    PROBLEMS,
    RATES,
)
# The keys of each of these are live at once, so no two of them may be the same.
TOGETHER = [
    [*EVERYWHERE, *SEASON, *MOVING, *CANDIDATES],
    [*EVERYWHERE, *SEASON, *MOVING, *LOG],
    *MENUS,
    [*EVERYWHERE, *MOVING, *PICKER],
    [*EVERYWHERE, BACK, *ZOOM],
    [*EVERYWHERE, BACK, *SETS],
    *([*EVERYWHERE, *MOVING, BACK, *TABS, *own] for own in _REPORTS),
]
ALL = {str(binding.id): binding for bindings in TOGETHER for binding in bindings}

# These make no sense for a question that is not about the show.
ONLY_FOR_THE_SHOW = {
    *(kind for kind, model in KINDS.items() if kind in ALL and not model.suits_question),
    "task", "egoism", "join", "recap", "next_out", "purses", "points", "rates", "learn", "review_learn",
    "all_seasons", "week_stake", "copy_lines", "copy_standings", "export_standings", "take_facts",
    "copy_recap", "face_value", "why_face_value", "zoom_face_value",
}  # fmt: skip
