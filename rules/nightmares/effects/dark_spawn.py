"""The Dark Spawn's traits, the Atrocity's abilities, and failing lights."""

from contextlib import suppress

from rules.core.content.entries import Entry
from rules.core.content.script import EntryName
from rules.core.effects.held_effect import HeldEffect
from rules.core.effects.moments import AfterMove, Moment, RoundEnd
from rules.core.geometry.space import Body, bearing, gap, within
from rules.core.model.refusals import Refusal
from rules.core.state.effect import Effect, Until
from rules.core.state.pieces import Piece
from rules.nightmares.battle.action_dice import ACTION_DICE, full_pool, lose_dice
from rules.nightmares.battle.attacks import free_attack
from rules.nightmares.battle.casting import cast
from rules.nightmares.battle.damage import Threat, burn, defend, fell, heal
from rules.nightmares.battle.fear import face_terror, take_hits
from rules.nightmares.battle.movement import mover_for
from rules.nightmares.battle.rolls import NO_MODIFIERS, TARGET, doing, plain_roll, roll_dice
from rules.nightmares.battle.sight import require_sight, sees, under_blast, under_teardrop
from rules.nightmares.battle.waves import place_creature
from rules.nightmares.events import ActionTried, GroupArrived, LuckRolled, MinionDrained
from rules.nightmares.figures import adjacent_foes, distance, figures, foes, is_atrocity, is_up, knock_down, wounds
from rules.nightmares.moments import VOCABULARY, Arrival, BlowLanded, Scheme, Slaying, Wounding
from rules.nightmares.profiles import Spell
from rules.nightmares.state import HUNTER, MONSTER, PRONE, Play, View


@VOCABULARY.step
def explode(context: Play, held: HeldEffect, moment: Slaying, blast: float) -> None:
    caught = under_blast(context, moment.position.point, blast)
    if caught:
        context.report(held)
    for victim in filter(is_up, caught):
        defend(context, victim, Threat(None, frozenset({"unmodified"})))
        take_hits(context, victim, held.piece, 1)


@VOCABULARY.step
def horrify(context: Play, held: HeldEffect, moment: Moment, reach: float) -> None:
    horror, mover = held.piece, moment.piece
    if mover is None or (mover.id != horror.id and mover.kind != HUNTER):
        return
    for hunter in figures(context, HUNTER):
        known = (horror.profile or horror.name) in context.state.record(hunter.id).horrors
        if not known and within(distance(hunter, horror), reach) and sees(context, hunter, horror.body):
            face_terror(context, hunter, horror)


@VOCABULARY.step
def pounce(context: Play, held: HeldEffect, moment: AfterMove) -> bool:
    met = adjacent_foes(context, held.piece)
    charged = moment.how == "move" and PRONE not in held.piece.statuses
    if not charged or len(met) != 1 or len(adjacent_foes(context, met[0])) > 1:
        return False
    free_attack(context, held.piece, met[0], "savage")
    return True


@VOCABULARY.step
def lash_back(context: Play, held: HeldEffect, moment: BlowLanded) -> None:
    if moment.piece and is_up(moment.piece):
        context.report(held)
        defend(context, moment.piece, Threat(None))


@VOCABULARY.step
def shrug_off(context: Play, held: HeldEffect, moment: Wounding, penalty: int) -> None:
    if not moment.spared_by:
        moment.spared_by = held.entry.name
        knock_down(held.piece, penalty)


@VOCABULARY.step
def ignite(context: Play, held: HeldEffect, moment: BlowLanded) -> None:
    if moment.wounds and moment.other and is_up(moment.other):
        context.report(held)
        burn(context, moment.other, held.piece)


@VOCABULARY.step
def drive_back(context: Play, held: HeldEffect, moment: BlowLanded, inches: float) -> None:
    victim, wielder = moment.other, held.piece
    if not (moment.blocked and victim and victim.position and is_up(victim) and wielder.position):
        return
    roll = plain_roll(context, "footing", max(full_pool(context, victim), default=min(ACTION_DICE)))
    context.emit(ActionTried(piece=victim.ref, action="hold", roll=roll, subject=held.entry.name))
    if not roll.success:
        away = bearing(wielder.position.point, victim.position.point)
        context.move(victim, mover_for(context, victim).straight(away, inches), "push")


