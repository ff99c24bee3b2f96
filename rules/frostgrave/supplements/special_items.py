"""The reactions of the supplements' items and traits that need one of their own."""

from dataclasses import replace

from rules.core.context.world import nearest_first
from rules.core.effects.moments import Moment
from rules.core.effects.vocabulary import HeldEffect
from rules.core.state.effect import Effect, Until
from rules.frostgrave.battle import activation
from rules.frostgrave.battle.contact import may_target, near, opponents
from rules.frostgrave.battle.damage import armour
from rules.frostgrave.battle.forced_moves import transport
from rules.frostgrave.battle.movement import mover_for
from rules.frostgrave.battle.rolls import chance_roll, stat_roll
from rules.frostgrave.battle.shooting import Bolt, resolve_bolt
from rules.frostgrave.events import Noted
from rules.frostgrave.figures import carried, foes, health
from rules.frostgrave.magic.conjuring import beside, conjure
from rules.frostgrave.moments import VOCABULARY, Failing, Harm, Invocation, Struck
from rules.frostgrave.mutations.reactions import soak
from rules.frostgrave.state import Play
from rules.frostgrave.supplements.conditions import SWITCHED_ON
from rules.frostgrave.supplements.consequences import transform
from rules.frostgrave.supplements.reactions import discard
from rules.frostgrave.topics import CHARM, agrees

_FAITHFUL_ARMOUR = 10


@VOCABULARY.reaction
def soften(
    play: Play, held: HeldEffect, moment: Harm | Struck, most: int | None = None, chance: int = 0, spare: bool = False
) -> bool:
    """Take some or all of the damage off; with `spare`, just enough to leave 1 Health. `chance` is a d20 to reach."""
    total = int(min(moment.damage.total, moment.room) if isinstance(moment, Struck) else moment.damage.total)
    if total <= 0 or (chance and chance_roll(play, held.entry) < chance):
        return False
    if not chance and not agrees(play, held.piece, CHARM, held.entry.name):
        return False
    soaked = total - health(held.piece) + 1 if spare else min(total, most or total)
    moment.damage = moment.damage.plus(held.entry.name, -soaked)
    held.effect.memory[SWITCHED_ON] = True
    return True


@VOCABULARY.reaction
def soak_until_broken(play: Play, held: HeldEffect, moment: Harm, most: int, total: int) -> None:
    soaked = min(most, total - held.effect.spent, int(moment.damage.total))
    moment.damage = moment.damage.plus(held.entry.name, -soaked)
    held.effect.spent += soaked
    if held.effect.spent >= total:
        discard(play, held, moment)


@VOCABULARY.reaction
def just_pass(play: Play, held: HeldEffect, moment: Failing) -> bool:
    if moment.roll.total >= moment.needed or not agrees(play, held.piece, CHARM, held.entry.name):
        return False
    roll = moment.roll.on(max(2, int(moment.roll.base)))  # A natural 1 would fail whatever was added.
    moment.roll = roll.plus(held.entry.name, moment.needed - roll.total)
    held.effect.memory[SWITCHED_ON] = True
    return True


@VOCABULARY.reaction
def work_spell(play: Play, held: HeldEffect, moment: Invocation, spell: str) -> None:
    """Cast a spell from an item with no roll, as a scroll does."""
    play.invoke(spell, replace(moment, entry=spell, result=play.state.options.scroll_roll))


@VOCABULARY.reaction
def let_loose(play: Play, held: HeldEffect, moment: Invocation, creature: str) -> None:
    conjure(play, creature, moment.place or beside(play, moment.user), maker=moment.user)


@VOCABULARY.reaction
def pounce(play: Play, held: HeldEffect, moment: Moment, distance: float) -> None:
    """Appear in combat with the nearest treasure carrier in range."""
    hunter = held.piece
    close = [piece for piece in near(play, hunter.body, distance) if piece in foes(play, hunter)]
    laden = [
        piece for piece in nearest_first(hunter, close) if carried(play, piece) and may_target(play, hunter, piece)
    ]
    if laden and not opponents(play, hunter):
        flight = mover_for(play, hunter, 2 * distance, unhindered=True).approach(laden[0].body)
        transport(play, hunter, flight.end, "teleport")


@VOCABULARY.reaction
def get_up(play: Play, held: HeldEffect, moment: Moment) -> None:
    if activation.actions_left(play, held.piece):
        play.emit(Noted(what="stood-up", piece=held.piece.ref))
        play.end_effect(held, quiet=True)
        activation.spend(play, held.piece, deed=False)


@VOCABULARY.reaction
def soak_each_game(play: Play, held: HeldEffect, moment: Harm, total: int) -> None:
    soak(play, held, moment, total)


@VOCABULARY.reaction
def keep_faith(play: Play, held: HeldEffect, moment: Struck) -> bool:
    """Offer to use 10 plus Will as Armour, only when that beats the bearer's own."""
    gain = _FAITHFUL_ARMOUR + play.stat(held.piece, "will") - armour(play, held.piece, moment.tags)
    return gain > 0 and soften(play, held, moment, most=int(gain))


@VOCABULARY.reaction
def gain_time(play: Play, held: HeldEffect, moment: Invocation, actions: int) -> None:
    for _ in range(actions):
        lasts = Until(moment="activation-end", piece=moment.user.id)
        play.add_effect(Effect(definition="borrowed-time", until=lasts), moment.user, quiet=True)


@VOCABULARY.reaction
def throw_off_poison(play: Play, held: HeldEffect, moment: Moment, needed: int) -> None:
    """Make one Will Roll against each poisoning."""
    piece = held.piece
    poison = piece.effect("poisoned")
    if poison and piece.position and not poison.memory.get(held.entry.id):
        poison.memory[held.entry.id] = True
        if not stat_roll(play, piece, "will", needed, held.entry.name):
            play.end_effect(play.hold(poison, piece))


@VOCABULARY.reaction
def shake_ground(play: Play, held: HeldEffect, moment: Invocation, bonus: int, radius: float, felling: float) -> None:
    user = moment.user
    close = near(play, user.body, felling)
    for piece in [each for each in near(play, user.body, radius) if each is not user]:
        before = health(piece)
        resolve_bolt(play, Bolt(held.entry.name, bonus, frozenset(), user), piece)
        if piece in close and piece.position and health(piece) < before:
            play.add_effect(Effect(definition="prone"), piece)


@VOCABULARY.reaction
def combust(play: Play, held: HeldEffect, moment: Moment, creature: str, at_least: int) -> None:
    piece = held.piece
    if piece.position and chance_roll(play, held.entry) >= at_least:
        play.end_effect(held, quiet=True)
        transform(play, piece, creature)
        for foe in opponents(play, piece):
            resolve_bolt(play, Bolt(held.entry.name, 0, frozenset(("magic", "elemental")), piece), foe)
