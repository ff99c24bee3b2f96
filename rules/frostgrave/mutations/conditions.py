"""The conditions that the mutations' phrases put in a `when`."""

from rules.core.effects.moments import ActivationStart, AfterMove, Moment
from rules.core.effects.vocabulary import HeldEffect
from rules.core.geometry.path_crossings import first_within
from rules.core.geometry.sight import sight_blocker
from rules.core.geometry.space import gap, within
from rules.frostgrave import figures as reading
from rules.frostgrave.battle.activation import actions_allowed, progress
from rules.frostgrave.battle.contact import can_see
from rules.frostgrave.battle.damage import CRITICAL
from rules.frostgrave.battle.melee import support
from rules.frostgrave.magic.conditions import failed_test
from rules.frostgrave.magic.line_of_fire import may_stray
from rules.frostgrave.moments import (
    VOCABULARY,
    Blow,
    Clashed,
    Harm,
    Hurt,
    Initiative,
    Invocation,
    Rolled,
    Slain,
    Targeting,
)
from rules.frostgrave.state import View

ACTIVE = "-active"
"""Added to a mutation's id, this names what it lays on a figure for a time."""


@VOCABULARY.condition
def bearer(view: View, held: HeldEffect, moment: Moment, *test: str) -> bool:
    """Whether another condition holds of the bearer, whoever's moment it is."""
    return not failed_test(view, held.entry, (" ".join(test),), held.piece, held.piece)


@VOCABULARY.condition
def is_bearer(view: View, held: HeldEffect, moment: Moment) -> bool:
    return moment.piece is not None and moment.piece.id == held.piece.id


@VOCABULARY.condition
def comrade(view: View, held: HeldEffect, moment: Moment) -> bool:
    return moment.piece is not None and moment.piece.team == held.piece.team


@VOCABULARY.condition
def runs_wild(view: View, held: HeldEffect, moment: Moment) -> bool:
    return moment.piece is not None and moment.piece.team == reading.WILD


@VOCABULARY.condition
def is_wounded(view: View, held: HeldEffect, moment: Moment) -> bool:
    return moment.piece is not None and reading.is_wounded(view, moment.piece)


@VOCABULARY.condition
def half_dead(view: View, held: HeldEffect, moment: Moment) -> bool:
    return reading.health(held.piece) <= reading.full_health(view, held.piece) // 2


@VOCABULARY.condition
def down_by_more_than(view: View, held: HeldEffect, moment: Moment, amount: str) -> bool:
    return reading.full_health(view, held.piece) - reading.health(held.piece) > int(amount)


@VOCABULARY.condition
def stat_above(view: View, held: HeldEffect, moment: Moment, stat: str, least: str) -> bool:
    return moment.piece is not None and view.stat(moment.piece, stat) > int(least)


@VOCABULARY.condition
def turn_after(view: View, held: HeldEffect, moment: Moment, turn: str) -> bool:
    return view.state.round > int(turn)


@VOCABULARY.condition
def present(view: View, held: HeldEffect, moment: Moment, flag: str) -> bool:
    return any(view.has(piece, flag) for piece in reading.figures(view))


@VOCABULARY.condition
def hostile_present(view: View, held: HeldEffect, moment: Moment, flag: str) -> bool:
    return any(view.has(piece, flag) for piece in reading.foes(view, held.piece))


@VOCABULARY.condition
def victim_wears(view: View, held: HeldEffect, moment: Moment, entry: str) -> bool:
    return moment.other is not None and moment.other.effect(entry) is not None


@VOCABULARY.condition
def other_casts(view: View, held: HeldEffect, moment: Moment) -> bool:
    return moment.other is not None and (reading.is_caster(moment.other) or view.has(moment.other, "spellcaster"))


@VOCABULARY.condition
def supported(view: View, held: HeldEffect, moment: Moment) -> bool:
    piece, foe = moment.piece, moment.other
    return piece is not None and foe is not None and support(view, piece, foe) > support(view, foe, piece)


@VOCABULARY.condition
def foremost(view: View, held: HeldEffect, moment: Moment, flag: str) -> bool:
    """Whether this is the first of the bearer's effects to grant the flag, so that two of a kind count once."""
    first = view.granter(flag, held.piece)
    return first is not None and first.effect is held.effect


@VOCABULARY.condition
def copy(view: View, held: HeldEffect, moment: Moment, number: str) -> bool:
    """Whether this is the bearer's second, or other given, copy of the effect."""
    copies = [effect for effect in held.piece.effects if effect.definition == held.effect.definition]
    return any(effect is held.effect for effect in copies[int(number) - 1 : int(number)])


@VOCABULARY.condition
def already_active(view: View, held: HeldEffect, moment: Moment) -> bool:
    """Whether what it last laid on its bearer is still there, and would be once the bearer had begun to act."""
    laid = held.piece.effect(held.entry.id + ACTIVE)
    if laid is None or laid.memory.get("toggles"):
        return False
    return not (laid.until and laid.until.moment == ActivationStart.name) or held.piece.id in view.state.activations


