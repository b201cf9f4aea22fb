import argparse
import sys
from pathlib import Path

from molehill.cli.arguments import whole_number
from molehill.cli.output import print_json, print_lines
from molehill.errors import MolehillError, SeasonError
from molehill.language import N_, tr
from molehill.season.fields import read_episode
from molehill.season.model import Season
from molehill.store.lines.draft import Draft, lines_in
from molehill.store.lines.facts import facts_from
from molehill.store.loading import Snapshot, checked, decode, load_snapshot
from molehill.store.saving.season_file import change_once
from molehill.store.spoilers import Progress, events_logged, progress_in, remember_progress
from molehill.text import dim
from molehill.views.lines import outcome_words

EXAMPLES = N_("""\
  molehill log autumn.toml "ann suspects bo" "bo lost 500"
  molehill log autumn.toml --episode 3 < notes.txt
  molehill log autumn.toml --dry-run "dirk out"
""")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("lines", nargs="*", metavar="LINE", help=tr("by default those on standard input"))
    parser.add_argument("--episode", type=whole_number, metavar="N", help=tr("start in this episode"))
    parser.add_argument(
        "--dry-run", action="store_true", help=tr("say what each line would be, and save nothing")
    )
    parser.add_argument(
        "--from", dest="friend", type=Path, metavar="FRIEND", help=tr("take over this friend's facts")
    )
    parser.add_argument(
        "--last-test", action="store_true", help=tr("put late stakes before the test just logged")
    )
    parser.add_argument("--json", action="store_true", help=tr("write the entries as JSON"))


def run(arguments: argparse.Namespace) -> int:
    path, snapshot = arguments.file, load_snapshot(arguments.file)
    known = progress_in(path, snapshot.season)
    on_view, episode = _where_to_start(snapshot.season, known, arguments.episode)
    if arguments.friend and arguments.lines:
        raise MolehillError(tr("Give lines or --from, and not both."))
    if arguments.friend:
        draft = facts_from(arguments.friend, snapshot, on_view, episode, arguments.episode is not None)
    else:
        draft = Draft(_lines_of(arguments), snapshot, on_view, episode, is_late=arguments.last_test)
    if errors := [f"{outcome.line}: {outcome.error}" for outcome in draft.outcomes if outcome.error]:
        raise MolehillError("\n".join([*errors, tr("Nothing was saved.")]))
    if draft.changes_anything:
        after = _tried_out(draft, snapshot)
        if not arguments.dry_run:
            change_once(path, draft.edit)
        if known and not arguments.dry_run:
            # What the viewer logs is no news to them, and shows that they have got to its episode.
            seen = known.seen | events_logged(snapshot, after, known)
            remember_progress(path, after.season, Progress(max(_episodes_of(draft), default=0), seen))
    if arguments.json:
        added = [raw for outcome in draft.outcomes for raw in outcome.added]
        skipped = [repeat.raw for outcome in draft.outcomes for repeat in outcome.skipped]
        print_json({"added": added, "skipped": skipped})
    else:
        season = draft.season
        shown = [each for each in draft.outcomes if each.added or not arguments.friend]
        print_lines(outcome_words(outcome, season) for outcome in shown)
        print_lines([dim(_closing_words(draft, arguments.dry_run))])
    return 0


def _lines_of(arguments: argparse.Namespace) -> list[str]:
    if not arguments.lines and sys.stdin.isatty():
        raise MolehillError(tr("There are no lines."), tr("Give them after the file's name, each in quotes."))
    return lines_in("\n".join(arguments.lines) or decode(sys.stdin.buffer.read(), Path("-")))


def _where_to_start(season: Season, known: Progress | None, episode: int | None) -> tuple[Season, int]:
    """The season as far as it has been watched, and the episode at which the app would open it."""
    if episode is None and known and known.stops_short_of(season):
        episode = max(1, known.episode)
        return season.hiding(known.unwatched(season.until(episode))), episode
    return season, read_episode(season.opening_episode if episode is None else episode)


def _tried_out(draft: Draft, snapshot: Snapshot) -> Snapshot:
    """The draft has checked what is on view, so whatever else breaks would spoil."""
    try:
        return checked(draft.edit(snapshot), snapshot.path, snapshot, None)
    except SeasonError as error:
        if not error.problems[0].is_in_entry:
            raise
        raise MolehillError(tr("Not done, as it would break an entry further on in the file.")) from None


def _episodes_of(draft: Draft) -> list[int]:
    return sorted({raw["episode"] for outcome in draft.outcomes for raw in outcome.added})


def _closing_words(draft: Draft, is_dry_run: bool) -> str:
    episodes = _episodes_of(draft)
    if is_dry_run or not draft.changes_anything:
        return tr("Nothing was saved.")
    return (
        tr("Saved in episode {episodes}.", episodes=", ".join(map(str, episodes)))
        if episodes
        else tr("Saved.")
    )
