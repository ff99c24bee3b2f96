"""Gear, Esoterica, Contraptions and Concoctions."""

from rules.core.content.script import EntryName
from rules.core.effects.held_effect import HeldEffect
from rules.core.effects.moments import RoundEnd
from rules.core.geometry.mover import Mover
from rules.core.geometry.path import Path
from rules.core.geometry.space import within
from rules.core.model.tally import Tally
from rules.core.state.effect import Effect, Until
from rules.core.state.pieces import Piece
from rules.nightmares.battle.action_dice import FREE, full_pool, gain, gain_dice
from rules.nightmares.battle.damage import Threat, heal, revive, roll_defence
from rules.nightmares.battle.effect_memory import recalled_dice, recalled_numbers
from rules.nightmares.battle.fear import FEARS, TAKEN
from rules.nightmares.battle.monsters import run
from rules.nightmares.battle.movement import slip_away
from rules.nightmares.battle.sight import under_blast
from rules.nightmares.events import Defended, ItemUsed
from rules.nightmares.figures import adjacent_foes, afflict, distance, figures, foes, knock_down, stand_up, wounds
from rules.nightmares.moments import VOCABULARY, DealDice, FearRoll, RollFailed, Unleash, Urge, Wounding
from rules.nightmares.state import HUNTER, LURE, MONSTER, PRONE, Play
from rules.nightmares.topics import ESOTERICA, agrees

_WORTH_A_TOKEN = 0.6


def _recipient(held: HeldEffect, moment: Unleash) -> Piece:
    return moment.other or held.piece


def _spends_token(context: Play, held: HeldEffect, *, sensibly: bool) -> bool:
    if not agrees(context, held.piece, ESOTERICA, held.entry.name, sensibly=sensibly):
        return False
    context.end_effect(held, quiet=True)
    return True


@VOCABULARY.step
def ignore_wound(context: Play, held: HeldEffect, moment: Wounding) -> None:
    if not moment.spared_by and _spends_token(context, held, sensibly=True):
        moment.spared_by = held.entry.name


@VOCABULARY.step
def keep_calm(context: Play, held: HeldEffect, moment: FearRoll) -> None:
    if not moment.calmed and _spends_token(context, held, sensibly=True):
        moment.calmed = True
        context.emit(ItemUsed(piece=held.piece.ref, item=held.entry.name))


@VOCABULARY.step
def reroll_by_token(context: Play, held: HeldEffect, moment: RollFailed) -> None:
    matters = moment.chance >= _WORTH_A_TOKEN and not moment.tags.isdisjoint(("search", "close", "cast"))
    if not moment.again_by and _spends_token(context, held, sensibly=matters):
        moment.again_by = held.entry.name


@VOCABULARY.step
def bestow(context: Play, held: HeldEffect, moment: Unleash, condition: EntryName, this_turn: bool = False) -> None:
    afflict(context, _recipient(held, moment), condition, strength=moment.strength, this_turn=this_turn)


@VOCABULARY.step
def mend(context: Play, held: HeldEffect, moment: Unleash, amount: int, at_once: bool = False) -> None:
    """Heal Wounds. Healing that works `at_once` turns a spare Wound's worth into a Free Move."""
    patient = _recipient(held, moment)
    if at_once and wounds(context, patient) == 1:
        gain(patient, FREE)
    heal(context, patient, amount * moment.strength, held.piece, at_once=at_once)


@VOCABULARY.step
def raise_fallen(
    context: Play, held: HeldEffect, moment: Unleash, with_wounds: int, doubled: int | None = None
) -> None:
    left = doubled if doubled is not None and moment.strength > 1 else with_wounds
    revive(context, _recipient(held, moment), left, held.piece)


@VOCABULARY.step
def soothe(context: Play, held: HeldEffect, moment: Unleash) -> None:
    patient = _recipient(held, moment)
    for fear in [each for each in context.effects_on(patient) if each.entry.id in FEARS]:
        gain_dice(patient, [each for each in recalled_dice(fear.effect, TAKEN) if each in full_pool(context, patient)])
        context.end_effect(fear)
        if fear.entry.id == "frozen" and PRONE in patient.statuses:
            stand_up(context, patient)


