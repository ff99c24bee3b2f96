"""Bonus rewards and secondary objectives: noting each squad's feats as they happen, and counting them at the end."""

from collections.abc import Callable, Iterator
from typing import Literal

from rules.core.effects.held_effect import HeldEffect
from rules.core.effects.moments import AfterMove, Moment, PickUp
from rules.core.geometry.board import Terrain
from rules.core.geometry.shapes import gap_to
from rules.core.geometry.space import at, bearing, offset, within
from rules.core.state.pieces import Piece
from rules.ghost_front.battle.locks import locks_on
from rules.ghost_front.battle.sight import sees
from rules.ghost_front.events import AssetClaimed
from rules.ghost_front.figures import ASSET, contacts, entities, hunters, near, rivals, standing, unstable
from rules.ghost_front.moments import VOCABULARY, Personal, Reckoning
from rules.ghost_front.profiles import Slot
from rules.ghost_front.setup.deployment import in_zone
from rules.ghost_front.state import Mission, Play, Side

condition, step = VOCABULARY.condition, VOCABULARY.step

# Keeping count


@step
def note_feat(play: Play, held: HeldEffect, moment: Personal) -> None:
    _credit(play.state.side_of(moment.piece), held)


@condition
def feats_from(mission: Mission, held: HeldEffect, moment: Moment, count: int) -> bool:
    return isinstance(moment, Reckoning) and mission.state.sides[moment.side].feats.get(held.entry.id, 0) >= count


@condition
def mission_won(mission: Mission, held: HeldEffect, moment: Moment) -> bool:
    return isinstance(moment, Reckoning) and moment.won


def _credit(side: Side | None, held: HeldEffect) -> None:
    if side:
        side.feats[held.entry.id] = side.feats.get(held.entry.id, 0) + 1


# Bonus rewards


@condition
def swift_first_capture(mission: Mission, held: HeldEffect, moment: Moment, rounds: int) -> bool:
    side = mission.state.side_of(moment.piece) if moment.piece else None
    if side is None or moment.other is None or len(side.captures) != 1:
        return False
    return mission.state.round <= mission.state.haunting(moment.other).revealed + rounds


@condition
def every_class_locked(mission: Mission, held: HeldEffect, moment: Moment) -> bool:
    locks = locks_on(mission, moment.other, moment.piece.team) if moment.piece and moment.other else []
    return {lock.slot for lock in locks} == set(Slot)


@condition
def second_lock_this_round(mission: Mission, held: HeldEffect, moment: Moment) -> bool:
    locks = locks_on(mission, moment.other, moment.piece.team) if moment.piece and moment.other else []
    return sum(lock.round == mission.state.round for lock in locks) == 2


@condition
def no_contacts(mission: Mission, held: HeldEffect, moment: Moment) -> bool:
    return not contacts(mission)


@condition
def survivors_steady(mission: Mission, held: HeldEffect, moment: Moment) -> bool:
    """Whether the side has survivors and none is unstable. A hunter who fled has survived, at 0 Mental Health."""
    if not isinstance(moment, Reckoning):
        return False
    pieces = mission.state.pieces
    members = [pieces[member] for member in mission.state.sides[moment.side].members if member in pieces]
    survivors = [hunter for hunter in members if hunter.out != "killed"]
    return bool(survivors) and not any(unstable(mission, hunter) for hunter in survivors)


# Secondary objectives


@condition
def unharmed(mission: Mission, held: HeldEffect, moment: Moment) -> bool:
    return moment.piece is not None and not mission.state.turn(moment.piece).harmed


@condition
def acted_at_site(mission: Mission, held: HeldEffect, moment: Moment) -> bool:
    hunter = moment.piece
    if hunter is None or hunter.id not in mission.state.turns:
        return False
    turn = mission.state.turn(hunter)
    return (turn.moved or turn.acted) and at_site(mission, held, hunter)


@step
def keep_up(
    play: Play, held: HeldEffect, moment: Moment, what: Literal["contact", "site", "tether"], rounds: int
) -> None:
    """Credit each hunter who has been doing the same thing at the end of this many rounds in a row."""
    before, now = held.effect.memory, {}
    for hunter in hunters(play):
        for detail in _VIGILS[what](play, held, hunter):
            key = f"{hunter.id} {detail}"
            now[key] = int(str(before.get(key, 0))) + 1
            if now[key] >= rounds:
                _credit(play.state.side_of(hunter), held)
    held.effect.memory = dict(now)


