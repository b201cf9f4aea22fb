"""How a question is worded, where a season of the show speaks of episodes, candidates and the mole.

The source has the show's sentence. Sent through a `Wording`, it gives way to the question's if it is listed
here. That may leave out placeholders, or use others that its caller fills in.
"""

from enum import Enum

from molehill.language import N_, N_plural, tr, trn


class Wording(Enum):
    """The words of the show or of a question, by a file's value of `about`."""

    SHOW = "mole"
    QUESTION = "question"

    def tr(self, message: str, /, **values: object) -> str:
        """As `language.tr`, in this wording. A question may have nothing in a sentence's place."""
        if self is Wording.QUESTION:
            message = FOR_A_QUESTION.get(message, message)
        return tr(message, **values) if message else ""

    def trn(self, one: str, several: str, count: int, /, **values: object) -> str:
        """The singular or the plural, in this wording and in the viewer's language."""
        if self is Wording.QUESTION:
            one, several = COUNTED_FOR_A_QUESTION.get(one, (one, several))
        return trn(one, several, count, **values)


# fmt: off
FOR_A_QUESTION = {
    # An episode is a step.
    "{form}, episode {episode}": N_("{form}, step {episode}"),
    "Episode {number}: your beliefs contradict each other":
        N_("Step {number}: your beliefs contradict each other"),
    "{name} left in episode {number}, and had a chance of {chance} just before.":
        N_("{name} was ruled out in step {number}, and had a chance of {chance} just before."),
    "By episode": N_("By step"),
    "Episode by episode": N_("Step by step"),
    "{name} (episode {number})": N_("{name} (step {number})"),
    "Episode {episode}": N_("Step {episode}"),
    "Nothing has moved the chances in episode {episode} yet.":
        N_("Nothing has moved the chances in step {episode} yet."),
    "episode": N_("step"),
    "Episode {number}": N_("Step {number}"),
    "ep": N_("step"),
    "episode {episode}": N_("step {episode}"),
    "a later episode has a problem.": N_("a later step has a problem."),
    "{name} already left in episode {episode}.": N_("{name} was already ruled out in step {episode}."),
    "{name} left in episode {episode}.": N_("{name} was ruled out in step {episode}."),
    "Check the name and the episode.": N_("Check the name."),
    "the entry before it is in episode {episode}.": N_("the entry before it is in step {episode}."),
    "Check the episode.": N_("Check the number."),
    "This is already the last entry of episode {episode}.": N_("This is already the last entry of its step."),
    "This is already the first entry of episode {episode}.":
        N_("This is already the first entry of its step."),
    "{title}: the odds after episode {episode}": N_("{title}: the odds after step {episode}"),
    "out in {episode}": N_("ruled out"),
    "episodes": N_("steps"),
    "{later} goes on to episode {episode}.": N_("{later} goes on to the next step."),
    "{season} episode {episode}": "{season}",
    "Export up to episode {episode}": N_("Export"),
    "Move to another episode": N_("Move to another step"),
    "Episode": N_("Step"),
    "{season}, episode {episode}, at face value: {chart}": N_("{season}: {chart}"),
    "{season}, episode {episode}: {chart}": N_("{season}: {chart}"),
    "What happened in episode {episode}": N_("What happened in step {episode}"),

    # A candidate is a possibility, and the mole is the answer.
    "If this person is the mole, how often does it happen?":
        N_("If this is the one, how often would you see what you saw?"),
    "The mole is": N_("It is"),
    "Who": N_("Which"),
    "Of ten honest ones?": N_("And if not?"),
    "Before the show": N_("At the start"),
    "The review needs the mole: log the reveal with {keys}.":
        N_("The review needs the answer: log it with {keys}."),
    "The review names the mole and shows the whole season. Go on?":
        N_("The review gives the answer away. Go on?"),
    "This happens {if_so} of the time if {who} is the mole, and {if_not} if not.":
        N_("This happens {if_so} of the time if it is {who}, and {if_not} if not."),
    "Reveal of the mole": N_("Reveal of the answer"),
    "the mole's chance": N_("the answer's chance"),
    "the mole's rank": N_("the answer's rank"),
    "{name} is not a candidate.": N_("{name} is not one of the possibilities."),
    "{name} is not a candidate or a set.": N_("{name} is not one of the possibilities."),
    "Keep one reveal; for a replaced mole use new-mole.": N_("Keep one reveal."),
    "The mole was already revealed.": N_("The answer was already revealed."),
    "Who is the mole, at face value?": N_("How likely is each?"),
    "Candidate": N_("Possibility"),
    "Face value": N_("Chance"),
    "{title}: who is the mole, at face value?": "{title}",
    "{ratio} {strength}, against": "{ratio} {strength}",
    "{ratio} {strength}, in favour": "{ratio} {strength}",
    "The mole was {name}.": N_("It was {name}."),
    "top innocent": N_("top wrong name"),
    "Who is the mole?": N_("Which is it?"),
    "Press {line}, and type what you see: “ann suspects bo”, “bo lost 500”, “cy out”.":
        N_("{clue} logs evidence for a possibility, and {clears} against one. {looked}: it is not there."),
    "example": N_("example question"),
    "Of ten moles, how many would do this?": N_("If it is {name}, how often?"),
    "Suspicious": N_("Likelier"),
    "Clears": N_("Less likely"),
    "ann suspects bo · bo lost 500 · cy gets a joker · dirk out · or any note":
        N_("coat ×2 · car 75% against 50% · or any note"),
    "Leaves without a test": N_("I looked, and it is not there"),
    "Who left: dirk": N_("Where you looked: coat"),
    "The reveal": N_("The answer"),
    "Who it was: bo": N_("What turned out to be true."),
    "My season": N_("My question"),
    "New season": N_("New question"),
    "Started with {count} candidates: {names}.": N_("Started with {count} possibilities: {names}."),
    "A Molehill season. Edit it by hand whenever you like; \"molehill check FILE\" finds slips.":
        N_("A Molehill question. Edit it by hand whenever you like; \"molehill check FILE\" finds slips."),
    "how often this happens if they are the mole": N_("how often this happens if that is the answer"),
    "A season needs two candidates or more.": N_("A question needs two possibilities or more."),
    "For someone who was there from the start. A latecomer gets an entry in which they join.": "",
    "For someone who never played. Someone who left gets a test or an exit.": "",
    "The chance that you gave the mole": N_("The chance of the right answer"),
    "{file}: no mole has been revealed yet.": N_("{file}: the answer has not been revealed yet."),

    # Keys and charts.
    "suspicious": N_("likelier"),
    "Log a clue against someone": N_("Log evidence for a possibility"),
    "clears": N_("less likely"),
    "Log a clue in someone's favour": N_("Log evidence against a possibility"),
    "previous episode": N_("previous step"),
    "View the episode before": N_("View the step before"),
    "next episode": N_("next step"),
    "View the next episode, which new entries then join":
        N_("View the next step, which new entries then join"),
    "other episode": N_("other step"),
    "Move it to another episode, alone or with all that follows it":
        N_("Move it to another step, alone or with all that follows it"),
    "View the next episode": N_("View the next step"),
    "exit, no test": N_("I looked, and it is not there"),
    "Log that someone left without a test": N_("Rule a possibility out"),
    "reveal": N_("the answer"),
    "Log who the mole was": N_("Log what turned out to be true"),
    "Score the season, after the reveal": N_("Score your chances, once the answer is known"),
    "Play the season back, episode by episode": N_("Play the evidence back, step by step"),
    "Play the season back, or pause": N_("Play the evidence back, or pause"),
    "{name} and the nearest rivals": N_("The chances, step by step"),
    "Everyone's season": N_("Each possibility"),
    "{name}, entry by entry": N_("The chances, entry by entry"),
}
# fmt: on
COUNTED_FOR_A_QUESTION = {
    "{count:,} candidate": N_plural("{count:,} possibility", "{count:,} possibilities"),
    "{count} episode old": N_plural("{count} step old", "{count} steps old"),
    "over {count} episode": N_plural("over {count} step", "over {count} steps"),
    "{count} candidate": N_plural("{count} possibility", "{count} possibilities"),
}
