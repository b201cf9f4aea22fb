"""Every action of the app. Help, the palette, the menus, the footer and the config file work from these."""

from collections.abc import Iterable, Mapping

from textual.binding import Binding

from molehill.language import later

# Bindings under their headings.
Groups = Mapping[str, list[Binding]]


def key(id: str, keys: str, action: str, label: str, help: str = "") -> Binding:
    return Binding(keys, action, label, priority=True, id=id, tooltip=help)


def _entry(id: str, keys: str, label: str, help: str) -> Binding:
    return key(id, keys, f"enter('{id}')", label, help)


def _tab(id: str, keys: str, screen: str, label: str, help: str) -> Binding:
    return key(id, keys, f"{screen}('{id}')", label, help)


def flat(groups: Groups) -> list[Binding]:
    return [binding for group in groups.values() for binding in group]


def ids(bindings: Iterable[Binding]) -> list[str]:
    return [str(binding.id) for binding in bindings]


# fmt: off
EVERYWHERE = [
    key("help", "question_mark", "app.help", later("help"), later("Show the keys")),
    key("quit", "q", "app.leave('app.exit')", later("quit"), later("Leave Molehill")),
]

SEASON = [
    _entry("suspicious", "s", later("suspicious"), later("Log a clue against someone")),
    _entry("clears", "c", later("clears"), later("Log a clue in someone's favour")),
    _entry("split", "g", later("groups"), later("Log a split into groups")),
    _entry("test", "t", later("test"), later("Log a test's result")),
    _entry("note", "n", later("note"), later("Log something to weigh later")),
    _entry("task", "k", later("task"), later("Name the task that the next entries belong to")),
    key("more", "a", "more", later("more"), later("Log any other kind of entry")),
    key("undo", "u", "undo", later("undo"), later("Take back the last change")),
    key("redo", "U,ctrl+y", "redo", later("redo"), later("Make the change again")),
    key("dismiss", "escape", "dismiss_notice", later("dismiss"), later("Put the notice on screen away")),
    key("earlier_episode", "left", "episode(-1)", later("previous episode"),
        later("View the episode before")),
    key("later_episode", "right", "episode(1)", later("next episode"),
        later("View the next episode, which new entries then join")),
    _tab("why", "w", "insight", later("why"), later("See what puts the highlighted name where it is")),
    key("face_value", "f", "face_value", later("face value"),
        later("Take your numbers exactly as you typed them, or go back to the chance")),
    key("find", "/,ctrl+f", "find", later("search"), later("Search the log by a name, a word or a kind")),
    key("chart", "v", "next_chart", later("next chart"), later("Show the next chart")),
    key("zoom", "z", "zoom", later("zoom"), later("Give the chart the whole screen")),
    key("editor", "E", "editor", later("editor"), later("Open the file in $VISUAL or $EDITOR")),
    key("menu", "x", "tools", later("menu"), later("See everything else that Molehill can do")),
    key("pane", "tab,shift+tab", "switch_pane", later("other pane"),
        later("Move between the names and the log")),
]

MOVING = [
    key("up", "up", "move(-1)", later("up"), later("Move up")),
    key("down", "down", "move(1)", later("down"), later("Move down")),
    key("page_up", "pageup", "page(-1)", later("page up"), later("Move up a page")),
    key("page_down", "pagedown", "page(1)", later("page down"), later("Move down a page")),
    key("top", "home", "page(-100000)", later("top"), later("Move to the top")),
    key("bottom", "end", "page(100000)", later("bottom"), later("Move to the bottom")),
]

CANDIDATES = [
    key("line", "enter", "screen.line", later("type what you see"),
        later("Open the line, and log what you see in your own words")),
    key("mark", "space", "mark", later("mark"),
        later("Mark a name: a form with no name typed takes the marked")),
]

LOG = [
    key("edit", "e,enter", "screen.edit", later("edit"), later("Edit the highlighted entry")),
    key("mute", "m", "screen.mute", later("mute"),
        later("Keep the entry without counting it, or count it again")),
    key("delete", "d,delete", "screen.delete", later("delete"), later("Delete the highlighted entry")),
    key("move_earlier", "minus,shift+down", "screen.reorder(False)", later("earlier"),
        later("Move the entry one place earlier")),
    key("move_later", "plus,shift+up", "screen.reorder(True)", later("later"),
        later("Move the entry one place later")),
    key("move_episode", "o", "screen.move_episode", later("other episode"),
        later("Move it to another episode, alone or with all that follows it")),
]