@VOCABULARY.condition
def sees_bearer(view: View, held: HeldEffect, moment: Moment) -> bool:
    return moment.piece is not None and can_see(view, moment.piece, held.piece)


@VOCABULARY.condition
def idled(view: View, held: HeldEffect, moment: Moment) -> bool:
    piece = held.piece
    return piece.controller is not None and not progress(view, piece).taken and actions_allowed(view, piece) > 0


@VOCABULARY.condition
def stood_still(view: View, held: HeldEffect, moment: Moment) -> bool:
    return bool(held.effect.memory.get("free")) and not progress(view, held.piece).moved


@VOCABULARY.condition
def walked(view: View, held: HeldEffect, moment: Moment, least: str) -> bool:
    return isinstance(moment, AfterMove) and moment.how == "move" and within(float(least), moment.path.length)


@VOCABULARY.condition
def passed_bearer(view: View, held: HeldEffect, moment: Moment, distance: str) -> bool:
    """Whether the figure's move action brought it this near the bearer."""
    if not (isinstance(moment, AfterMove) and moment.how == "move" and moment.piece and moment.piece.position):
        return False
    body, centre = moment.piece.body, held.piece.body
    if within(gap(body.moved_to(moment.path.start), centre), float(distance)):
        return False
    return first_within(moment.path, body, centre, float(distance)) is not None


@VOCABULARY.condition
def close_to(view: View, held: HeldEffect, moment: Moment, flag: str, distance: str) -> bool:
    piece = held.piece
    others = [other for other in reading.figures(view) if other is not piece] if piece.position else []
    return any(within(gap(piece.body, other.body), float(distance)) and view.has(other, flag) for other in others)


@VOCABULARY.condition
def targeting_by(view: View, held: HeldEffect, moment: Moment, how: str) -> bool:
    return isinstance(moment, Targeting) and moment.how == how


@VOCABULARY.condition
def shooting(view: View, held: HeldEffect, moment: Moment) -> bool:
    """Whether the figure means to shoot: with a weapon, or with a spell that makes a shooting attack."""
    if not isinstance(moment, Targeting):
        return False
    by_spell = moment.how in view.content and may_stray(view.content[moment.how])
    return moment.how == "shot" or by_spell


@VOCABULARY.condition
def spell_worked(view: View, held: HeldEffect, moment: Moment) -> bool:
    return isinstance(moment, Invocation) and not moment.failed


@VOCABULARY.condition
def untargeted(view: View, held: HeldEffect, moment: Moment) -> bool:
    """Whether the spell covers an area."""
    return isinstance(moment, Invocation) and not moment.other and "reach" in view.content[moment.entry].profile


@VOCABULARY.condition
def casting_school(view: View, held: HeldEffect, moment: Moment, school: str) -> bool:
    return isinstance(moment, Invocation) and view.content[moment.entry].profile.get("school") == school


@VOCABULARY.condition
def proof_against(view: View, held: HeldEffect, moment: Moment, spell: str) -> bool:
    return view.has(Invocation(piece=moment.piece, entry=spell), "spell-proof")


@VOCABULARY.condition
def wounding(view: View, held: HeldEffect, moment: Moment) -> bool:
    return isinstance(moment, Blow) and moment.dealt > 0


@VOCABULARY.condition
def harm_of(view: View, held: HeldEffect, moment: Moment, least: str) -> bool:
    return damage_of(moment) >= int(least)


def damage_of(moment: Moment) -> int:
    """The damage that the moment's figure is about to take, or has just taken."""
    return int(moment.damage.total) if isinstance(moment, Harm) else moment.amount if isinstance(moment, Hurt) else 0


@VOCABULARY.condition
def critical_hit(view: View, held: HeldEffect, moment: Moment) -> bool:
    return isinstance(moment, Harm) and CRITICAL in moment.tags


@VOCABULARY.condition
def face(view: View, held: HeldEffect, moment: Moment, lowest: str, highest: str) -> bool:
    if isinstance(moment, Clashed):
        return int(lowest) <= moment.face <= int(highest)
    return isinstance(moment, Rolled | Initiative) and int(lowest) <= moment.roll.base <= int(highest)


@VOCABULARY.condition
def fell_within(view: View, held: HeldEffect, moment: Moment, distance: str) -> bool:
    if not (isinstance(moment, Slain) and moment.body and held.piece.position):
        return False
    return within(gap(held.piece.body, moment.body), float(distance))


@VOCABULARY.condition
def fell_in_sight(view: View, held: HeldEffect, moment: Moment) -> bool:
    if not (isinstance(moment, Slain) and moment.body and held.piece.position):
        return False
    return not sight_blocker(view.board, held.piece.body, moment.body)
