"""Long lists, a page at a time. A page is worked out afresh for each tap, so it is never stale or somebody else's."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass

from bot.service.common.controls import Control
from bot.service.common.messages import Post
from cogs.autocomplete import Choices
from cogs.controls import on_tap
from cogs.game_sessions import acknowledge, show
from cogs.labels import choices
from cogs.outgoing import MAX_MESSAGE
from cogs.replies import Interaction
from renderers.paging import pages
from renderers.text import wording
from rules.core.model.names import MAX_NAME, fold

_PAGE_NUMBER_ROOM = 30


@dataclass(frozen=True)
class Listing:
    heading: str
    lines: Sequence[str]
    rows: Sequence[Sequence[Control]] = ()


class Pager:
    """Shows a listing a page at a time. `make` is given the key that says what to list, such as a campaign's id."""

    def __init__(self, kind: str, make: Callable[[Interaction, str], Awaitable[Listing]]) -> None:
        self._kind = kind
        self._make = make
        on_tap(kind)(self._tapped)

    def button(self, label: str, key: object = "", page: int = 0) -> Control:
        return Control(0, self._kind, label, f"{page} {key}")

    async def post(self, interaction: Interaction, key: object = "", page: int = 0) -> Post:
        listing = await self._make(interaction, str(key))
        filled = pages(listing.lines, MAX_MESSAGE - len(listing.heading) - _PAGE_NUMBER_ROOM)
        page = max(0, min(page, len(filled) - 1))
        number = wording().say("listing_page", page + 1, len(filled)) if len(filled) > 1 else ""
        near = {"◀ Back": page - 1, "More ▶": page + 1}
        turns = [self.button(label, key, other) for label, other in near.items() if 0 <= other < len(filled)]
        text = "\n".join(filter(None, [listing.heading, *filled[page : page + 1], number]))
        return Post(text, rows=[row for row in (turns, *listing.rows) if row])

    async def show(self, interaction: Interaction, key: object = "", page: int = 0) -> None:
        await acknowledge(interaction)
        await show(interaction, await self.post(interaction, key, page))

    async def _tapped(self, interaction: Interaction, control: Control) -> None:
        page, _, key = control.payload.partition(" ")
        await self.show(interaction, key, int(page))


def named(typed: str, names: Iterable[str]) -> Choices:
    """Autocomplete from a list of names."""
    wanted = fold(typed[:MAX_NAME])
    return choices([(name, name) for name in dict.fromkeys(names) if wanted in fold(name)])
