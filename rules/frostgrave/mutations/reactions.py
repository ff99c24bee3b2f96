"""What mutations do to a roll or to damage while it is being worked out."""

from rules.core.content.clauses import Modify, Permit
from rules.core.effects.moments import Moment, StepEnd
from rules.core.effects.vocabulary import HeldEffect
from rules.core.state.effect import Until
from rules.frostgrave.battle.activation import actions_allowed
from rules.frostgrave.battle.contact import opponents
from rules.frostgrave.battle.damage import CRITICAL_DAMAGE, hurt
from rules.frostgrave.battle.rolls import D20, capped
from rules.frostgrave.figures import health
from rules.frostgrave.moments import VOCABULARY, Blow, Harm, Hurt, Rolled, Rolling, Struck
from rules.frostgrave.mutations.conditions import damage_of
from rules.frostgrave.mutations.lasting_steps import passing_effect
from rules.frostgrave.state import Play
from rules.frostgrave.topics import CHARM, agrees


@VOCABULARY.reaction
def adjust(play: Play, held: HeldEffect, moment: Rolling, bonus: int) -> None:
    moment.roll = capped(moment.roll.plus(held.entry.name, bonus))


@VOCABULARY.reaction
def unnerve(play: Play, held: HeldEffect, moment: Rolling, bonus: int) -> None:
    if moment.piece and moment.piece.id not in held.effect.memory:
        held.effect.memory[moment.piece.id] = True
        adjust(play, held, moment, bonus)


@VOCABULARY.reaction
def fight_minds(play: Play, held: HeldEffect, moment: Rolling, bonus: int, both: bool) -> None:
    """Put Will in the place of Fight, if that leaves the bearer better off."""
    own = moment.piece is held.piece
    if foe := moment.other if own else moment.piece:
        mine = bonus + both * (play.stat(held.piece, "will") - play.stat(held.piece, "fight"))
        theirs = play.stat(foe, "will") - play.stat(foe, "fight")
        if mine > theirs:
            adjust(play, held, moment, int(mine if own else theirs))


@VOCABULARY.reaction
def sharpen(play: Play, held: HeldEffect, moment: Rolled, lowest: int) -> bool:
    if not lowest <= moment.roll.base < D20:
        return False
    play.report(held)
    moment.roll = moment.roll.on(D20)
    return True


@VOCABULARY.reaction
def shun_faces(play: Play, held: HeldEffect, moment: Rolled, faces: list[int]) -> None:
    if moment.roll.base in faces:
        play.report(held)
        moment.roll = moment.roll.on(play.roll("re-roll", D20))


@VOCABULARY.reaction
def favour_evens(play: Play, held: HeldEffect, moment: Rolled, bonus: int, highest: int = D20) -> None:
    if moment.roll.base % 2 == 0 and moment.roll.base <= highest:
        moment.roll = capped(moment.roll.plus(held.entry.name, bonus))


@VOCABULARY.reaction
def sear(play: Play, held: HeldEffect, moment: Blow, damage: int) -> None:
    if moment.amount and moment.other:
        hurt(play, moment.other, damage, ("attack", "magic", "elemental"), by=moment.piece, cause=held.entry.name)


@VOCABULARY.reaction
def backlash(play: Play, held: HeldEffect, moment: Blow) -> None:
    if damage := moment.dealt // 2:
        hurt(play, held.piece, damage, ("magic",), cause=held.entry.name)


@VOCABULARY.reaction
def finish_off(play: Play, held: HeldEffect, moment: Harm, damage: int) -> None:
    if moment.piece and moment.damage.total < health(moment.piece) <= moment.damage.total + damage:
        moment.damage = moment.damage.plus(held.entry.name, damage)


@VOCABULARY.reaction
def deepen_critical(play: Play, held: HeldEffect, moment: Harm, damage: int) -> None:
    moment.damage = moment.damage.plus(held.entry.name, damage - CRITICAL_DAMAGE)


@VOCABULARY.reaction
def soak(play: Play, held: HeldEffect, moment: Harm | Struck, total: int) -> None:
    soaked = max(0, min(total - held.effect.spent, int(moment.damage.total)))
    moment.damage = moment.damage.plus(held.entry.name, -soaked)
    held.effect.spent += soaked


@VOCABULARY.reaction
def shed_skin(play: Play, held: HeldEffect, moment: Hurt, total: int) -> None:
    """Take the bearer's first damage off its maximum Health too."""
    if (lost := min(total - held.effect.spent, damage_of(moment))) > 0:
        held.effect.spent += lost
        play.add_effect(
            passing_effect(play.content, held, modify=(Modify(value="health", add=-lost),)), held.piece, quiet=True
        )


@VOCABULARY.reaction
def mitigate(play: Play, held: HeldEffect, moment: Harm | Struck, amount: int) -> bool:
    """Lessen damage or, when struck, add Armour. Sensibly, it waits until none is wasted or the figure would fall."""
    amount = min(amount, moment.room) if isinstance(moment, Struck) else amount
    damage = int(moment.damage.total)
    worth_it = damage >= min(amount, health(held.piece))
    if min(damage, amount) <= 0 or not agrees(play, held.piece, CHARM, held.entry.name, sensible=worth_it):
        return False
    moment.damage = moment.damage.plus(held.entry.name, -min(amount, damage))
    return True


@VOCABULARY.reaction
def cling_to_life(play: Play, held: HeldEffect, moment: Harm) -> bool:
    if (excess := moment.damage.total - health(held.piece) + 1) <= 0:
        return False
    moment.damage = moment.damage.plus(held.entry.name, -excess)
    return True


@VOCABULARY.reaction
def stand_apart(play: Play, held: HeldEffect, moment: Moment) -> None:
    """Keep the spell that is about to take effect from attacking the bearer or making it fail a roll."""
    effect = passing_effect(play.content, held, permit=(Permit(grants=("aloof", "passes")),))
    effect.until = Until(moment=StepEnd.name)
    effect.seen_by = ()
    play.add_effect(effect, held.piece, quiet=True)


@VOCABULARY.reaction
def note_freedom(play: Play, held: HeldEffect, moment: Moment) -> None:
    held.effect.memory["free"] = actions_allowed(play, held.piece) > 0 and not opponents(play, held.piece)
