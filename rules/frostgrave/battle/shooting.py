"""Shooting attacks, from bows and spells alike, and attacks that burst over an area."""

from dataclasses import dataclass

from rules.core.geometry.space import Body
from rules.core.model.tally import Tally
from rules.core.model.text_keys import text_key
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.activation import progress
from rules.frostgrave.battle.contact import (
    brawl,
    check_may_endanger,
    check_range,
    check_sight,
    check_targetable,
    confirm_endangering,
    confirm_incoming,
    confirm_targeting,
)
from rules.frostgrave.battle.cover import COVER_OVERRIDE, Cover, Shelter, shelter_from
from rules.frostgrave.battle.damage import Wound, land, through_armour
from rules.frostgrave.battle.items import NOCKED, magic_ammunition, use_item
from rules.frostgrave.battle.melee import armed_attack, with_weapon
from rules.frostgrave.battle.rolls import D20, capped, contest, decided, finished, make_roll, second_chance, stat_bonus
from rules.frostgrave.events import Assailed, Noted, Shot, ShotStrayed
from rules.frostgrave.figures import weapons
from rules.frostgrave.moments import Blow, Fired, Incoming, Invoked, Situation
from rules.frostgrave.profiles import GearProfile
from rules.frostgrave.refusals import Unable
from rules.frostgrave.state import Play, View

UNLOADED, FOULED = "unloaded", "fouled"


@dataclass(frozen=True)
class Bolt:
    """An attack that has a bonus of its own, whoever makes it. With the tag `shot`, cover counts against it."""

    name: str
    bonus: int
    tags: frozenset[str]
    by: Piece | None = None
    damage: int = 0


def defence(view: View, target: Piece, shelter: Shelter, tags: frozenset[str], *, hasty: bool = False) -> Tally:
    about = Situation(piece=target, tags=tags)
    if view.forbidder("cover", target):
        shelter = shelter._replace(cover=Cover.NONE)
    bonus = Tally(modifiers=stat_bonus(view, target, "fight", about).modifiers + shelter.bonus.modifiers)
    if "shot" in tags:
        bonus = view.tally("defence", about, bonus.plus(text_key("frostgrave.hasty-shot"), hasty))
    return finished(view, target, bonus)


def needs_loading(view: View, shooter: Piece, weapon: str) -> bool:
    return UNLOADED in shooter.statuses and weapons(view, shooter)[weapon].reloads


def check_shot(view: View, shooter: Piece, target: Piece, weapon: str) -> None:
    if needs_loading(view, shooter, weapon):
        raise Unable(shooter.name, "unloaded")
    check_aim(view, shooter, target, weapon)


def check_aim(view: View, shooter: Piece, target: Piece, weapon: str) -> None:
    """Refuse a shot that lacks anything but a loaded weapon."""
    if not _has_ammunition(view, shooter, weapon) and not magic_ammunition(view, shooter):
        raise Unable(shooter.name, "no-quiver")
    if held := view.forbidder("shoot", Situation(piece=shooter, other=target, slot=weapon)):
        raise Unable(shooter.name, "no-shots", held.name)
    check_range(shooter.body, target.body, weapons(view, shooter)[weapon].range, target.name)
    check_targetable(view, shooter, target)
    check_sight(view, shooter, target, target.name)
    check_may_endanger(view, shooter, brawl(view, target)[1:])


def _has_ammunition(view: View, shooter: Piece, weapon: str) -> bool:
    return NOCKED in shooter.statuses or view.has(Situation(piece=shooter, slot=weapon), "ammunition")


def _shot(view: View, shooter: Piece, target: Piece, weapon: str) -> Situation:
    return armed_attack(view, shooter, target, weapon, "shot", *weapons(view, shooter)[weapon].tags)


def shot_bonuses(view: View, shooter: Piece, target: Piece, weapon: str) -> tuple[Tally, Tally]:
    attack = _shot(view, shooter, target, weapon)
    aim = view.tally("aim", attack, stat_bonus(view, shooter, "shoot", attack))
    covered = shooter.position and target.position and not view.has(attack, "unerring")
    shelter = shelter_from(view, shooter.body, target) if covered else Shelter()
    return finished(view, shooter, aim), defence(
        view, target, shelter, attack.tags, hasty=progress(view, shooter).moved
    )


def stray(play: Play, target: Piece) -> Piece:
    """The figure that a shot finds: in a combat, any one of those in it."""
    found = play.pick("shot-into-combat", brawl(play, target))
    if found is not target:
        play.emit(ShotStrayed(target=found.ref))
    return found


def shoot(play: Play, shooter: Piece, target: Piece, weapon: str) -> bool:
    """Shoot a weapon. Returns False if the shooter baulked. With no quiver, it takes a magic arrow."""
    if not confirm_targeting(play, shooter, target, "shot") or not confirm_endangering(
        play, shooter, brawl(play, target)[1:]
    ):
        return False
    if shooter.position and target.position:
        if not _has_ammunition(play, shooter, weapon):
            for arrow in magic_ammunition(play, shooter)[:1]:
                use_item(play, Invoked(piece=shooter, entry=arrow))
        target = stray(play, target)
        tags = _shot(play, shooter, target, weapon).tags
        victim = confirm_incoming(play, Incoming(piece=target, other=shooter, tags=tags))
        if weapon not in weapons(play, shooter):
            return True
        if victim and shooter.position:
            resolve_shot(play, shooter, victim, weapon, *shot_bonuses(play, shooter, victim, weapon))
        else:
            _unload(play, shooter, weapon)
    return True


