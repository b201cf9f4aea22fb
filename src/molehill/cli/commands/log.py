"""`molehill log`: adding lines, or a friend's facts, to a season."""

import argparse
import sys
from pathlib import Path

from molehill.cli.arguments import add_episode, add_file, add_flag
from molehill.cli.output import print_json, print_lines
from molehill.errors import MolehillError, SeasonError
from molehill.language import N_, tr
from molehill.season.fields import read_episode
from molehill.store.lines.draft import Draft, lines_in
from molehill.store.lines.facts import facts_from
from molehill.store.loading import Snapshot, checked_snapshot, decode, load_snapshot
from molehill.store.saving.season_file import change_once
from molehill.store.spoilers import Progress, events_logged, progress_in, remember_progress, where_to_open
from molehill.text import dim
from molehill.views.lines import outcome_words

EXAMPLES = N_("""\
  molehill log autumn.toml "ann suspects bo" "bo lost 500"
  molehill log autumn.toml --episode 3 < notes.txt
  molehill log autumn.toml --dry-run "dirk out"
""")


def configure(parser: argparse.ArgumentParser) -> None:
    add_file(parser)
    parser.add_argument("lines", nargs="*", metavar="LINE", help=tr("by default those on standard input"))
    add_episode(parser, tr("start in this episode"))
    add_flag(parser, "--dry-run", tr("say what each line would be, and save nothing"))
    parser.add_argument(
        "--from", dest="friend", type=Path, metavar="FRIEND", help=tr("take over this friend's facts")
    )
    add_flag(parser, "--last-test", tr("put late stakes before the test just logged"))
    add_flag(parser, "--json", tr("write the entries as JSON"))


def run(arguments: argparse.Namespace) -> None:
    snapshot = load_snapshot(arguments.file)
    progress = progress_in(snapshot.path, snapshot.season)
    draft = _draft(arguments, snapshot, progress)
    if errors := [f"{outcome.line}: {outcome.error}" for outcome in draft.outcomes if outcome.error]:
        raise MolehillError("\n".join([*errors, tr("Nothing was saved.")]))
    episodes = sorted({raw["episode"] for raw in draft.added})
    after = _tried_out(draft, snapshot) if draft.changes_anything else None
    is_saved = after is not None and not arguments.dry_run
    if after and is_saved:
        change_once(snapshot.path, draft.edit)
        if progress:
            # What the viewer logs is no news to them, and shows that they have got to its episode.
            seen = progress.seen | events_logged(snapshot, after, progress)
            remember_progress(snapshot.path, after.season, Progress(max(episodes, default=0), seen))
    if arguments.json:
        skipped = [repeat.raw for outcome in draft.outcomes for repeat in outcome.skipped]
        print_json({"added": draft.added, "skipped": skipped})
    else:
        season = draft.season
        outcomes = [each for each in draft.outcomes if each.added or not arguments.friend]
        print_lines(outcome_words(outcome, season) for outcome in outcomes)
        print_lines([dim(_saved_words(episodes) if is_saved else tr("Nothing was saved."))])


def _draft(arguments: argparse.Namespace, snapshot: Snapshot, progress: Progress | None) -> Draft:
    """The lines or the friend's facts, read against the season as the app would open it."""
    opening = where_to_open(snapshot.season, progress, arguments.episode)
    on_view, episode = snapshot.season.hiding(opening.unwatched), read_episode(opening.episode)
    if arguments.friend and arguments.lines:
        raise MolehillError(tr("Give lines or --from, and not both."))
    if arguments.friend:
        return facts_from(arguments.friend, snapshot, on_view, episode, arguments.episode is not None)
    return Draft(_lines_of(arguments), snapshot, on_view, episode, is_late=arguments.last_test)


def _lines_of(arguments: argparse.Namespace) -> list[str]:
    if not arguments.lines and sys.stdin.isatty():
        raise MolehillError(tr("There are no lines."), tr("Give them after the file's name, each in quotes."))
    return lines_in("\n".join(arguments.lines) or decode(sys.stdin.buffer.read(), Path("-")))


def _tried_out(draft: Draft, snapshot: Snapshot) -> Snapshot:
    """The whole season with the draft. A refusal gives no cause, as that lies past what is on view."""
    try:
        return checked_snapshot(draft.edit(snapshot), snapshot.path, snapshot)
    except SeasonError as error:
        if not error.problems[0].is_in_entry:
            raise
        raise MolehillError(tr("Not done, as it would break an entry further on in the file.")) from None


def _saved_words(episodes: list[int]) -> str:
    if not episodes:
        return tr("Saved.")
    return tr("Saved in episode {episodes}.", episodes=", ".join(map(str, episodes)))
