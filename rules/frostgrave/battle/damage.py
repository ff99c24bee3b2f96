"""Losing and regaining Health, and leaving the table."""

from collections.abc import Iterable

from rules.core.effects.instance import Effect
from rules.core.pieces import Piece
from rules.core.tally import Tally
from rules.frostgrave.battle.treasure import drop_all
from rules.frostgrave.events import Damaged, HealthRestored
from rules.frostgrave.figures import CREATURE, WILD, full_health, health, is_wounded
from rules.frostgrave.moments import Blow, Downed, Harm, Healed, Hurt, Situation, Slain
from rules.frostgrave.state import Play, View

DOWN = "down"
SUMMONED = "summoned"
"""The status of a creature that a spell made, for which nobody earns experience or bounty."""
SAFE_FALL = 3

_MOST_ARMOUR = 15
CRITICAL, CRITICAL_DAMAGE = "critical", 5


def armour(view: View, piece: Piece, tags: frozenset[str] = frozenset()) -> int:
    """The cap is on the stat itself; what a figure has against one sort of attack comes on top."""
    usual = int(view.stat(piece, "armour"))
    special = int(view.tally("armour", Situation(piece=piece, tags=tags), piece.stats.get("armour", 0)).total) - usual
    return special + (usual if piece.kind == CREATURE else min(usual, _MOST_ARMOUR))


def through_armour(view: View, attack: Situation, victim: Piece, roll: Tally, *, critical: bool = False) -> Tally:
    """`roll` is the winning total, with the weapon's damage modifier."""
    damage = view.tally("damage", attack, roll) if attack.piece else roll
    worn = armour(view, victim, attack.tags)
    damage = damage.plus("Armour", -min(worn, view.tally("pierced", attack, worn).total))
    if attack.piece and damage.total > 0:
        damage = view.tally("dealt", attack, damage)
    if critical and view.state.options.criticals and not view.has(victim, "immune-to-critical-hits"):
        damage = damage.plus(CRITICAL, CRITICAL_DAMAGE - min(0, damage.total))
    return damage


def land(play: Play, attack: Situation, victim: Piece, damage: Tally) -> None:
    """Deal the damage of an attack that has hit."""
    if attack.piece and attack.slot and play.has(attack.piece, "harmless"):
        damage = damage.plus("illusion", -max(0, damage.total))
    dealt = hurt(play, victim, damage, attack.tags | {"attack"}, by=attack.piece)
    if attack.piece:
        amount = max(0, int(damage.total))
        play.announce(
            Blow(piece=attack.piece, other=victim, slot=attack.slot, tags=attack.tags, amount=amount, dealt=dealt)
        )


def hurt(
    play: Play, piece: Piece, damage: Tally | int, tags: Iterable[str], *, by: Piece | None = None, cause: str = ""
) -> int:
    """Damage, which effects may lessen. Returns how much was taken."""
    if piece.out:
        return 0
    damage = damage if isinstance(damage, Tally) else Tally(base=damage)
    harm = Harm(piece=piece, other=by, tags=frozenset(tags), damage=damage)
    if harm.damage.total > 0:
        harm.damage = play.tally("suffered", harm, harm.damage)
    if harm.damage.total > 0:
        play.announce(harm)
    amount = max(0, int(harm.damage.total))
    _reduce(play, piece, harm.damage, cause, by, harm.tags)
    if amount and not piece.out and "poison" in harm.tags:
        poison(play, piece)
    return amount


def lose_health(play: Play, piece: Piece, amount: int, cause: str, by: Piece | None = None) -> None:
    """A loss that nothing protects against."""
    if amount > 0 and not piece.out:
        _reduce(play, piece, Tally(base=amount), cause, by)


def poison(play: Play, piece: Piece) -> None:
    if not piece.effect("poisoned") and not play.has(piece, "immune-to-poison"):
        play.add_effect(Effect(definition="poisoned"), piece)


def fall(play: Play, piece: Piece, height: float) -> None:
    height = play.tally("falling", piece, height).total
    if height > SAFE_FALL:
        hurt(play, piece, int(height * 1.5), ("fall",), cause=f'a fall of {round(height, 1):g}"')


def heal(play: Play, piece: Piece, amount: int, tags: Iterable[str] = ()) -> None:
    amount = int(play.tally("healing", Situation(piece=piece, tags=frozenset(tags)), amount).total)
    gain = max(0, min(amount, full_health(play, piece) - health(piece)))
    piece.counters["health"] = health(piece) + gain
    play.emit(HealthRestored(piece=piece.ref, amount=gain, health=health(piece)))
    play.announce(Healed(piece=piece))


def remove(play: Play, piece: Piece, how: str = DOWN) -> None:
    """Take a figure off the table, leaving its treasure where it stood."""
    if piece.out:
        return
    drop_all(play, piece)
    place = piece.position
    play.take_out(piece, how)
    play.state.activations.pop(piece.id, None)
    play.announce(Downed(piece=piece, place=place))


def _reduce(
    play: Play, piece: Piece, damage: Tally, cause: str, by: Piece | None, tags: frozenset[str] = frozenset()
) -> None:
    amount = max(0, int(damage.total))
    left = piece.counters["health"] = max(0, health(piece) - amount)
    play.emit(Damaged(piece=piece.ref, damage=damage, health=left, wounded=is_wounded(play, piece), cause=cause))
    if not left:
        _credit(play, piece, by)
        body = piece.body if piece.position else None
        remove(play, piece)
        play.announce(Slain(piece=piece, other=by, tags=tags, body=body))
    elif amount:
        play.announce(Hurt(piece=piece))


def _credit(play: Play, victim: Piece, killer: Piece | None) -> None:
    report = play.state.reports.get(killer.controller or "") if killer else None
    if (
        report
        and victim.team == WILD
        and victim.kind == CREATURE
        and victim.profile
        and SUMMONED not in victim.statuses
    ):
        report.kills.append(victim.profile)
        bounty = play.content[victim.profile].profile.get("bounty")
        report.bounty += bounty if isinstance(bounty, int) and play.has(victim, "bounty") else 0
