"""Dark Spawn coming through the Portals and the Nexus."""

import math
from itertools import count

from rules.core.content.entries import Entry
from rules.core.edits.placing import among_the_others
from rules.core.geometry.space import Position
from rules.core.model.names import MAX_NAME
from rules.core.state.effect import Effect
from rules.core.state.pieces import MAX_LABEL, Piece
from rules.nightmares.battle.movement import mover_for
from rules.nightmares.battle.pieces import ABILITY, make_alpha, monster_piece, rolled_ability
from rules.nightmares.events import AtrocityArrived, GroupArrived, GroupBarred
from rules.nightmares.moments import Arrival
from rules.nightmares.profiles import Group, Monster, Wave
from rules.nightmares.state import CLOSED, CREW_SIZE, PORTAL, Play, View

_PORTAL_DIE = 4
_PORTAL_TRIES = 2


def wave_of(world: View) -> list[Group]:
    """This Incident's groups, scaled to the size of the crew."""
    wave = world.content.profile(world.content.rolled("wave", world.state.incident).id, Wave)
    share = world.state.options.hunters
    return [Group(caste=group.caste, count=math.ceil(group.count * share / CREW_SIZE)) for group in wave.groups]


def creature_of(world: View, caste: str) -> Entry:
    """The Case's family's creature of a caste, or the bare caste if it has none."""
    for entry in reversed(world.content.of_kind("creature")):
        monster = world.content.profile(entry.id, Monster)
        if (monster.family, monster.caste) == (world.state.family, caste):
            return entry
    return world.content[caste]


def place_creature(context: Play, entry: Entry, near: Position) -> Piece | None:
    """Put a new creature on the board near a position. Returns None if the board has no room."""
    if not context.admits(entry.name):
        return None
    piece = monster_piece(context, entry)
    piece.position = near
    spot = mover_for(context, piece).nearest_spot(near.point)
    piece.position = spot and among_the_others(context, piece, spot)
    return context.add(_numbered(context, piece)) if piece.position else None


def _numbered(world: View, piece: Piece) -> Piece:
    """The piece, with a number that no creature in play or just slain has.

    One report must not show a creature slain and then, under the same name, moving.
    """
    taken = {*world.state.slain, *(name for other in world.state.pieces.values() for name in other.names())}
    name, label = piece.name, piece.label or ""
    for number in map(str, count(2)):
        if taken.isdisjoint((piece.name, piece.label)):
            break
        piece.name = f"{name[: MAX_NAME - 1 - len(number)]} {number}"
        piece.label = label[: MAX_LABEL - len(number)] + number
    return piece


def bring(context: Play, group: Group, site: Piece, faces: tuple[int, ...] = (), *, alpha: bool = False) -> None:
    entry = creature_of(context, group.caste)
    # The last place is kept for the Nexus, without which the Incident cannot be won.
    fitting = min(group.count, max(0, context.spare_pieces - (not context.state.nexus_opened)))
    placed = (place_creature(context, entry, site.body.position) for _ in range(fitting))
    pieces = [piece for piece in placed if piece]
    if fitting < group.count:
        context.leave_out(entry.name, group.count - fitting)
    if not pieces:
        return
    if alpha := alpha and entry.kind == "creature":
        make_alpha(context, pieces[0])
    refs = tuple(piece.ref for piece in pieces)
    context.emit(GroupArrived(name=entry.name, pieces=refs, site=site.name, faces=faces, alpha=alpha))
    for piece in pieces:
        context.announce(Arrival(piece=piece))


def wave_from_portals(context: Play) -> None:
    portals = {portal.stats.get("number"): portal for portal in context.on_board(PORTAL)}
    for group in wave_of(context):
        faces: tuple[int, ...] = ()
        for _ in range(_PORTAL_TRIES):
            faces += (context.roll("portal", _PORTAL_DIE),)
            portal = portals.get(faces[-1])
            if portal and CLOSED not in portal.statuses:
                bring(context, group, portal, faces)
                break
        else:
            context.emit(GroupBarred(name=creature_of(context, group.caste).name, faces=faces))


def wave_from_nexus(context: Play, nexus: Piece) -> None:
    """Bring a wave through the Nexus. An Alpha leads its last group."""
    options, groups = context.state.options, wave_of(context)
    for number, group in enumerate(groups, 1):
        bring(context, group, nexus, alpha=options.alphas and number == len(groups))


def bring_atrocity(context: Play, nexus: Piece) -> None:
    if piece := place_creature(context, creature_of(context, "atrocity"), nexus.body.position):
        power = next((held.entry for held in context.effects_on(piece) if held.entry.kind == ABILITY), None)
        power = power or context.add_effect(Effect(definition=rolled_ability(context)), piece, quiet=True).entry
        context.emit(AtrocityArrived(piece=piece.ref, ability=power.name, text=power.text))
        context.announce(Arrival(piece=piece))