MORE: Groups = {
    later("Seen on screen"): [
        _entry("answer", "a", later("test answer"), later("Log test answers that were shown")),
        _entry("suspicion", "s", later("suspicion"), later("Log whom the candidates say that they suspect")),
        _entry("money", "m", later("money"), later("Log money won or lost")),
        _entry("egoism", "e", later("prize from the pot"),
               later("Log a joker or an exemption that was taken at the pot's cost")),
        _entry("prize", "z", later("prize"), later("Log jokers or an exemption that were won")),
        _entry("attempts", "f", later("failed or passed"),
               later("Log who failed and who passed at something")),
    ],
    later("Views and bets"): [
        _entry("stake", "t", later("stake points"), later("Place your points, or log a friend's")),
        _entry("gut", "g", later("gut pick"), later("Log your own pick, with the chances hidden")),
        _entry("poll", "p", later("poll"), later("Log the forum's or a friend's view")),
        _entry("belief", "b", later("belief"), later("Log a bet, to check against your other bets")),
        _entry("observation", "o", later("observation"),
               later("Log something that is likelier for some than for others")),
    ],
    later("Twists"): [
        _entry("exit", "x", later("exit, no test"), later("Log that someone left without a test")),
        _entry("return", "c", later("comeback"), later("Log that someone who left is back")),
        _entry("join", "j", later("newcomer"), later("Log a newcomer")),
        _entry("new-mole", "w", later("new mole"), later("Log that the mole was replaced")),
        _entry("reveal", "r", later("reveal"), later("Log who the mole was")),
    ],
}

TOOLS: Groups = {
    later("Right now"): [
        _tab("recap", "j", "notebook", later("recap"), later("See what this episode changed, and why")),
        _tab("notebook", "d", "notebook", later("notebook"),
            later("See all about the highlighted name, and who suspects whom")),
        _tab("next_out", "g", "week", later("who goes home?"),
             later("See who is likeliest to get the next red screen")),
        key("sort", "o", "flip('sorted_by_odds')", later("order by chance"),
            later("Sort the names by their chance, or as listed")),
        key("purses", "m", "flip('shows_money')", later("money each"),
            later("Show or hide the money that each won and lost")),
        key("hide", "i", "flip('hides_odds')", later("hide chances"),
            later("Log without seeing the chances, or show them again")),
    ],
    later("With friends"): [
        _tab("points", "t", "week", later("points game"), later("See the standings, and what to stake now")),
        _tab("friends", "f", "week", later("compare"), later("See where you and your friends disagree")),
        key("share", "k", "share", later("copy for a chat"), later("Copy a few lines for the group chat")),
        key("export", "e", "export", later("picture, export"),
            later("Write the chances as a picture, as text or for a spreadsheet")),
    ],
    later("Do better"): [
        key("review", "r", "review", later("review"), later("Score the season, after the reveal")),
        key("learn", "l", "learn", later("learn"),
            later("Learn from finished seasons what your clues were worth")),
        key("playback", "y", "zoom(True)", later("play back"),
            later("Play the season back, episode by episode")),
        _tab("surprises", "s", "insight", later("surprises"), later("See what you expected least")),
        _tab("ranges", "n", "insight", later("numbers off?"),
             later("See the chances if your clues are twice as strong or as weak")),
        _tab("beliefs", "b", "insight", later("check beliefs"),
             later("See whether your beliefs contradict each other")),
        key("rates", "h", "rates", later("hit rates"),
            later("Rank attempts, answers or any table of hits and trials")),
    ],
    later("The file"): [
        key("settings", "c", "settings", later("names, settings"),
            later("Change the names, the sets, the title and more")),
        key("seasons", "a", "app.leave('app.picker')", later("open another"),
            later("Open or start another season")),
        key("problems", "p", "problems", later("problems"),
            later("List the file's problems and likely slips")),
        key("versions", "v", "versions", later("versions"), later("Restore an earlier version of this file")),
        key("save_as", "w", "save_as", later("save elsewhere"), later("Go on in another file")),
    ],
}

SETTINGS: Groups = {
    later("Names"): [
        key("sets", "s", "sets", later("sets"), later("Tick who is in which set, such as “man”")),
        _tab("rename", "r", "change", later("rename"), later("Change a name everywhere")),
        _tab("add_candidate", "a", "change", later("add a name"),
             later("Add a name that was there from the start")),
        _tab("remove_candidate", "d", "change", later("remove a name"),
             later("Remove a name that no entry uses")),
    ],
    later("Settings"): [
        _tab("title", "t", "change", later("title"), later("Change the title")),
        _tab("priors", "p", "change", later("starting chances"),
             later("Set the chances before any evidence: the priors")),
        _tab("trust", "u", "change", later("trust"), later("Set how much each tag counts")),
    ],
}

