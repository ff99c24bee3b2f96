"""Moving by a figure's own action, and what comes of any movement."""

import math
from collections.abc import Callable, Iterator

from rules.core.content.clauses import Modify
from rules.core.effects.moments import AfterMove, Moment
from rules.core.geometry.mobility import Mobility
from rules.core.geometry.mover import Mover
from rules.core.geometry.path import Path
from rules.core.geometry.path_crossings import first_within
from rules.core.geometry.shapes import is_clinging
from rules.core.geometry.space import Body, Position, gap, within
from rules.core.state.pieces import LEFT, Piece
from rules.frostgrave.battle import long_climbs
from rules.frostgrave.battle.activation import progress
from rules.frostgrave.battle.contact import CONTACT, check_targetable, confirm_targeting, may_target, near, opponents
from rules.frostgrave.battle.cover import counted_sight
from rules.frostgrave.battle.damage import SAFE_FALL, fall, remove
from rules.frostgrave.battle.jumps import LONGEST_JUMP, STANDING_JUMP, Jumper
from rules.frostgrave.battle.treasure import secure
from rules.frostgrave.events import Noted
from rules.frostgrave.figures import SIGN, carried, figures, foes, keeps_its_distance
from rules.frostgrave.moments import Engaged, SettingOut
from rules.frostgrave.refusals import Unable
from rules.frostgrave.state import Play, View
from rules.frostgrave.topics import INTERCEPT, agrees

RUN_FOR_IT = 3

_INTERCEPTING = 0.95
"""Just under an inch, so that a figure which has been pushed back an inch is free to walk away."""
_AIRBORNE = ("teleport", "leap")


def allowance(view: View, piece: Piece, extra: float = 0) -> float:
    """How far a figure's next move action takes it, with some `extra` Move."""
    return max(0.0, view.stat(piece, "move") + extra) / (2 if piece.id in view.state.moved else 1)


def longer_moves(view: View, piece: Piece) -> Iterator[tuple[Jumper, Callable[[Path], bool]]]:
    """Each way in which a figure may go beyond its allowance, longest first, with the test of a path that does."""
    charge, sprint = view.value("charge", piece), view.value("sprint", piece)

    def charges(path: Path) -> bool:
        return bool(met_by(view, piece, path.end))

    def is_straight(path: Path) -> bool:
        return within(path.cost, math.dist(path.start.point, path.end.point))

    if charge and sprint:
        yield (
            mover_for(view, piece, allowance(view, piece, charge + sprint)),
            lambda path: charges(path) and is_straight(path),
        )
    for extra, fits in sorted(((charge, charges), (sprint, is_straight)), key=lambda pair: -pair[0]):
        if extra:
            yield mover_for(view, piece, allowance(view, piece, extra)), fits


def furthest_path(view: View, piece: Piece, plan: Callable[[Mover], Path]) -> Path:
    """The path of a figure's next move action, with whatever extra Move that path earns."""
    for mover, fits in longer_moves(view, piece):
        if fits(path := plan(mover)):
            return path
    return plan(mover_for(view, piece, allowance(view, piece)))


def mover_for(view: View, piece: Piece, distance: float, *, unhindered: bool = False) -> Jumper:
    rough = 1 if unhindered or view.has(piece, "sure-footed") else 2
    climb = 1 if unhindered or view.has(piece, "climber") else long_climbs.CLIMBING
    mobility = Mobility(
        difficult=rough,
        water=1 if view.has(piece, "swimmer") else rough,
        climb=None if view.forbidder("climb", piece) else climb,
        whole_inches=True,
        max_fall=SAFE_FALL,
        flies=view.has(piece, "flying"),
        phases=view.has(piece, "phasing"),
    )
    team, enemies, friends = piece.team, list[Body](), list[Body]()
    for other in figures(view):
        if other.id != piece.id:
            (friends if team is None or other.team in (team, None) else enemies).append(other.body)
    return Jumper(
        view.board,
        piece.body,
        distance,
        mobility,
        obstacles=enemies + _wards(view, piece),
        occupied=friends,
        sight=counted_sight,
        pit=long_climbs.pit_depth(piece),
        keeps_to_water=not unhindered and view.forbidder("go-ashore", piece) is not None,
        longest=view.value("jump", piece, LONGEST_JUMP),
        standing=view.value("standing-jump", piece, STANDING_JUMP),
        girth=view.value("girth", piece, 2 * piece.radius),
    )


def _wards(view: View, piece: Piece) -> list[Body]:
    """The warded circles that a figure cannot enter."""
    return [sign.body for sign in view.on_board(SIGN) if view.has(sign, "ward") and view.has(piece, "unholy")]


def passes_within(move: AfterMove, body: Body, distance: float) -> bool:
    """Whether a move came this near. One that goes over or through everything counts only where it lands."""
    path = Path.stay(move.path.end) if move.how in _AIRBORNE else move.path
    return bool(move.piece and move.path.length and first_within(path, move.piece.body, body, distance))


def met_by(view: View, piece: Piece, end: Position) -> list[Piece]:
    """The enemies that a figure would be touching at this position."""
    return _foes_near(view, piece, piece.body.moved_to(end), CONTACT)


def _foes_near(view: View, piece: Piece, body: Body, distance: float) -> list[Piece]:
    close = {other.id for other in near(view, body, distance) if other.team != piece.team}
    return [other for other in figures(view) if other.id in close] if close else []


def check_charges(view: View, piece: Piece, end: Position) -> None:
    """Refuse a move that ends against an enemy that the figure may not attack."""
    for foe in met_by(view, piece, end):
        check_targetable(view, piece, foe)
        if held := view.forbidder("charge", Moment(piece=piece, other=foe)):
            raise Unable(foe.name, "protected", held.name)


