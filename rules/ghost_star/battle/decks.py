"""Dealing and drawing. Every deck lies in `state.decks`, where views hide its order."""

from collections.abc import Iterator

from rules.core.content.entries import Entry, Level, Provenance
from rules.core.state.game_state import Deck
from rules.core.state.views import FACE_DOWN
from rules.ghost_star.events import PileReshuffled
from rules.ghost_star.profiles import LAST_SECTOR, Corner, EntityCard, RoomCard, Wall
from rules.ghost_star.refusals import DeckLacks
from rules.ghost_star.state import ENTITY, GATEKEEPER, Run, Station

COLONEL = "colonel"
USED_ROOMS = "rooms"
"""The four navigation piles share this one's discards."""
USED_MISSIONS = "missions"

_KINDS = ("room", ENTITY, GATEKEEPER, "colonel-card", "mission")


def cards_of(world: Station, kind: str) -> list[Entry]:
    """The cards of a kind that are in the game.

    A content pack takes a card out of the game by making it `reference`.
    """
    return [entry for entry in world.content.of_kind(kind) if entry.level in (Level.AUTO, Level.PROMPTED)]


def sector_deck(sector: int) -> str:
    return f"sector-{sector}"


def check_decks(world: Station) -> None:
    """Refuse decks from which a content pack has taken too much to make a run."""
    rooms = [world.content.profile(entry.id, RoomCard) for entry in cards_of(world, "room")]
    if len(rooms) < len(Wall):
        raise DeckLacks("rooms")
    if not any(room.red for room in rooms):
        raise DeckLacks("red-door")
    manned = {world.content.profile(entry.id, EntityCard).sector for entry in cards_of(world, ENTITY)}
    if len(manned) < LAST_SECTOR:
        raise DeckLacks("entities")
    if not cards_of(world, GATEKEEPER):
        raise DeckLacks("gatekeeper")


def has_pack_cards(world: Station) -> bool:
    return any(entry.provenance is not Provenance.STAND_IN for kind in _KINDS for entry in cards_of(world, kind))


def deal(context: Run) -> None:
    for piles, pack in _packs(context):
        cards = context.shuffled("the-deal", pack)
        for place, pile in enumerate(piles):
            context.state.decks[pile] = Deck(cards=cards[place :: len(piles)])
    context.state.decks |= {USED_ROOMS: Deck(), USED_MISSIONS: Deck()}


def redeal(context: Run) -> None:
    """Fill the face-down places of a view with the cards that are not known to be anywhere else."""
    state = context.state
    known = {card for deck in state.decks.values() for card in (*deck.cards, *deck.discards)}
    known |= {*state.hand, *(mission.card for mission in state.missions), state.room.card if state.room else ""}
    known |= {piece.profile or "" for piece in context.in_play(ENTITY)}
    for piles, pack in _packs(context):
        unseen = iter(context.shuffled("the-deal", [card for card in pack if card not in known]))
        for deck in (state.decks[pile] for pile in piles):
            deck.cards = [next(unseen, card) if card == FACE_DOWN else card for card in deck.cards]


def draw(context: Run, pile: str, refill_from: str | None = None) -> str | None:
    """Draw the top card. An empty pile is first remade from its discards, or from those of `refill_from`."""
    deck, used = context.state.decks[pile], context.state.decks[refill_from or pile]
    if not deck.cards and used.discards:
        deck.cards, used.discards = context.shuffled(f"{pile}-pile", used.discards), []
        context.emit(PileReshuffled(pile=str(pile)))
    return deck.cards.pop() if deck.cards else None


def discard(context: Run, pile: str, card: str) -> None:
    context.state.decks[pile].discards.append(card)


def _packs(world: Station) -> Iterator[tuple[list[str], list[str]]]:
    """Each set of cards that is shuffled together, after the piles that it is dealt into."""
    yield [wall.value for wall in Wall], [entry.id for entry in cards_of(world, "room")]
    yield [corner.value for corner in Corner], [entry.id for entry in cards_of(world, "mission")]
    yield [COLONEL], [entry.id for entry in cards_of(world, "colonel-card")]
    sectors = {entry.id: world.content.profile(entry.id, EntityCard).sector for entry in cards_of(world, ENTITY)}
    for sector in range(1, LAST_SECTOR + 1):
        yield [sector_deck(sector)], [card for card in sectors if sectors[card] == sector]