EXPORTS: Groups = {
    later("For a chat or a forum"): [
        key("export_png", "p", "export_as('png')", later("picture (PNG)"),
            later("Write one picture of the chances and the chart")),
        key("export_text", "t", "export_as('text')", later("plain text"),
            later("Write a few lines that survive a chat app")),
        key("copy_lines", "l", "copy_lines", later("copy the facts"),
            later("Copy this episode's facts as lines, which a friend can paste")),
        key("export_markdown", "m", "export_as('md')", later("export Markdown"),
            later("Write a summary, for a forum")),
    ],
    later("For other programs"): [
        key("export_csv", "c", "export_as('csv')", later("export CSV"),
            later("Write the chances over time, for a spreadsheet")),
        key("export_lines", "f", "export_as('lines')", later("export the facts"),
            later("Write all facts so far as lines")),
        key("export_svg", "s", "export_as('svg')", later("export SVG"),
            later("Write the chart as a picture")),
    ],
}

PICKER = [
    key("open", "enter", "choose", later("open"), later("Open the highlighted season")),
    key("new_season", "n", "new('mole')", later("new season"), later("Start a season with your own cast")),
    key("new_question", "a", "new('question')", later("question"),
        later("Ask any other question, such as where your keys are")),
    key("import", "i", "import", later("import"), later("Start a season from a spreadsheet")),
    key("open_file", "o", "open_file", later("other file"), later("Open a season file by its path")),
    key("picker_rates", "h", "rates", later("hit rates"), later("Rank a table of hits and trials")),
]

BACK = key("back", "escape", "back", later("back"), later("Go back"))

TABS = [
    key("previous_tab", "left", "tab(-1)", later("previous tab"), later("Show the tab before")),
    key("next_tab", "right", "tab(1)", later("next tab"), later("Show the next tab")),
]

JUMPING = [
    key("jump", "enter", "jump", later("to log"), later("Find the highlighted entry in the log")),
    key("jump_edit", "e", "jump(True)", later("edit"), later("Edit the highlighted entry")),
    key("jump_mute", "m", "mute", later("mute"), later("Mute the highlighted entry, and see the difference")),
    key("jump_undo", "u", "undo", later("undo"), later("Take back the last change")),
]

WHY = [
    key("next_candidate", "tab", "candidate(1)", later("next name"), later("Explain the next name")),
    key("previous_candidate", "shift+tab", "candidate(-1)", later("previous name"),
        later("Explain the name before")),
    key("rival", "r", "rival", later("rival"), later("Compare with the next rival")),
    key("why_face_value", "f", "face_value", later("face value"),
        later("Take your numbers exactly as you typed them, or go back to the chance")),
]

REVIEW = [
    key("all_seasons", "a", "all_seasons", later("all seasons"),
        later("Pool all your finished seasons, or only this one")),
    key("review_learn", "l", "learn", later("learn"), later("Learn what your clues were worth")),
]

LEARN = [
    key("write_trust", "w", "write", later("write to a season"), later("Put this trust in a season's file")),
]

WEEK = [
    key("week_stake", "t", "enter('stake')", later("stake points"),
        later("Place your points, or log a friend's")),
    key("week_poll", "p", "enter('poll')", later("poll"), later("Log the forum's or a friend's view")),
    key("add_friend", "a", "add_friend", later("add a friend's file"),
        later("Compare with a friend's own season file from now on")),
    key("remove_friend", "r", "remove_friend", later("remove one"),
        later("Stop comparing with a friend's file")),
    key("take_facts", "f", "take_facts", later("take their facts"),
        later("Add the facts that a friend logged and you did not")),
    key("copy_standings", "k", "copy_standings", later("copy standings"),
        later("Copy the standings for the group chat")),
    key("export_standings", "e", "export_standings", later("picture"),
        later("Write the standings as a picture")),
    key("week_undo", "u", "undo", later("undo"), later("Take back the last change")),
]

