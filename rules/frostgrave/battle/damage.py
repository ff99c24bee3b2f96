"""Losing and regaining Health, and leaving the board."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.core.model.tally import Tally
from rules.core.model.text_keys import Text, text_key
from rules.core.state.effect import Effect
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.treasure import drop_all
from rules.frostgrave.events import Damaged, HealthRestored
from rules.frostgrave.figures import CREATURE, WILD, full_health, health, is_wounded
from rules.frostgrave.moments import Blow, Downed, Felling, Harm, Healed, Hurt, Situation, Slain, Struck
from rules.frostgrave.rosters.warband import Record
from rules.frostgrave.state import Play, View

DOWN = "down"
SUMMONED = "summoned"
"""The status of a creature that a spell made."""
SAFE_FALL = 3

_MOST_ARMOUR = 15
_ANY_AMOUNT = 10_000
CRITICAL, CRITICAL_DAMAGE = "critical", 5
"""The tag of a critical hit's damage, and what it adds."""


class Wound(NamedTuple):
    """What an attack that has hit will do, before its victim's own resistances."""

    damage: Tally
    critical: bool = False


def armour(view: View, piece: Piece, tags: frozenset[str] = frozenset()) -> int:
    """A figure's Armour against an attack with these tags.

    The cap is on the stat itself; what a figure has against one sort of attack comes on top.
    """
    usual = int(view.stat(piece, "armour"))
    special = int(view.value("armour", Situation(piece=piece, tags=tags), piece.stats.get("armour", 0))) - usual
    return special + (usual if piece.kind == CREATURE else min(usual, _MOST_ARMOUR))


def through_armour(play: Play, attack: Situation, victim: Piece, roll: Tally, *, critical: bool = False) -> Wound:
    """The damage of a hit after Armour.

    `roll` is the winning total, with the weapon's modifier. The others follow, then Armour, then multipliers.
    """
    damage = play.tally("damage", attack, roll) if attack.piece else roll
    worn = armour(play, victim, attack.tags)
    counted = _unpierced(play, attack, worn)
    damage = damage.plus(text_key("frostgrave.armour"), -counted)
    if damage.total > 0:
        spare = _MOST_ARMOUR - play.stat(victim, "armour") if victim.kind != CREATURE else damage.total
        room = _unpierced(play, attack, worn + max(0, int(spare))) - counted
        struck = Struck(piece=victim, other=attack.piece, tags=attack.tags, damage=damage, room=room)
        damage = play.announce(struck).damage
    if attack.piece and damage.total > 0:
        damage = play.tally("dealt", attack, damage)
    critical = critical and play.state.options.criticals and not play.has(victim, "immune-to-critical-hits")
    return Wound(
        damage.plus(text_key("frostgrave.critical"), CRITICAL_DAMAGE - min(0, damage.total)) if critical else damage,
        critical,
    )


def _unpierced(view: View, attack: Situation, worn: int) -> int:
    return int(min(worn, view.value("pierced", attack, worn)))


def land(play: Play, attack: Situation, victim: Piece, wound: Wound, by: Piece | None = None) -> None:
    """Deal the damage of an attack that has hit. `by` is whose doing it is, if nobody made the attack."""
    damage = wound.damage
    if attack.piece and (harmless := play.granter("harmless", attack)):
        damage = damage.plus(harmless.name, -max(0, damage.total))
    dealt = hurt(play, victim, damage, (*attack.tags, "attack", *[CRITICAL] * wound.critical), by=attack.piece or by)
    if attack.piece:
        amount = max(0, int(damage.total))
        play.announce(
            Blow(piece=attack.piece, other=victim, slot=attack.slot, tags=attack.tags, amount=amount, dealt=dealt)
        )


