"""Volleys: who can fire, what cover the target has, and the dice."""

import heapq
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from rules.core.content.entries import Content
from rules.core.context.cached_world import remembered_for_each_piece
from rules.core.effects.moments import Moment
from rules.core.geometry.sight import sight_blocker
from rules.core.geometry.space import Body, gap, within
from rules.core.model.refusals import NoSight, OutOfRange, Refusal
from rules.core.model.tally import Tally
from rules.core.state.pieces import Piece, Ref
from rules.ghost_legions.battle.cover import SPOTTED, cover_against
from rules.ghost_legions.events import VolleyFired
from rules.ghost_legions.figures import (
    enemies_within,
    figures,
    hits_on,
    kit_of,
    longest_range,
    troop_of,
    units_apart,
    weapons_of,
)
from rules.ghost_legions.profiles import COVER, UNIT, Cover, Weapon
from rules.ghost_legions.refusals import NoFirePower, NoRangedWeapons
from rules.ghost_legions.rosters.army import weapons_in
from rules.ghost_legions.state import FP, HITS, Battle, Battlefield

_USUAL_AP = 3


class Aim(NamedTuple):
    """A volley before its dice. `weapons` counts those that bear, and `cover` is the entry that sets the score."""

    weapons: Mapping[str, int]
    armoured: bool
    cover: str
    distance: float = 0

    def needs(self, content: Content) -> int:
        return content.profile(self.cover, Cover).needs

    def mean_power(self, content: Content) -> float:
        powers = (
            content.profile(item, Weapon).mean_power(armoured=self.armoured) * n for item, n in self.weapons.items()
        )
        return sum(powers)


class _Line(NamedTuple):
    """One figure's shot. It has no `mark` if a friend is spotting for it."""

    shooter: Body
    mark: Body | None
    weapons: list[str]


def dice_for(fire_power: float, ap: int) -> int:
    return math.ceil((max(0, fire_power) + ap) / 2)


def take_aim(world: Battlefield, unit: Piece, target: Piece) -> Aim:
    """The unit's volley at this target. Raises a refusal if it has none from where it stands."""
    return world.remembered(("aim", unit.id, target.id), lambda: _aim(world, unit, target))


def _aim(world: Battlefield, unit: Piece, target: Piece) -> Aim:
    if not (lines := list(_lines_of_fire(world, unit, target))):
        raise _why_not(world, unit, target)
    weapons = Counter(item for line in lines for item in line.weapons)
    cover = _cover(world, unit, lines, [foe.body for foe in figures(world, target)])
    return Aim(weapons, troop_of(world, target).armoured, cover, units_apart(world, unit, target))


def check_shot(world: Battlefield, unit: Piece, target: Piece) -> None:
    """Refuses whatever `take_aim` would, but stops at the first figure with a shot."""
    if not has_shot(world, unit, target):
        raise _why_not(world, unit, target)


def has_target(world: Battlefield, unit: Piece) -> bool:
    return any(has_shot(world, unit, enemy) for enemy in enemies_in_range(world, unit))


def targets_of(world: Battlefield, unit: Piece) -> Iterator[Piece]:
    """Every unit that it could shoot from here, the most expected hits first, and of equals the nearest.

    Each is ranked by the best volley that it could get, and is only aimed at if that puts it first.
    """
    content, enemies = world.content, enemies_in_range(world, unit)
    ranking = [
        (-_expected_hits(content, _best_case(world, unit, enemy)), index, False) for index, enemy in enumerate(enemies)
    ]
    heapq.heapify(ranking)
    while ranking:
        _, index, aimed = heapq.heappop(ranking)
        enemy = enemies[index]
        if not (aimed or has_shot(world, unit, enemy)):
            continue
        if aimed or not ranking:
            yield enemy
        else:
            heapq.heappush(ranking, (-_expected_hits(content, take_aim(world, unit, enemy)), index, True))


def _expected_hits(content: Content, aim: Aim) -> float:
    """A measure for comparing volleys."""
    return (aim.mean_power(content) + _USUAL_AP) * max(0, 7 - aim.needs(content))


def _best_case(world: Battlefield, unit: Piece, target: Piece) -> Aim:
    """The volley if every figure were as near as the nearest, and nothing were in the way."""
    content, distance = world.content, units_apart(world, unit, target)
    carried = Counter(item for figure in figures(world, unit) for item in kit_of(world, figure))
    weapons = {item: carried[item] for item, weapon in weapons_in(content, carried) if within(distance, weapon.range)}
    cover = min((entry.id for entry in content.of_kind(COVER)), key=lambda each: content.profile(each, Cover).needs)
    return Aim(weapons, troop_of(world, target).armoured, cover, distance)


def has_shot(world: Battlefield, unit: Piece, target: Piece) -> bool:
    return world.remembered(("shot", unit.id, target.id), lambda: any(_lines_of_fire(world, unit, target)))


