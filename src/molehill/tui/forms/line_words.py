"""The words that a key can choose for the line, each with what it tells a viewer and what Tab types."""

from typing import NamedTuple

from molehill.language import later


class ChosenWord(NamedTuple):
    """`joints` are what each Tab types in turn, with a word of the vocabulary in {braces}."""

    label: str
    example: str
    joints: tuple[str, ...] = (": ",)
    arrows: str = ""
    repeats: bool = False


# fmt: off
WORDS = {
    "": ChosenWord(later("What did you see?"),
        later("ann suspects bo · bo lost 500 · cy gets a joker · dirk out · or any note"),
        (), later("make it a clue"), repeats=True),
    "note": ChosenWord(later("Note"), later("Anything that you saw. It is about whoever it names."),
        (), later("make it a clue")),
    "task": ChosenWord(later("Which task is this?"),
        later("The next entries belong to it, until the test or the next episode. Empty means none."), ()),
    "answer": ChosenWord(later("Test answer"),
        later("Who, and whom it fits: ann bo cy · ann not man · ann nobody · ann bo in 2"),
        (" ", " {in} ", ": "), repeats=True),
    "suspicion": ChosenWord(later("Says whom they suspect"),
        later("Who, and whom they suspect: ann bo · ann bo cy · ann and dirk bo"), (" ", ": "), repeats=True),
    "money": ChosenWord(later("Money"),
        later("Who and how much: bo 500 · bo lost 500 with cy · all 2k"),
        (" ", " {with} ", ": "), later("won or lost"), repeats=True),
    "egoism": ChosenWord(later("Takes a prize at the pot's cost"),
        later("Who and what it cost: bo 500 · bo 500 for 2 jokers · bo 500, suspicious"),
        (" ", " {for} ", ", ×"), later("prize")),
    "prize": ChosenWord(later("Wins a prize"),
        later("Who and what: bo · bo 2 · bo exempt · bo loses a joker"), ("; {exempt} ", ": ")),
    "attempts": ChosenWord(later("Attempts"),
        later("Who failed or passed: bo cy · bo failed 2, rest passed"), arrows=later("failed or passed")),
    "stake": ChosenWord(later("Stake your points"),
        later("Names and points: ann 60 bo 40 · Sam: all on bo"), (" {by} ", ": ")),
    "balance": ChosenWord(later("Points held"), later("Who holds how many: 150 · Sam 150")),
    "poll": ChosenWord(later("Poll"),
        later("Whose view, and on whom: forum: ann 40% bo 25% · Sam: bo. Or paste columns."),
        (": ", " ", ": "), later("how sure")),
    "gut": ChosenWord(later("Your gut's pick"), later("Your pick, and how sure you are: bo · bo 70%"),
        (" ", ": "), later("how sure")),
    "exit": ChosenWord(later("Leaves without a test"), later("Who left: dirk"),
        arrows=later("the mole or not")),
    "return": ChosenWord(later("Comes back"), later("Who, and with what chance if you know better: dirk 5%"),
        (" {with} ", ": ")),
    "join": ChosenWord(later("Joins"), later("New names, with commas between them: Noah, Zoë with 10%"),
        (" {with} ", ": ")),
    "new-mole": ChosenWord(later("New mole"), later("The old mole, or nothing if you were not told.")),
    "reveal": ChosenWord(later("The reveal"), later("Who it was: bo")),
}
# fmt: on
FOR_A_QUESTION = {
    "": WORDS[""]._replace(example=later("coat ×2 · car 75% against 50% · or any note")),
    "exit": ChosenWord(later("I looked, and it is not there"), later("Where you looked: coat")),
    "reveal": WORDS["reveal"]._replace(
        label=later("The answer"), example=later("What turned out to be true.")
    ),
}
