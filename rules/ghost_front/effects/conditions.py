"""What a clause may ask of its situation. `piece` is whoever is acting, and `other` whom they act on."""

from typing import Annotated

from rules.core.content.script import Named
from rules.core.effects.held_effect import HeldEffect
from rules.core.effects.moments import AfterMove, Moment
from rules.ghost_front import figures
from rules.ghost_front.battle.locks import THRESHOLD, locks_on, stage
from rules.ghost_front.battle.sight import sees
from rules.ghost_front.figures import MIND, borne, comrades, hunter_class, hunters, immune, near, standing
from rules.ghost_front.moments import VOCABULARY, Cause, Deciding, Harm, Roll
from rules.ghost_front.profiles import BehaviourProfile, HunterClassProfile, Kind
from rules.ghost_front.state import Mission, Restriction

condition = VOCABULARY.condition

# Rolls


@condition
def rolling(mission: Mission, held: HeldEffect, moment: Moment, *tests: Annotated[str, Named("roll")]) -> bool:
    return isinstance(moment, Roll) and moment.test in tests


@condition
def natural(mission: Mission, held: HeldEffect, moment: Moment, *faces: int) -> bool:
    return isinstance(moment, Roll) and any(face in faces for face in moment.dice)


@condition
def through_cover(mission: Mission, held: HeldEffect, moment: Moment) -> bool:
    return isinstance(moment, Roll) and moment.cover > 0


@condition
def class_roll(mission: Mission, held: HeldEffect, moment: Moment) -> bool:
    """Whether this is the roll that Friends and Foes change for the hunter's class."""
    if not isinstance(moment, Roll) or (own := hunter_class(mission, moment.piece)) is None:
        return False
    return mission.content.profile(own, HunterClassProfile).roll == moment.test


@condition
def relation_is(mission: Mission, held: HeldEffect, moment: Moment, amount: int) -> bool:
    return mission.tally("relation", moment).total == amount


# Whoever is acting


@condition
def moved(mission: Mission, held: HeldEffect, moment: Moment) -> bool:
    return moment.piece is not None and mission.state.turn(moment.piece).moved


@condition
def movement_spent(mission: Mission, held: HeldEffect, moment: Moment) -> bool:
    return moment.piece is not None and mission.state.turn(moment.piece).movement_spent


@condition
def moving_by(
    mission: Mission, held: HeldEffect, moment: Moment, *ways: Annotated[str, Named("way of moving")]
) -> bool:
    return isinstance(moment, AfterMove) and moment.how in ways and moment.path.length > 0


@condition
def hurt(mission: Mission, held: HeldEffect, moment: Moment) -> bool:
    return moment.piece is not None and figures.trauma(mission, moment.piece) > 0


@condition
def below_half(mission: Mission, held: HeldEffect, moment: Moment) -> bool:
    hunter = moment.piece
    return hunter is not None and not immune(hunter) and hunter.counters[MIND] * 2 < mission.stat(hunter, MIND)


@condition
def alone(mission: Mission, held: HeldEffect, moment: Moment, radius: float) -> bool:
    return moment.piece is not None and not near(moment.piece, comrades(mission, moment.piece), radius)


@condition
def fired_last_round(mission: Mission, held: HeldEffect, moment: Moment) -> bool:
    fired = {(shot.hunter, shot.slot) for shot in mission.state.shots if shot.round == mission.state.round - 1}
    return moment.piece is not None and (moment.piece.id, moment.slot) in fired


@condition
def last_to_lock(mission: Mission, held: HeldEffect, moment: Moment) -> bool:
    """Whether every comrade already has a Lock on the target, and the house rule for small squads is in force."""
    if moment.piece is None or moment.other is None or not mission.state.options.house("short_handed"):
        return False
    locked = {lock.hunter for lock in locks_on(mission, moment.other)}
    return all(friend.id in locked for friend in comrades(mission, moment.piece))


@condition
def squad_unstarted(mission: Mission, held: HeldEffect, moment: Moment) -> bool:
    squad = hunters(mission, moment.piece.team) if moment.piece else []
    return not any(mission.state.turn(hunter).begun for hunter in squad)


@condition
def harmed_by(mission: Mission, held: HeldEffect, moment: Moment, *causes: Cause) -> bool:
    return isinstance(moment, Harm) and moment.cause in causes


@condition
def curbed(mission: Mission, held: HeldEffect, moment: Moment, *curbs: Restriction) -> bool:
    return moment.piece is not None and mission.state.turn(moment.piece).curb in curbs


@condition
def called_off(mission: Mission, held: HeldEffect, moment: Moment) -> bool:
    return bool(getattr(moment, "cancelled", False))


@condition
def harmless_row(mission: Mission, held: HeldEffect, moment: Moment) -> bool:
    return isinstance(moment, Deciding) and mission.content.profile(moment.row.id, BehaviourProfile).harmless


# Whom they act on


@condition
def other_size_from(mission: Mission, held: HeldEffect, moment: Moment, size: int) -> bool:
    return moment.other is not None and mission.stat(moment.other, "size") >= size


@condition
def other_slipped(mission: Mission, held: HeldEffect, moment: Moment) -> bool:
    return moment.other is not None and mission.state.haunting(moment.other).slipped


@condition
def other_has_panic(mission: Mission, held: HeldEffect, moment: Moment) -> bool:
    return moment.other is not None and bool(borne(mission, moment.other, Kind.ENTITY_PANIC))


@condition
def other_is_source(mission: Mission, held: HeldEffect, moment: Moment) -> bool:
    return moment.other is not None and moment.other.id == held.effect.source


@condition
def attacked_before(mission: Mission, held: HeldEffect, moment: Moment) -> bool:
    return bool(moment.piece and moment.other and moment.piece.id in mission.state.haunting(moment.other).attackers)


@condition
def paired_fire(mission: Mission, held: HeldEffect, moment: Moment) -> bool:
    """Whether a comrade has fired another class of weapon at the same target this round."""
    hunter, target = moment.piece, moment.other
    if hunter is None or target is None:
        return False
    friends = {each.id for each in mission.state.pieces.values() if hunter.is_ally_of(each)}
    shots = [shot for shot in mission.state.shots if shot.round == mission.state.round and shot.target == target.id]
    return any(shot.hunter in friends and shot.slot != moment.slot for shot in shots)


# The bearer


@condition
def bearer_locked(mission: Mission, held: HeldEffect, moment: Moment) -> bool:
    return bool(locks_on(mission, held.piece))


@condition
def bearer_at_threshold(mission: Mission, held: HeldEffect, moment: Moment) -> bool:
    return stage(mission, held.piece) == THRESHOLD


@condition
def bearer_acting(mission: Mission, held: HeldEffect, moment: Moment) -> bool:
    """Whether the bearer is activating. Teammates' activations may overlap, so a hunter's own turn is what counts."""
    turn = mission.state.turn(held.piece)
    return mission.state.active == held.piece.id or (turn.begun and not turn.done)


@condition
def bearer_sees(mission: Mission, held: HeldEffect, moment: Moment) -> bool:
    return moment.piece is not None and standing(held.piece, moment.piece) and sees(mission, held.piece, moment.piece)