def shoot(context: Battle, unit: Piece, target: Piece, aim: Aim, ap: int) -> None:
    power = context.use(FP, Moment(piece=unit, other=target), roll_power(context, aim))
    target.counters[HITS] = fire(context, unit.ref, target.ref, power, ap, aim.cover, hits_on(target))


def roll_power(context: Battle, aim: Aim) -> Tally:
    """Fire Power, weapon by weapon. Mortars roll theirs now that the AP are committed."""
    power = Tally()
    for item, count in aim.weapons.items():
        weapon = context.content.profile(item, Weapon)
        each = weapon.power(armoured=aim.armoured)
        total = sum(context.roll_many("fire-power", count, each)) if weapon.rolled else count * each
        name = context.content[item].name
        power = power.plus(name if count == 1 else f"{name} ×{count}", total)
    return power


def fire(context: Battle, attacker: Ref, target: Ref, power: Tally, ap: int, cover: str, carried: int) -> int:
    """Rolls a volley, and returns the hits that the target then carries."""
    needs = context.content.profile(cover, Cover).needs
    dice = context.roll_many("volley", dice_for(power.total, ap))
    hits = sum(face >= needs for face in dice)
    context.emit(
        VolleyFired(
            attacker=attacker,
            target=target,
            hit=hits > 0,
            fp=power,
            ap=ap,
            dice=dice,
            needs=needs,
            cover=context.content[cover].name,
            hits=hits,
            carried=carried + hits,
        )
    )
    return carried + hits


def enemies_in_range(world: Battlefield, unit: Piece) -> list[Piece]:
    reach = longest_range(world, figures(world, unit))
    return enemies_within(world, unit, reach) if reach else []


def _lines_of_fire(world: Battlefield, unit: Piece, target: Piece) -> Iterator[_Line]:
    """Each figure's shot, of those that count."""
    marks = [foe.body for foe in figures(world, target)]
    armoured, options = troop_of(world, target).armoured, world.state.options
    members = figures(world, unit)
    carried = weapons_in(world.content, {item for figure in members for item in kit_of(world, figure)})
    any_will_do = options.zero_fp or options.as_printed
    harmful = {item for item, weapon in carried if any_will_do or weapon.power(armoured=armoured)}
    for figure in members if harmful else ():
        if (line := _line_of_fire(world, unit, figure, marks)) and harmful.intersection(line.weapons):
            yield line


def _line_of_fire(world: Battlefield, unit: Piece, figure: Piece, marks: Sequence[Body]) -> _Line | None:
    if not (weapons := weapons_of(world, figure)):
        return None
    body, reach = figure.body, max(weapon.range for _, weapon in weapons)
    by_distance = sorted([(gap(body, mark), index) for index, mark in enumerate(marks)])
    in_range = [(distance, marks[index]) for distance, index in by_distance if within(distance, reach)]
    for distance, mark in in_range:
        if not sight_blocker(world.board, body, mark):
            return _Line(body, mark, [item for item, weapon in weapons if within(distance, weapon.range)])
    lobbed = [item for item, w in weapons if in_range and w.indirect and within(in_range[0][0], w.range)]
    spotters = chain(*_friends(world, unit)) if lobbed and world.state.options.spotters else ()
    spotted = any(not sight_blocker(world.board, spotter, mark) for spotter in spotters for _, mark in in_range)
    return _Line(body, None, lobbed) if spotted else None


@remembered_for_each_piece
def _friends(world: Battlefield, unit: Piece) -> list[list[Body]]:
    """The figures of each other unit on its side."""
    return [[each.body for each in figures(world, other)] for other in world.on_board(UNIT) if unit.is_ally_of(other)]


def _why_not(world: Battlefield, unit: Piece, target: Piece) -> Refusal:
    """The refusal that explains why a unit has no shot. Some unarmed figure may be in range while no weapon is."""
    members, marks = figures(world, unit), [foe.body for foe in figures(world, target)]
    longest = longest_range(world, members)
    if longest is None:
        return NoRangedWeapons(unit.name)
    if not within(distance := units_apart(world, unit, target), longest):
        return OutOfRange(target.name, distance, longest)
    if any(_line_of_fire(world, unit, figure, marks) for figure in members):
        return NoFirePower(target.name)
    armed = [(figure.body, reach) for figure in members if (reach := longest_range(world, [figure]))]
    shots = [(body, mark, reach) for body, reach in armed for mark in marks]
    body, mark, reach = min(shots, key=lambda shot: gap(shot[0], shot[1]) - shot[2])
    if not within(gap(body, mark), reach):
        return OutOfRange(target.name, gap(body, mark), reach)
    blocker = sight_blocker(world.board, body, mark)
    return NoSight(target.name, blocker.name if blocker else None)


def _cover(world: Battlefield, unit: Piece, lines: Sequence[_Line], marks: Sequence[Body]) -> str:
    shots = [(line.shooter, line.mark) for line in lines if line.mark]
    return cover_against(world.board, shots, marks, _friends(world, unit)) if len(shots) == len(lines) else SPOTTED