@VOCABULARY.step
def drink_life(context: Play, held: HeldEffect, moment: BlowLanded) -> bool:
    """Heal 1 when an attack wounds. It is declared on the bearer's first attack of the turn while it is wounded."""
    if not (moment.wounds and is_up(held.piece) and wounds(context, held.piece)):
        return False
    context.report(held)
    heal(context, held.piece, 1)
    return True


@VOCABULARY.step
def waste_declaration(context: Play, held: HeldEffect, moment: Moment) -> bool:
    return wounds(context, held.piece) > 0


@VOCABULARY.step
def siphon(context: Play, held: HeldEffect, moment: Scheme, reach: float) -> bool:
    atrocity = held.piece
    minions = [piece for piece in figures(context, MONSTER) if not is_atrocity(piece)]
    near = [piece for piece in minions if _in_view(context, atrocity, piece.body, reach)]
    if moment.taken or not near or not wounds(context, atrocity):
        return False
    victim = max(near, key=lambda piece: (not adjacent_foes(context, piece), -piece.stats.get("die", 0)))
    _claim(held, moment)
    context.emit(MinionDrained(piece=atrocity.ref, minion=victim.ref))
    heal(context, atrocity, 1)
    fell(context, victim, None)
    return True


@VOCABULARY.step
def resurrect(context: Play, held: HeldEffect, moment: Scheme, reach: float) -> None:
    atrocity, corpses = held.piece, context.state.corpses
    corpse = next((each for each in corpses if _in_view(context, atrocity, Body(each.position, 0.5), reach)), None)
    if moment.taken or corpse is None:
        return
    _claim(held, moment)
    roll = roll_dice(context, "resurrect", doing(atrocity), moment.dice, NO_MODIFIERS)
    entry = context.content[corpse.profile]
    context.emit(ActionTried(piece=atrocity.ref, action="raise", roll=roll, subject=entry.name))
    if roll.success and (risen := place_creature(context, entry, corpse.position)):
        corpses.remove(corpse)
        context.emit(GroupArrived(name=entry.name, pieces=(risen.ref,), site=""))
        context.announce(Arrival(piece=risen))


@VOCABULARY.step
def work_dark_magic(context: Play, held: HeldEffect, moment: Scheme, spells: list[EntryName], weight: int) -> None:
    """Once the Atrocity has closed in, cast whichever spell catches most Hunters and no minion."""
    atrocity = held.piece
    if moment.closing:
        return
    chances = [
        (_hunters_caught(context, atrocity, context.content[spell], hunter), context.content[spell], hunter)
        for spell in spells
        for hunter in sorted(foes(context, atrocity), key=lambda hunter: distance(atrocity, hunter))
    ]
    best = max(chances, key=lambda each: each[0], default=None)
    if best and best[0] and not moment.taken:
        _claim(held, moment)
        cast(context, atrocity, best[1], best[2], weight, moment.dice)


def _hunters_caught(world: View, caster: Piece, entry: Entry, target: Piece) -> int:
    spell = world.content.profile(entry.id, Spell)
    with suppress(Refusal):
        require_sight(world, caster, target.body, target.name, spell.range)
        caught = under_teardrop(world, caster, target) if spell.teardrop else [target]
        return len(caught) if all(map(caster.is_enemy_of, caught)) else 0
    return 0


def _claim(held: HeldEffect, moment: Scheme) -> None:
    moment.taken = True
    lose_dice(held.piece, moment.dice)


def _in_view(world: View, looker: Piece, target: Body, reach: float) -> bool:
    return within(gap(looker.body, target), reach) and sees(world, looker, target)


@VOCABULARY.step
def flicker(context: Play, held: HeldEffect, moment: Moment, dark: EntryName) -> None:
    face = context.roll("lights")
    result = "lit" if face >= TARGET else "dark"
    context.emit(LuckRolled(piece=None, name=held.entry.name, sides=6, face=face, result=result))
    if face < TARGET:
        context.add_effect(Effect(definition=dark, until=Until(moment=RoundEnd.name)), quiet=True)