def _on_contact(mission: Mission, held: HeldEffect, hunter: Piece) -> Iterator[str]:
    for contact in near(hunter, contacts(mission), 0):
        yield f"{contact.id} {contact.body.position.point}"


def _on_site(mission: Mission, held: HeldEffect, hunter: Piece) -> Iterator[str]:
    if entities(mission) and at_site(mission, held, hunter):
        yield "site"


def _tethering(mission: Mission, held: HeldEffect, hunter: Piece) -> Iterator[str]:
    return (f"{tether.entity} {tether.anchor}" for tether in mission.state.tethers if tether.hunter == hunter.id)


_VIGILS: dict[str, Callable[[Mission, HeldEffect, Piece], Iterator[str]]] = {
    "contact": _on_contact,
    "site": _on_site,
    "tether": _tethering,
}


def site_of(mission: Mission, held: HeldEffect) -> Terrain | None:
    site = mission.state.sites.get(held.entry.id)
    return next((piece for piece in mission.board.terrain if piece.id == site), None)


def at_site(mission: Mission, held: HeldEffect, hunter: Piece) -> bool:
    site = site_of(mission, held)
    return site is not None and standing(hunter) and within(gap_to(site.outline, hunter.body), 0)


@step
def eavesdrop(play: Play, held: HeldEffect, moment: Moment, radius: float) -> None:
    for hunter in hunters(play):
        if not play.state.turn(hunter).brawled and near(hunter, rivals(play, hunter), radius):
            _credit(play.state.side_of(hunter), held)


@step
def raid(play: Play, held: HeldEffect, moment: Personal) -> None:
    """Credit a hunter who goes into a rival's deployment zone, and later home again."""
    hunter, own = moment.piece, play.state.side_of(moment.piece)
    if own is None or not standing(hunter):
        return
    if any(in_zone(play.board, side.edge, hunter.body) for side in play.state.sides.values() if side is not own):
        held.effect.memory[hunter.id] = True
    elif held.effect.memory.get(hunter.id) and in_zone(play.board, own.edge, hunter.body):
        _credit(own, held)


@step
def settle_blackout(play: Play, held: HeldEffect, moment: Moment) -> None:
    now, sides = play.state.round, list(play.state.sides.values())
    for side in sides:
        if side.blackout == now and all(other.last_reveal != now for other in sides if other is not side):
            _credit(side, held)


@step
def carry_asset(play: Play, held: HeldEffect, moment: AfterMove) -> None:
    """Claim or carry the Asset.

    The first hunter to move into contact claims it, and it then follows at their heel until they are gone.
    """
    hunter, state = moment.piece, play.state
    if hunter is None or not standing(hunter):
        return
    for asset in play.on_board(ASSET):
        bearer = state.pieces.get(state.asset_bearer or "")
        if not standing(bearer) and moment.how != "push" and near(hunter, [asset], 0):
            state.asset_bearer = hunter.id
            play.emit(AssetClaimed(hunter=hunter.ref))
            play.announce(PickUp(piece=hunter, other=asset))
        elif bearer is hunter:
            here = hunter.body.position
            heel = offset(here.point, bearing(here.point, asset.body.position.point), hunter.radius + asset.radius)
            asset.position = at(*play.board.clamp(heel, asset.radius), here.z, here.surface)


@condition
def asset_secured(mission: Mission, held: HeldEffect, moment: Moment) -> bool:
    if not isinstance(moment, Reckoning):
        return False
    bearer, edge = mission.state.pieces.get(mission.state.asset_bearer or ""), mission.state.sides[moment.side].edge
    carried = bearer is not None and standing(bearer) and bearer.team == moment.side
    return any(carried or in_zone(mission.board, edge, asset.body) for asset in mission.on_board(ASSET))


@step
def witness(play: Play, held: HeldEffect, moment: Personal, radius: float) -> None:
    entity, scanner = moment.piece, moment.other
    for hunter in rivals(play, scanner) if scanner else ():
        if not play.state.turn(hunter).begun and near(hunter, entities(play), radius) and sees(play, hunter, entity):
            _credit(play.state.side_of(hunter), held)