def walk(play: Play, piece: Piece, path: Path, *, leaves: bool = False) -> bool:
    """Make a move action, which an enemy may cut short by forcing combat. Returns False if the figure baulked."""
    start = piece.position
    setting_out = play.announce(SettingOut(piece=piece, path=path))
    if setting_out.cancelled or piece.position != start:
        return not setting_out.cancelled
    path, leaves = setting_out.path, leaves and setting_out.path is path
    if not all(confirm_targeting(play, piece, foe, "charge") for foe in met_by(play, piece, path.end)) or piece.out:
        return False
    caught = _interception(play, piece, path)
    so_far = progress(play, piece)
    so_far.moved = True
    if piece.id not in play.state.moved:
        play.state.moved.append(piece.id)
    if caught or path.length or not leaves:
        shift(play, piece, caught[1] if caught else path, "move")
    if caught and caught[0].position and piece.position:
        shift(play, caught[0], caught[2], "intercept")
    elif leaves and piece.position:
        leave_board(play, piece)
    else:
        so_far.charged = bool(opponents(play, piece))
    return True


def shift(play: Play, piece: Piece, path: Path, how: str, lifted: float = 0) -> None:
    """Make a move that nothing can now prevent, with its falls and combats. `lifted` adds to the first fall."""
    follow_through(play, piece, path, how, opponents(play, piece), lifted)


def follow_through(play: Play, piece: Piece, path: Path, how: str, fighting: list[Piece], lifted: float = 0) -> None:
    """As `shift`, given those that the figure was `fighting` before anything moved."""
    travelled = long_climbs.on_the_board(path)
    if travelled.legs or not path.legs:
        play.move(piece, travelled, how)
    if travelled.legs:
        piece.effects = [effect for effect in piece.effects if effect.definition != long_climbs.PIT]
    long_climbs.note_headway(play, piece, path)
    first, *others = [leg.start.z - leg.end.z for leg in path.legs if leg.kind == "fall"] or [0]
    for height in filter(None, (first + lifted, *others)):
        fall(play, piece, height)
    before = {foe.id for foe in fighting}
    for foe in opponents(play, piece):
        if foe.id not in before:
            play.announce(Engaged(piece=piece, other=foe))


def free_spot(view: View, piece: Piece, wanted: Position, *, hanging: bool = False) -> Position:
    """The nearest place to `wanted` with room for a figure, which need not be on the board yet.

    With `hanging`, a hold on a wall will do.
    """
    others = [other.body for other in figures(view) if other.id != piece.id]
    body = Body(wanted, piece.radius, piece.height)
    mover = Mover(view.board, body, 0, occupied=[*others, *_wards(view, piece)])
    if hanging and is_clinging(view.board, body) and mover.free_space.is_vacant(*wanted.point, wanted.z):
        return wanted
    return mover.free_space.nearest(wanted.point, wanted.z) or wanted


def leave_board(play: Play, piece: Piece) -> None:
    play.emit(Noted(what="left", piece=piece.ref))
    for token in carried(play, piece):
        secure(play, token, piece.controller, piece)
    remove(play, piece, LEFT)


def passed_closely(view: View, piece: Piece, path: Path) -> list[tuple[Piece, Path]]:
    """The enemies that a move comes near enough to for them to force combat, in order, each with the path so far."""
    charged = {foe.id for foe in met_by(view, piece, path.end)}
    body = piece.body
    near_enough = [foe for foe in _foes_near(view, piece, body, path.length + 1) if foe.id not in charged]
    passes = [(foe, cut) for foe in near_enough if (cut := first_within(path, body, foe.body, _INTERCEPTING))]
    if view.clauses("value intercept", Modify):
        known = charged | {foe.id for foe, _ in passes}
        others = [(foe, _lunge(view, foe, piece)) for foe in foes(view, piece) if foe.id not in known]
        passes += [(foe, cut) for foe, far in others if far > 1 and (cut := first_within(path, body, foe.body, far))]
    return sorted(passes, key=lambda pair: pair[1].length)


def _lunge(view: View, foe: Piece, piece: Piece) -> float:
    return view.value("intercept", Moment(piece=foe, other=piece), 1)


def _interception(play: Play, piece: Piece, path: Path) -> tuple[Piece, Path, Path] | None:
    """The first enemy to force combat, with how far the figure gets and how the enemy steps in."""
    body = piece.body
    for foe, cut in passed_closely(play, piece, path):
        if not _can_intercept(play, foe, piece):
            continue
        stop = mover_for(play, piece, cut.cost + 1).afford(cut)
        piece.position = stop.end
        lunges = not first_within(path, body, foe.body, _INTERCEPTING)
        step = mover_for(play, foe, (_lunge(play, foe, piece) if lunges else 1) + CONTACT, unhindered=True).approach(
            piece.body
        )
        reaches = within(gap(foe.body.moved_to(step.end), piece.body), CONTACT)
        piece.position = body.position
        eager = foe.controller is None or not keeps_its_distance(play, foe)
        if (
            reaches
            and agrees(play, foe, INTERCEPT, piece.name, sensible=eager)
            and confirm_targeting(play, foe, piece, "intercept")
        ):
            if lunges:
                play.use("intercept", Moment(piece=foe, other=piece), 1)
            return (foe, stop, step) if foe.position else None
    return None


def _can_intercept(view: View, foe: Piece, piece: Piece) -> bool:
    barred = view.forbidder("move", foe) or view.forbidder("hit", foe) or view.has(foe, "aloof")
    eluded = view.forbidder("intercept", Moment(piece=foe, other=piece))
    return not (barred or eluded) and may_target(view, foe, piece) and not opponents(view, foe)
