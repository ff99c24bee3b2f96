"""Dealing and drawing. Every deck lies in `state.decks`, where views hide its order."""

from collections.abc import Sequence

from rules.core.content import Entry, Level
from rules.core.state import Deck
from rules.ghost_star.cards import LAST_SECTOR, Corner, EntityCard, Wall
from rules.ghost_star.events import PileReshuffled
from rules.ghost_star.state import ENTITY, Run, Station

COLONEL = "colonel"
USED_ROOMS = "rooms"
"""The four navigation piles share this one's discards."""


def cards_of(world: Station, kind: str) -> list[Entry]:
    """A content pack takes a card out of the game by making it `reference`."""
    return [entry for entry in world.content.of_kind(kind) if entry.level in (Level.AUTO, Level.PROMPTED)]


def sector_deck(sector: int) -> str:
    return f"sector-{sector}"


def deal(context: Run) -> None:
    _deal(context, cards_of(context, "room"), list(Wall))
    _deal(context, cards_of(context, "mission"), list(Corner))
    _deal(context, cards_of(context, "colonel-card"), [COLONEL])
    for sector in range(1, LAST_SECTOR + 1):
        entities = [e for e in cards_of(context, ENTITY) if context.content.profile(e.id, EntityCard).sector == sector]
        _deal(context, entities, [sector_deck(sector)])
    context.state.decks[USED_ROOMS] = Deck()


def draw(context: Run, pile: str, refill_from: str | None = None) -> str | None:
    """The top card. An empty pile is first remade from its discards, or from those of `refill_from`."""
    deck, used = context.state.decks[pile], context.state.decks[refill_from or pile]
    if not deck.cards and used.discards:
        deck.cards, used.discards = context.shuffled(f"{pile} pile", used.discards), []
        context.emit(PileReshuffled(pile=str(pile)))
    return deck.cards.pop() if deck.cards else None


def discard(context: Run, pile: str, card: str) -> None:
    context.state.decks[pile].discards.append(card)


def _deal(context: Run, entries: Sequence[Entry], piles: Sequence[str]) -> None:
    cards = context.shuffled("the deal", [entry.id for entry in entries])
    for place, pile in enumerate(piles):
        context.state.decks[str(pile)] = Deck(cards=cards[place :: len(piles)])