@VOCABULARY.step
def energise(context: Play, held: HeldEffect, moment: Unleash, dice: list[int]) -> None:
    gain_dice(_recipient(held, moment), dice)


@VOCABULARY.step
def shrink_dice(context: Play, held: HeldEffect, moment: DealDice, sides: int) -> None:
    moment.dice = [sides for _ in moment.dice]
    context.end_effect(held, quiet=True)


@VOCABULARY.step
def break_away(
    context: Play, held: HeldEffect, moment: Unleash, inches: float = 0, share: float = 0, allies: float = 0
) -> None:
    """Leave melee by `inches`, or a `share` of the Move Rate. Engaged friends within `allies` inches follow suit."""
    user = held.piece
    near = [each for each in figures(context, HUNTER) if user.is_ally_of(each) and allies]
    for hunter in [user, *(each for each in near if within(distance(user, each), allies))]:
        if adjacent_foes(context, hunter):
            slip_away(context, hunter, inches + share * context.stat(hunter, "move"))


def _caught(context: Play, moment: Unleash) -> list[Piece]:
    blast = under_blast(context, moment.position.point, moment.blast * moment.strength) if moment.position else []
    return [piece for piece in blast if piece.kind == MONSTER]


@VOCABULARY.step
def afflict_blast(context: Play, held: HeldEffect, moment: Unleash, condition: EntryName) -> None:
    for creature in _caught(context, moment):
        centre = list(moment.position.point) if moment.position else []
        effect = Effect(definition=condition, until=Until(moment=RoundEnd.name), memory={"centre": [*centre]})
        context.add_effect(effect, creature)


@VOCABULARY.step
def dazzle(context: Play, held: HeldEffect, moment: Unleash, penalty: int) -> None:
    for creature in _caught(context, moment):
        roll = roll_defence(context, creature, Threat(None, penalty=Tally().plus(held.entry.name, -penalty)))
        context.emit(Defended(piece=creature.ref, roll=roll, result="saved" if roll.success else "stunned"))
        if not roll.success:
            knock_down(creature, penalty)
            afflict(context, creature, "stunned")


@VOCABULARY.step
def set_lure(context: Play, held: HeldEffect, moment: Unleash) -> None:
    """Put a lure on the board. At double strength it lasts a second turn."""
    if not context.admits(held.entry.name):
        return
    lure = context.add(
        Piece(
            kind=LURE,
            name=held.entry.name,
            label=context.content.word("nightmares.lure-label"),
            position=moment.position,
            height=0,
        )
    )
    until = Until(moment=RoundEnd.name, count=moment.strength)
    context.add_effect(Effect(definition="lured", until=until, pieces=[lure.id]), quiet=True)


@VOCABULARY.step
def follow_lure(context: Play, held: HeldEffect, moment: Urge, unless_within: float) -> None:
    creature = moment.piece
    lures = [piece for piece in context.on_board(LURE) if piece.id in held.effect.pieces]
    if moment.taken or not lures or creature is None or creature.kind != MONSTER:
        return

    def drawn(mover: Mover) -> Path:
        """Running into a Hunter locks it in melee."""
        return Path.stay(mover.body.position) if adjacent_foes(context, creature) else mover.approach(lures[0].body)

    if not any(within(distance(creature, foe), unless_within) for foe in foes(context, creature)):
        moment.taken = True
        run(context, creature, drawn, "lured")


@VOCABULARY.step
def recoil(context: Play, held: HeldEffect, moment: Urge) -> None:
    creature = held.piece
    if not moment.taken:
        moment.taken = True
        x, y = recalled_numbers(held.effect, "centre") or creature.body.position.point
        run(context, creature, lambda mover: mover.away_from((x, y)), "flee")


@VOCABULARY.step
def lose_activation(context: Play, held: HeldEffect, moment: Urge) -> None:
    """Cost a creature its activation. One that is stunned in mid-activation stays down, and still loses the next."""
    moment.taken = True
    if not moment.begun:
        context.end_effect(held)