def _unload(play: Play, shooter: Piece, weapon: str) -> None:
    shooter.set_status(NOCKED, on=False)
    shooter.set_status(UNLOADED, play.content.profile(weapon, GearProfile).reloads)


def resolve_shot(play: Play, shooter: Piece, target: Piece, weapon: str, aim: Tally, dodge: Tally) -> None:
    """Roll one shot with these bonuses and deal its damage."""
    attack = _shot(play, shooter, target, weapon)
    place = target.position
    roll, against, hit = _roll_off(play, attack, target, aim, dodge)
    name = play.content[weapon].name
    play.emit(Shot(attacker=shooter.ref, target=target.ref, hit=hit, roll=roll, against=against, weapon=name))
    if hit:
        total = with_weapon(play, shooter, weapon, roll.total)
        land(play, attack, target, through_armour(play, attack, target, total, critical=roll.base == D20))
    else:
        play.announce(Blow(piece=shooter, other=target, slot=weapon, tags=attack.tags | {"missed"}))
    _unload(play, shooter, weapon)
    play.announce(Fired(piece=shooter, other=target, slot=weapon, tags=attack.tags, face=int(roll.base), place=place))


def reload(play: Play, piece: Piece) -> None:
    """Reload a figure's weapon. A gun that a dud has fouled is cleaned instead."""
    fouled = FOULED in piece.statuses
    piece.set_status(FOULED if fouled else UNLOADED, on=False)
    play.emit(Noted(what="gun-cleaned" if fouled else "reloaded", piece=piece.ref))


def strike(play: Play, bolt: Bolt, target: Piece, origin: Body | None = None) -> Wound | None:
    """Roll a bolt's attack. Returns the damage that it would do, or None for a miss."""
    attack = Situation(piece=bolt.by, other=target, tags=bolt.tags)
    shot = "shot" in bolt.tags
    # What could not be foreseen when the action began, such as a meteor, spares whoever its maker dare not risk.
    if shot and bolt.by and bolt.by.position and not confirm_endangering(play, bolt.by, [target]):
        return None
    aim = Tally().plus(bolt.name, bolt.bonus)
    if shot:
        aim = play.tally("aim", Situation(piece=bolt.by or target, other=target, tags=bolt.tags), aim)
    aim = finished(play, bolt.by, aim) if bolt.by else capped(aim)
    shelter = shelter_from(play, origin, target) if shot and origin and target.position else Shelter()
    direct = bolt.by is not None and origin is not None and origin.position == bolt.by.position
    hasty = direct and bolt.by is not None and progress(play, bolt.by).moved
    dodge = defence(play, target, shelter, bolt.tags if bolt.by else bolt.tags | {"hazard"}, hasty=hasty)
    roll, against, hit = _roll_off(play, attack, target, aim, dodge)
    if bolt.by and direct:
        play.emit(Shot(attacker=bolt.by.ref, target=target.ref, hit=hit, roll=roll, against=against, weapon=bolt.name))
    else:
        play.emit(Assailed(target=target.ref, name=bolt.name, roll=roll, against=against, hit=hit))
    total = Tally(base=roll.total).plus(bolt.name, bolt.damage)
    return through_armour(play, attack, target, total, critical=roll.base == D20) if hit else None


def resolve_bolt(play: Play, bolt: Bolt, target: Piece, origin: Body | None = None) -> None:
    """Roll a bolt's attack and deal its damage."""
    if target.out or play.has(target, "aloof"):
        return
    victim = confirm_incoming(play, Incoming(piece=target, other=bolt.by, tags=bolt.tags))
    if victim and (wound := strike(play, bolt, victim, origin)):
        land(play, Situation(piece=bolt.by, other=victim, tags=bolt.tags), victim, wound)


def _roll_off(play: Play, attack: Situation, target: Piece, aim: Tally, dodge: Tally) -> tuple[Tally, Tally, bool]:
    shooter, shot = attack.piece, attack.tags & {"shot"}
    aiming = Situation(piece=shooter, other=target, tags=frozenset(("shooting",) if shot else ()))
    dodging = Situation(piece=target, other=shooter, tags=shot | {"defence"})
    roll, against = make_roll(play, aiming, aim, "shooting"), make_roll(play, dodging, dodge, "defence")
    target.counters.pop(COVER_OVERRIDE, None)
    if shooter:
        roll = second_chance(play, shooter, roll, against.total + 1, aiming.tags)
    against = second_chance(play, target, against, roll.total, dodging.tags)
    result = contest(roll, against, criticals=play.state.options.criticals)
    return roll, against, decided(play, result, aiming, dodging) > 0