def hurt(
    play: Play,
    piece: Piece,
    damage: Tally | int,
    tags: Iterable[str],
    *,
    by: Piece | None = None,
    cause: Text = "",
    part_of: Blow | None = None,
) -> int:
    """Deal damage, which effects may lessen. Returns how much was taken.

    Damage that is `part_of` a blow shares any limit on what that blow can do.
    """
    if piece.out:
        return 0
    damage = damage if isinstance(damage, Tally) else Tally(base=damage)
    harm = Harm(piece=piece, other=by, tags=frozenset(tags), damage=damage)
    if harm.damage.total > 0:
        harm.damage = play.tally("suffered", harm, harm.damage)
    if part_of:
        whole = Situation(piece=piece, other=part_of.piece, tags=harm.tags | part_of.tags)
        room = max(0, play.value("suffered", whole, _ANY_AMOUNT) - part_of.dealt)
        harm.damage = harm.damage.plus(text_key("core.limit"), min(0, room - harm.damage.total))
    if harm.damage.total > 0:
        play.announce(harm)
    amount = _reduce(play, piece, harm.damage, cause, by, harm.tags)
    if amount and not piece.out and "poison" in harm.tags:
        poison(play, piece)
    return amount


def lose_health(play: Play, piece: Piece, amount: int, cause: Text, by: Piece | None = None) -> None:
    """Spend or take Health outright. Nothing lessens it, but it sets off whatever damage does."""
    if amount > 0 and not piece.out:
        _reduce(play, piece, Tally(base=amount), cause, by)


def poison(play: Play, piece: Piece) -> None:
    if not piece.effect("poisoned") and not play.has(piece, "immune-to-poison"):
        play.add_effect(Effect(definition="poisoned"), piece)


def fall(play: Play, piece: Piece, height: float) -> None:
    height = play.value("falling", piece, height)
    if height > SAFE_FALL:
        hurt(play, piece, int(height * 1.5), ("fall",), cause=text_key("frostgrave.a-fall", inches=round(height, 1)))


def heal(play: Play, piece: Piece, amount: int, tags: Iterable[str] = ()) -> None:
    amount = int(play.value("healing", Situation(piece=piece, tags=frozenset(tags)), amount))
    gain = max(0, min(amount, full_health(play, piece) - health(piece)))
    piece.counters["health"] = health(piece) + gain
    play.emit(HealthRestored(piece=piece.ref, amount=gain, health=health(piece)))
    play.announce(Healed(piece=piece))


def remove(play: Play, piece: Piece, how: str = DOWN) -> None:
    """Take a figure off the board, leaving its treasure where it stood."""
    if piece.out:
        return
    drop_all(play, piece)
    place = piece.position
    play.take_out(piece, how)
    play.state.activations.pop(piece.id, None)
    play.announce(Downed(piece=piece, place=place))


def _reduce(
    play: Play, piece: Piece, damage: Tally, cause: Text, by: Piece | None, tags: frozenset[str] = frozenset()
) -> int:
    """Lower a figure's Health, and return the damage. This is the one place where it goes down."""
    if damage.total >= health(piece) and not piece.out:
        if play.announce(Felling(piece=piece, other=by, tags=tags)).cancelled:
            damage = damage.plus(text_key("frostgrave.stays-up"), min(0, health(piece) - 1 - damage.total))
        if piece.out:
            return 0
    amount = max(0, int(damage.total))
    left = piece.counters["health"] = max(0, health(piece) - amount)
    play.emit(Damaged(piece=piece.ref, damage=damage, health=left, wounded=is_wounded(play, piece), cause=cause))
    if not left:
        _credit(play, piece, by or (play.active if play.active is not piece else None))
        body = piece.body if piece.position else None
        remove(play, piece)
        play.announce(Slain(piece=piece, other=by, tags=tags, body=body))
    elif amount:
        play.announce(Hurt(piece=piece, other=by, tags=tags, amount=amount))
    return amount


def _credit(play: Play, victim: Piece, killer: Piece | None) -> None:
    """Note a kill in the killer's record and its warband's report.

    A warband earns by any uncontrolled creature but those of its own making.
    """
    if killer and killer.is_enemy_of(victim):
        play.state.credit(killer.id, Record(felled=1))
    seat = killer.controller if killer else None
    report = play.state.reports.get(seat or "")
    wild = victim.team == WILD and victim.kind == CREATURE
    if report and wild and victim.profile and seat != play.state.summoners.get(victim.id):
        report.kills.append(victim.profile)
        bounty = play.content[victim.profile].profile.get("bounty")
        report.bounty += bounty if isinstance(bounty, int) and play.has(victim, "bounty") else 0
