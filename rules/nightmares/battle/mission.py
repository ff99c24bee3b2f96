"""The Points of Interest, the Portals and the Nexus, and what Hunters do at them."""

from rules.core.edits.placing import among_the_others
from rules.core.effects.moments import PickUp
from rules.core.geometry.mover import Mover
from rules.core.geometry.space import Body, Point, Position, at
from rules.core.model.refusals import OverLimit
from rules.core.model.tally import Tally
from rules.core.model.text_keys import Text, text_key
from rules.core.state.pieces import MAX_LABEL, Piece
from rules.nightmares.battle.action_dice import BONUS, gain, sides_of
from rules.nightmares.battle.rolls import ACTION, NO_MODIFIERS, UNCHAINED, doing, roll_dice
from rules.nightmares.battle.waves import bring, bring_atrocity
from rules.nightmares.events import (
    ActionTried,
    ArcanaGained,
    ClueFound,
    NexusOpened,
    NexusStirred,
    ProgressMade,
    SiteClosed,
)
from rules.nightmares.figures import is_atrocity
from rules.nightmares.moments import Doing, Extracting
from rules.nightmares.profiles import Group
from rules.nightmares.refusals import Unsuitable
from rules.nightmares.state import (
    CLOSED,
    DONE_WITH,
    DRAINED,
    HUNTER,
    MONSTER,
    NEXUS,
    POINT,
    PORTAL,
    Deed,
    Play,
    View,
)

CLUES, SUCCESSES, FAILURES = "clues", "successes", "failures"
POINTS_NEEDED = 3
CLUES_TO_WIN = 2
NEXUS_TALLY = 3
_QUARTERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))
"""Clockwise from the north-west, as a D4 numbers them."""
_POINT_INSET, _PORTAL_INSET = 8, 1
_NEXUS_RADIUS = 1


def lay_out_sites(context: Play) -> None:
    for number in range(1, len(_QUARTERS) + 1):
        context.add(make_point(context, at(*_in_quarter(context, number, _POINT_INSET))))
        context.add(make_portal(context, at(*_in_quarter(context, number, _PORTAL_INSET))))


def make_point(world: View, position: Position) -> Piece:
    number = 1 + sum(not point.seen_by for point in world.in_play(POINT))
    return Piece(
        kind=POINT,
        name=world.content.word("nightmares.numbered-point", number=number),
        label=f"?{number}"[:MAX_LABEL],
        position=position,
        height=0,
    )


def make_portal(world: View, position: Position) -> Piece:
    """A new Portal. Waves find their Portal with a D4, so it takes a number that no other has."""
    taken = {portal.stats.get("number") for portal in world.in_play(PORTAL)}
    number = next((number for number in range(1, len(_QUARTERS) + 1) if number not in taken), None)
    if number is None:
        raise OverLimit(text_key("nightmares.portals"), len(_QUARTERS))
    portal = Piece(
        kind=PORTAL,
        name=world.content.word("nightmares.numbered-portal", number=number),
        label=world.content.word("nightmares.portal-label", number=number),
        position=position,
        height=0,
    )
    portal.stats["number"] = number
    return portal


def _in_quarter(world: View, number: int, inset: float) -> Point:
    east, south = _QUARTERS[number - 1]
    return inset if east < 0 else world.board.width - inset, inset if south < 0 else world.board.depth - inset


def nexus_of(world: View) -> Piece | None:
    """The Nexus, while it is open."""
    return next((piece for piece in world.on_board(NEXUS) if CLOSED not in piece.statuses), None)


def unsearched(world: View) -> list[Piece]:
    return [point for point in world.on_board(POINT) if not point.counters.get(CLUES)]


def points_searched(world: View) -> int:
    return sum(bool(point.counters.get(CLUES)) for point in world.in_play(POINT))


def nexus_due(world: View) -> bool:
    return not world.state.nexus_opened and points_searched(world) >= POINTS_NEEDED


def atrocity_of(world: View) -> Piece | None:
    return next(filter(is_atrocity, world.on_board(MONSTER)), None)


def accomplished(world: View) -> bool:
    state = world.state
    return state.nexus_shut and state.clues >= CLUES_TO_WIN and not (state.finale and atrocity_of(world))


def open_nexus(context: Play) -> Piece | None:
    """Put the Nexus on the board. On a full board it stays due, and opens once there is room."""
    if not context.admits(text_key("nightmares.the-nexus")):
        return None
    context.state.nexus_opened = True
    middle = _in_quarter(context, context.roll("nexus", len(_QUARTERS)), context.board.width / 4)
    taken = [piece.body for piece in context.on_board(HUNTER, MONSTER, POINT)]
    spot = Mover(context.board, Body(at(*middle), _NEXUS_RADIUS), 0, occupied=taken).nearest_spot(middle)
    nexus = Piece(
        kind=NEXUS,
        name=context.content.word("nightmares.nexus"),
        label=context.content.word("nightmares.nexus-label"),
        position=spot or at(*middle),
        radius=_NEXUS_RADIUS,
        height=0,
    )
    nexus.stats[SUCCESSES], nexus.counters = NEXUS_TALLY, {SUCCESSES: 0, FAILURES: 0}
    nexus.position = among_the_others(context, nexus, nexus.body.position)
    context.add(nexus)
    context.emit(NexusOpened(nexus=nexus.ref, square=context.board.square_name(nexus.body.position.point)))
    if context.state.finale:
        bring_atrocity(context, nexus)
    return nexus


def interacting(hunter: Piece, action: str, die: str = "") -> Doing:
    return doing(hunter, ACTION, "interact", action, *((UNCHAINED,) if die == BONUS else ()))


