"""The reactions of the potions, magic items and traits that need one of their own."""

from rules.core.effects.moments import Moment
from rules.core.effects.vocabulary import HeldEffect
from rules.core.model.text_keys import text_key
from rules.frostgrave.battle.contact import near
from rules.frostgrave.battle.damage import heal, hurt, lose_health
from rules.frostgrave.battle.rolls import D20, stat_roll
from rules.frostgrave.figures import WIZARD, full_health, health
from rules.frostgrave.moments import VOCABULARY, Failing, Invocation
from rules.frostgrave.state import Play
from rules.frostgrave.topics import CHARM, agrees


@VOCABULARY.reaction
def roll_again(play: Play, held: HeldEffect, moment: Failing) -> bool:
    if moment.roll.total >= moment.needed or not agrees(play, held.piece, CHARM, held.entry.name):
        return False
    play.report(held)
    moment.roll = moment.roll.on(play.roll("re-roll", D20))
    return True


@VOCABULARY.reaction
def top_up(play: Play, held: HeldEffect, moment: Failing, bonus: int) -> bool:
    """Offer a bonus to a failed roll, only when it would be enough."""
    enough = moment.roll.base > 1 and moment.roll.total < moment.needed <= moment.roll.total + bonus
    if not enough or not agrees(play, held.piece, CHARM, held.entry.name):
        return False
    moment.roll = moment.roll.plus(held.entry.name, bonus)
    return True


@VOCABULARY.reaction
def restore(play: Play, held: HeldEffect, moment: Invocation) -> None:
    """Heal the target to full Health, and end whatever lowers its stats for this game."""
    piece = moment.target
    for each in play.effects_on(piece):
        lowers = any(
            clause.add < 0 or clause.at_most is not None for clause in each.entry.modify if clause.value in piece.stats
        )
        if lowers and each.entry.kind in ("spell", "trap") and not any(clause.add > 0 for clause in each.entry.modify):
            play.end_effect(each)
    heal(play, piece, full_health(play, piece))


@VOCABULARY.reaction
def transfer_health(play: Play, held: HeldEffect, moment: Invocation, most: int | None = None) -> None:
    """Move Health from the user to the target: the amount that was chosen, or else up to `most`."""
    lacking = full_health(play, moment.target) - health(moment.target)
    amount = max(0, min(int(moment.choice or most or lacking), health(moment.user) - 1, lacking))
    lose_health(play, moment.user, amount, held.entry.name)
    heal(play, moment.target, amount)


@VOCABULARY.reaction
def bottle_up(play: Play, held: HeldEffect, moment: Invocation, flag: str, radius: float, needed: int) -> None:
    for piece in near(play, moment.user.body, radius):
        if play.has(piece, flag) and stat_roll(play, piece, "will", needed, held.entry.name):
            lose_health(play, piece, health(piece), held.entry.name, moment.user)


@VOCABULARY.reaction
def dream(play: Play, held: HeldEffect, moment: Moment, needed: int, gain: int, loss: int) -> None:
    if isinstance(moment, Invocation) and moment.user.kind == WIZARD and moment.user.owner:
        failed = stat_roll(play, moment.user, "will", needed, held.entry.name)
        play.state.reports[moment.user.owner].dreams += -loss if failed else gain


@VOCABULARY.reaction
def gasp(play: Play, held: HeldEffect, moment: Moment, needed: int, damage: int) -> None:
    if stat_roll(play, held.piece, "will", needed, held.entry.name):
        hurt(play, held.piece, damage, (), cause=text_key("frostgrave.being-out-of-water"))