NOTEBOOK = [
    key("notebook_next", "tab", "page_of(1)", later("next name"), later("Show the next name's page")),
    key("notebook_previous", "shift+tab", "page_of(-1)", later("previous name"),
        later("Show the page before")),
    key("notebook_search", "/,s", "find", later("search"),
        later("Search the log by a name, a word or a kind")),
    key("copy_recap", "k", "copy_recap", later("copy for a chat"),
        later("Copy the recap for the group chat")),
]

ZOOM = [
    key("cursor_left", "left", "cursor(-1)", later("earlier"), later("Read off earlier values")),
    key("cursor_right", "right", "cursor(1)", later("read off"), later("Read off later values")),
    key("zoom_up", "up", "candidate(-1)", later("previous name"), later("Highlight the name before")),
    key("zoom_down", "down", "candidate(1)", later("next name"), later("Highlight the next name")),
    key("zoom_chart", "v", "next_chart", later("next chart"), later("Show the next chart")),
    key("play", "space", "play", later("play, pause"), later("Play the season back, or pause")),
    key("zoom_later", "enter", "episode(1)", later("next episode"), later("View the next episode")),
    key("zoom_earlier", "backspace", "episode(-1)", later("previous episode"),
        later("View the episode before")),
    key("zoom_face_value", "f", "face_value", later("face value"),
        later("Take your numbers exactly as you typed them, or go back to the chance")),
    key("unzoom", "z", "back", later("back"), later("Go back")),
]

SETS = [
    key("tick", "space,enter", "tick", later("tick"), later("Put the name in the set, or take it out")),
    key("new_set", "n", "new", later("new set"), later("Add a set")),
    key("edit_set", "e", "edit", later("edit"), later("Rename the set, or type who is in it")),
    key("remove_set", "delete", "remove", later("remove"), later("Remove a set that no entry uses")),
    key("sets_undo", "u", "undo", later("undo"), later("Take back the last change")),
]

VERSIONS = [key("restore", "enter", "restore", later("restore"), later("Put the highlighted version back"))]

PROBLEMS = [
    key("mend", "E", "editor", later("edit the file"), later("Open the file in $VISUAL or $EDITOR")),
    key("problem_versions", "v", "versions", later("earlier versions"), later("Restore an earlier version")),
]

RATES = [
    key("search", "slash,s", "search", later("search"), later("Show only the names that hold some text")),
    key("compare", "c,space", "compare", later("compare"),
        later("Pick two players, for the chance that one is better")),
    key("rates_options", "o", "options", later("options"),
        later("Choose the file, the model and whom to show")),
    key("other_count", "a", "other_count", later("answers"),
        later("Switch between a season's attempts and answers")),
    key("rates_export", "e", "export", later("CSV"), later("Write the table as CSV")),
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

# A config file from before these existed may use their keys for something else, and then it wins.
GIVE_WAY = {
    "task", "dismiss", "face_value", "zoom", "suspicion", "egoism", "prize", "stake", "next_out", "points",
    "friends", "share", "playback", "sets", "export_png", "export_text", "new_question", "import",
    "why_face_value", "redo", "line", "find", "recap", "notebook",
    "copy_lines",
    "export_lines",
    *ids((*WEEK, *ZOOM, *SETS)),
}  # fmt: skip

# These make no sense for a question that is not about the show.
ONLY_FOR_THE_SHOW = {
    "split", "test", "task", "answer", "suspicion", "money", "egoism", "prize", "attempts", "stake", "recap",
    "return", "join", "new-mole", "next_out", "purses", "points", "rates", "learn", "review_learn",
    "all_seasons", "week_stake", "copy_lines", "copy_standings", "export_standings", "take_facts",
    "copy_recap",
}  # fmt: skip

# A label and a line of help, for a question.
FOR_A_QUESTION = {
    "suspicious": (later("likelier"), later("Log evidence for a possibility")),
    "clears": (later("less likely"), later("Log evidence against a possibility")),
    "earlier_episode": (later("previous step"), later("View the step before")),
    "later_episode": (later("next step"), later("View the next step, which new entries then join")),
    "move_episode": (
        later("other step"),
        later("Move it to another step, alone or with all that follows it"),
    ),
    "zoom_later": (later("next step"), later("View the next step")),
    "zoom_earlier": (later("previous step"), later("View the step before")),
    "exit": (later("I looked, and it is not there"), later("Rule a possibility out")),
    "reveal": (later("the answer"), later("Log what turned out to be true")),
    "review": (later("review"), later("Score your chances, once the answer is known")),
    "playback": (later("play back"), later("Play the evidence back, step by step")),
    "play": (later("play, pause"), later("Play the evidence back, or pause")),
}