def interact(context: Play, hunter: Piece, action: str, die: str, subject: Text, start: Tally = NO_MODIFIERS) -> bool:
    """One Interact roll. A critical earns bonus dice."""
    situation = interacting(hunter, action, die)
    roll = roll_dice(context, action, situation, sides_of(die), context.tally("interact", situation, start))
    context.emit(ActionTried(piece=hunter.ref, action=action, roll=roll, subject=subject))
    gain(hunter, BONUS, roll.critical)
    return roll.success


def _is_cleared(world: View, hunter: Piece, point: Piece) -> bool:
    return point.counters.get(CLUES, 0) >= world.value("clues", hunter, 1)


def check_search(world: View, hunter: Piece, point: Piece) -> None:
    if _is_cleared(world, hunter, point) and not world.has(hunter, "whispers"):
        raise Unsuitable(point.name, "searched")


def search(context: Play, hunter: Piece, point: Piece, die: str) -> None:
    if not interact(context, hunter, "search", die, point.name):
        return
    if _is_cleared(context, hunter, point):
        context.use_grant("whispers", doing(hunter))
    first = not point.counters.get(CLUES)
    gain(point, CLUES)
    context.state.clues += 1
    context.state.credit(hunter.id, Deed.SEARCHED)
    context.emit(ClueFound(piece=hunter.ref, clues=context.state.clues))
    context.announce(PickUp(piece=hunter, other=point))
    if first and nexus_due(context):
        if not context.state.options.paced:
            open_nexus(context)
        elif points_searched(context) == POINTS_NEEDED:
            context.emit(NexusStirred())


def check_extract(world: View, hunter: Piece, site: Piece) -> None:
    if CLOSED in site.statuses or DRAINED in site.statuses:
        raise Unsuitable(site.name, CLOSED if CLOSED in site.statuses else DRAINED)
    state = world.state
    limited = not (state.options.unlimited_arcana or state.options.as_printed)
    if site.kind == NEXUS and limited and state.record(hunter.id).extracted == state.round:
        raise Unsuitable(hunter.name, "extracted")


def extract(context: Play, hunter: Piece, site: Piece, die: str) -> None:
    if not interact(context, hunter, "extract", die, site.name):
        return
    if site.kind == NEXUS:
        context.state.note(hunter.id).extracted = context.state.round
    else:
        site.set_status(DRAINED)
    drawn = context.announce(Extracting(piece=hunter, amount=int(context.stat(hunter, "extraction"))))
    gain_arcana(context, hunter, drawn.amount)


def gain_arcana(context: Play, hunter: Piece, amount: int) -> None:
    context.state.arcana += amount
    context.emit(ArcanaGained(piece=hunter.ref, amount=amount, total=context.state.arcana))


def nexus_resists(world: View) -> bool:
    """Whether the Nexus has already taken the one success that it allows in this turn."""
    return world.state.options.paced and world.state.nexus_turn == world.state.round


def check_close(world: View, hunter: Piece, site: Piece) -> None:
    if CLOSED in site.statuses:
        raise Unsuitable(site.name, CLOSED)
    if site.kind == PORTAL and not world.state.nexus_opened:
        raise Unsuitable(site.name, "no-nexus")
    if site.kind == NEXUS and nexus_resists(world):
        raise Unsuitable(site.name, "resists")


def close(context: Play, hunter: Piece, site: Piece, die: str) -> None:
    if dominion := context.granter("dominion", hunter):
        context.report(dominion)
    success = bool(dominion) or interact(context, hunter, "close", die, site.name)
    if site.kind == NEXUS:
        outright = dominion and not context.state.options.paced
        gain(site, SUCCESSES if success else FAILURES, _needed(site) if outright else 1)
        context.state.nexus_turn = context.state.round if success else context.state.nexus_turn
        _weigh_nexus(context, hunter, site)
    elif success:
        _seal(context, hunter, site)


def _needed(site: Piece) -> int:
    return int(site.stats.get(SUCCESSES, NEXUS_TALLY))


def _weigh_nexus(context: Play, hunter: Piece, nexus: Piece) -> None:
    successes, failures = nexus.counters.get(SUCCESSES, 0), nexus.counters.get(FAILURES, 0)
    if successes < _needed(nexus) and failures < NEXUS_TALLY:
        context.emit(ProgressMade(site=nexus.ref, successes=successes, needed=_needed(nexus), failures=failures))
        return
    context.state.nexus_shut = True
    _seal(context, hunter, nexus, collapsed=successes < _needed(nexus))
    if successes < _needed(nexus):
        bring(context, Group(caste="terror", count=1), nexus)


def _seal(context: Play, hunter: Piece, site: Piece, *, collapsed: bool = False) -> None:
    site.set_status(CLOSED)
    context.state.credit(hunter.id, Deed.CLOSED)
    context.emit(SiteClosed(site=site.ref, how="collapsed" if collapsed else "closed"))


def difficulty(task: Piece) -> Tally:
    return Tally().plus(text_key("nightmares.difficulty"), -task.stats.get("penalty", 0))


def check_work(world: View, hunter: Piece, task: Piece) -> None:
    if DONE_WITH in task.statuses:
        raise Unsuitable(task.name, DONE_WITH)


def work(context: Play, hunter: Piece, task: Piece, die: str) -> None:
    """Make a skill check at a task. Successes are banked between Hunters and turns."""
    if not interact(context, hunter, "work", die, task.name, difficulty(task)):
        return
    gain(task, SUCCESSES)
    if task.counters[SUCCESSES] < _needed(task):
        context.emit(ProgressMade(site=task.ref, successes=task.counters[SUCCESSES], needed=_needed(task)))
    else:
        task.set_status(DONE_WITH)
        context.emit(SiteClosed(site=task.ref, how="finished"))
        context.announce(PickUp(piece=hunter, other=task))
