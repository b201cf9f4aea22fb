"""The palette's actions. Textual's own provider searches only their titles, and speaks only English."""

from textual.command import DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from molehill.language import tr
from molehill.season.names import bare

# Below any match in a title.
_IN_THE_HELP = 0.01


class Actions(Provider):
    async def discover(self) -> Hits:
        for title, help, act, _ in self.app.get_system_commands(self.screen):
            yield DiscoveryHit(title, act, help=help)

    async def search(self, query: str) -> Hits:
        matcher, has_found = self.matcher(query), False
        for title, help, act, _ in self.app.get_system_commands(self.screen):
            if score := matcher.match(title) or _IN_THE_HELP * (bare(query) in bare(help)):
                has_found = True
                yield Hit(score, matcher.highlight(title), act, help=help)
        if not has_found:
            yield Hit(0, Content(tr("Nothing found")), lambda: None)
