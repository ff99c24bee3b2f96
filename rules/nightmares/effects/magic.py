"""What the spells do."""

from rules.core.effects.held_effect import HeldEffect
from rules.core.effects.moments import RoundEnd
from rules.core.geometry.board import Look, Tag, Terrain
from rules.core.model.tally import Tally
from rules.core.model.text_keys import text_key
from rules.core.state.effect import Effect, Until
from rules.core.state.pieces import Piece
from rules.nightmares.battle.action_dice import FREE, forfeit, full_pool, gain, gain_dice
from rules.nightmares.battle.casting import BARRIER_SIZE, barrier_outline
from rules.nightmares.battle.damage import Threat, defend
from rules.nightmares.battle.fear import take_hits
from rules.nightmares.battle.sight import under_blast, under_teardrop
from rules.nightmares.events import StanceChanged
from rules.nightmares.figures import afflict, is_up, knock_down
from rules.nightmares.moments import VOCABULARY, Unleash
from rules.nightmares.state import ACTED, MONSTER, WAITING, Play


def _smite(context: Play, caster: Piece, victims: list[Piece], weight: int) -> None:
    tags = frozenset({"dark-magic"} if caster.kind == MONSTER else ())
    for victim in filter(is_up, victims):
        defend(context, victim, Threat(caster, tags, Tally().plus(text_key("nightmares.weight"), -weight)))
        take_hits(context, victim, caster, 1)


@VOCABULARY.step
def bolt(context: Play, held: HeldEffect, moment: Unleash) -> None:
    _smite(context, held.piece, [moment.other] if moment.other else [], moment.strength)


@VOCABULARY.step
def fury(context: Play, held: HeldEffect, moment: Unleash) -> None:
    victims = under_teardrop(context, held.piece, moment.other) if moment.other else []
    _smite(context, held.piece, victims, moment.strength)


@VOCABULARY.step
def shockwave(context: Play, held: HeldEffect, moment: Unleash, blast: float, penalty: int) -> None:
    caster = held.piece
    for piece in under_blast(context, caster.body.position.point, blast):
        if piece.id != caster.id:
            knock_down(piece, penalty)
            context.emit(StanceChanged(piece=piece.ref, stance="prone"))


@VOCABULARY.step
def raise_barrier(context: Play, held: HeldEffect, moment: Unleash) -> None:
    if moment.position is None or not context.admits_terrain(held.entry.name):
        return
    wall = Terrain(
        id=context.state.next_id("barrier"),
        name=held.entry.name,
        look=Look.ARCANE,
        outline=barrier_outline(held.piece, moment.position),
        tags=(Tag.SOLID, Tag.OPAQUE),
        height=moment.position.z + BARRIER_SIZE,
    )
    context.add_terrain(wall)
    context.add_effect(
        Effect(definition=held.entry.id, until=Until(moment=RoundEnd.name), terrain=[wall.id]), quiet=True
    )


@VOCABULARY.step
def go_again(context: Play, held: HeldEffect, moment: Unleash) -> None:
    if ally := moment.other:
        forfeit(ally)
        gain_dice(ally, full_pool(context, ally)[-moment.strength :])
        gain(ally, FREE)
        ally.set_status(ACTED, on=False)
        ally.set_status(WAITING)
        afflict(context, ally, "second-wind", this_turn=True)
