"""Entities and the Gatekeeper as pieces: drawing them, queueing them and reading their cards."""

from rules.core.content.entries import Entry
from rules.core.state.pieces import Piece
from rules.ghost_star.battle.decks import draw, sector_deck
from rules.ghost_star.events import EnemyAppeared
from rules.ghost_star.profiles import EnemyCard, EntityCard, GatekeeperCard
from rules.ghost_star.state import ENTITY, GATEKEEPER, Run, Station

STRIKES = "strikes"
FIRST_STRIKE = "first-strike"

ENGAGED = "engaged"
"""First Strike has been settled."""
POISED = "poised"
"""Its strike is the next thing to happen."""
AMBUSHING = "ambushing"
"""Its first-attack ability comes with its next strike."""
SUMMONED = "summoned"


def enemies(world: Station) -> list[Piece]:
    """The enemies present, in the order in which they are fought: as drawn, with the Gatekeeper last."""
    present = [piece for piece in world.in_play(ENTITY, GATEKEEPER) if piece.profile]
    return sorted(present, key=lambda piece: piece.kind == GATEKEEPER)


def opponent(world: Station) -> Piece | None:
    """The enemy that the captain is exchanging strikes with."""
    return next((piece for piece in enemies(world)[:1] if ENGAGED in piece.statuses), None)


def enemy_card(world: Station, entry_id: str | None) -> EnemyCard:
    entry = world.content[entry_id or ""]
    return world.content.profile(entry.id, GatekeeperCard if entry.kind == GATEKEEPER else EntityCard)


def enemy_piece(world: Station, entry: Entry) -> Piece:
    card = enemy_card(world, entry.id)
    return Piece(
        kind=entry.kind,
        name=entry.name,
        profile=entry.id,
        side="station",
        stats={STRIKES: card.strikes, FIRST_STRIKE: card.first_strike},
        counters={STRIKES: card.strikes},
    )


def draw_entity(context: Run, sector: int, *, summoned: bool = False) -> None:
    if card := draw(context, sector_deck(sector)):
        entry = context.content[card]
        piece = context.add(enemy_piece(context, entry))
        piece.set_status(SUMMONED, summoned)
        context.emit(EnemyAppeared(name=piece.name, text=entry.text, summoned=summoned))
