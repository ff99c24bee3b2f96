"""What injuries, bases and captains do during a game."""

from rules.core.effects.moments import Moment, RoundEnd
from rules.core.effects.vocabulary import HeldEffect
from rules.core.state.effect import Effect, Until
from rules.frostgrave.battle.damage import DOWN
from rules.frostgrave.battle.rolls import D20
from rules.frostgrave.events import SpellRolled
from rules.frostgrave.figures import SPELL, counted, is_caster
from rules.frostgrave.magic.casting import casting_bonus
from rules.frostgrave.moments import VOCABULARY, Blow, Invoked, Prepared, Situation
from rules.frostgrave.state import Play, View
from rules.frostgrave.topics import CHARM, agrees

_FIRST_CLASH = 2


@VOCABULARY.condition
def rolling(view: View, held: HeldEffect, moment: Moment) -> bool:
    """Whether the stat is wanted for a roll."""
    return isinstance(moment, Situation)


@VOCABULARY.condition
def out_of_game(view: View, held: HeldEffect, moment: Moment) -> bool:
    return isinstance(moment, Prepared)


@VOCABULARY.reaction
def stargaze(play: Play, held: HeldEffect, moment: Moment, effect: str) -> bool:
    if not agrees(play, held.piece, CHARM, held.entry.name, sensible=play.state.round >= _FIRST_CLASH):
        return False
    play.add_effect(Effect(definition=effect, until=Until(moment=RoundEnd.name)), held.piece, quiet=True)
    return True


@VOCABULARY.reaction
def summon_at_home(play: Play, held: HeldEffect, moment: Moment, spells: list[str]) -> None:
    """Cast these spells in turn before the game. If every one succeeds, the first takes effect."""
    wizard, margins = held.piece, []
    known = counted(wizard, SPELL)
    for spell in spells if all(each in known for each in spells) else ():
        roll = casting_bonus(play, Prepared(piece=wizard, entry=spell)).on(play.roll("casting", D20))
        margins.append(int(roll.total - known[spell]))
        name, cast = play.content[spell].name, margins[-1] >= 0
        play.emit(
            SpellRolled(caster=wizard.ref, spell=name, roll=roll, needed=known[spell], cast=cast, before_game=True)
        )
        if not cast:
            return
    if margins:
        result = known[spells[-1]] + margins[-1]
        play.invoke(spells[0], Invoked(piece=wizard, entry=spells[0], margin=margins[0], result=result))


@VOCABULARY.reaction
def notch(play: Play, held: HeldEffect, moment: Blow, points: int, for_casters: int) -> None:
    victim, report = moment.other, play.state.reports.get(held.piece.owner or "")
    if victim and report and moment.dealt and victim.out == DOWN and victim.team != held.piece.team:
        report.captains_feats += for_casters if is_caster(victim) else points
