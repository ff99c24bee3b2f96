"""The ways of aiming a spell or item that are worth weighing."""

from collections.abc import Callable, Iterable, Iterator

from rules.core.effects.nodes import Step
from rules.core.geometry.space import Body
from rules.frostgrave.effects.arrivals import Summon
from rules.frostgrave.effects.markers import Inscribe
from rules.frostgrave.effects.moving import Swap, Teleport
from rules.frostgrave.effects.terrain import Barrier, Breach, Bridge
from rules.frostgrave.figures import SPELL, TREASURE, WOUNDED_AT, counted, weapons
from rules.frostgrave.magic.aim_parameters import illusions
from rules.frostgrave.magic.castings import can_be_cancelled, live_effects
from rules.frostgrave.magic.purposes import AT_A_FIGURE, HOSTILE
from rules.frostgrave.magic.spots import face_of
from rules.frostgrave.player.expert.combatants import Combatant
from rules.frostgrave.player.expert.magic import conjuring, movement, terrain
from rules.frostgrave.player.expert.magic.casting import Aim, Casting, Prospect

_LEAST_TO_HEAL = 2


def aims(casting: Casting) -> Iterator[Prospect]:
    """A step that needs the lie of the land picks its own aims, and says what each gains."""
    for kind, (fits, find) in _GEOMETRY.items():
        if casting.steps(kind) and fits(casting):
            yield from find(casting)
            if kind is not Breach:  # A wall's top may have figures on it too.
                return
    yield from _plain_aims(casting)


def _plain_aims(casting: Casting) -> Iterator[Prospect]:
    profile, user, view = casting.profile, casting.user, casting.view
    if profile.target == "nothing":
        yield Prospect(0)
    elif profile.target in AT_A_FIGURE:
        yield from (
            casting.at(each, 0, to) for each in casting.targets(_suited(casting)) for to in _with(casting, each)
        )
    elif profile.target == "point":
        for each in casting.near(_suited(casting)):
            mark = each.piece.body._replace(radius=0)
            yield from (Prospect(0, each.piece, to, mark) for to in _with(casting, each))
    elif profile.target == "structure":
        yield from (
            casting.at(each, 0) for each in casting.targets(e for e in _suited(casting) if e.piece.body.position.z)
        )
        for wall in () if casting.steps(Breach) else conjuring.nearest_walls(casting):
            yield Prospect(0, wall.id, mark=Body(face_of(wall, user.piece), 0, user.piece.height))
    elif profile.target in ("loot", "treasure"):
        carriers = [each for each in casting.survey.foes if each.carrying and profile.target == "loot"]
        yield from (casting.at(each, 0) for each in casting.targets(carriers))
        yield from (Prospect(0, token, mark=token.body) for token in view.on_board(TREASURE))
    elif profile.target == "casting":
        for held in filter(can_be_cancelled, live_effects(view)):
            seen = held.bearer if held.bearer and held.bearer.position and held.bearer is not user.piece else None
            yield Prospect(0, str(held.effect.memory["key"]), mark=seen.body if seen else None)
    else:
        yield from (Prospect(0, each) for each in _choices(casting, profile.target, user))


def _suited(casting: Casting) -> list[Combatant]:
    """An author's `tactic` says which side it is for. Without one, both are tried."""
    survey, tactic = casting.survey, casting.profile.tactic
    if tactic == "heal":
        return [each for each in survey.friends if each.full_health - each.health >= _LEAST_TO_HEAL]
    if casting.profile.target in ("friend", "enemy"):
        return survey.friends if casting.profile.target == "friend" else survey.foes
    if tactic in ("help", "speed"):
        return survey.friends
    # To be spirited away is bad for an enemy, but may save a friend.
    return survey.foes if tactic in HOSTILE and not casting.steps(Teleport) else list(survey.by_id.values())


def _with(casting: Casting, figure: Combatant) -> Iterable[Aim]:
    """The second choices that go with a figure. None leaves it to the referee, who takes the first that is sensible."""
    kind = casting.profile.to
    if kind in ("weapon", "choice", "health"):
        return _choices(casting, kind, figure)
    return (casting.survey.point(figure),) if kind == "point" else (None,)


def _choices(casting: Casting, kind: str, figure: Combatant) -> list[Aim]:
    view, profile = casting.view, casting.profile
    if kind == "weapon":  # The one that it mostly uses.
        return [*[key for key in weapons(view, figure.piece, ranged=bool(figure.bow)) if key not in profile.spares][:1]]
    if kind == "health":
        amount = min(figure.full_health - figure.health, casting.user.health - WOUNDED_AT - 1)
        return [str(amount)] if amount > 0 else []
    if kind == "spell":
        known = (spell for each in casting.survey.by_id.values() for spell in counted(each.piece, SPELL))
        return [spell for spell in dict.fromkeys(known) if spell in view.content and spell != casting.entry.id]
    return [next(iter(illusions(view)))] if kind == "soldier" else [*profile.choices] if kind == "choice" else []


def _teleporting(casting: Casting) -> Iterator[Prospect]:
    if casting.profile.target == "treasure":
        return movement.levitate(casting)
    return movement.filch(casting) if casting.profile.moves_treasure else movement.convey(casting)


def _is_landed(casting: Casting) -> bool:
    profile = casting.profile
    return profile.to == "landing" and (profile.moves_treasure or casting.aiming.purpose.tactic not in HOSTILE)


def _is_placed_with_care(casting: Casting) -> bool:
    """A marker that is aimed at a point and does not go off is put on figures, as a blast is."""
    return casting.profile.target != "point" or conjuring.booby_trap(casting) is not None


_GEOMETRY: dict[type[Step], tuple[Callable[[Casting], bool], Callable[[Casting], Iterator[Prospect]]]] = {
    Barrier: (lambda casting: casting.profile.target == "point", terrain.raise_barrier),
    Bridge: (lambda casting: casting.profile.target == "point", terrain.span),
    Teleport: (_is_landed, _teleporting),
    Swap: (lambda casting: casting.profile.to == "partner", movement.transpose),
    Summon: (lambda casting: casting.profile.target in ("point", "space"), conjuring.arrivals),
    Inscribe: (_is_placed_with_care, conjuring.signs),
    Breach: (lambda casting: casting.profile.target == "structure", terrain.breach),
}
"""For each such step: whether the entry is aimed as that step needs, and its aims."""
