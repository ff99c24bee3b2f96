"""Hand-to-hand combat."""

from rules.core.pieces import Piece
from rules.core.questions import Question
from rules.core.tally import Tally
from rules.frostgrave.battle.activation import in_water
from rules.frostgrave.battle.contact import near, opponents, within_reach
from rules.frostgrave.battle.damage import land, through_armour
from rules.frostgrave.battle.movement import away, shove
from rules.frostgrave.battle.rolls import D20, contest, finished, make_roll, second_chance, stat_bonus
from rules.frostgrave.events import Fought
from rules.frostgrave.figures import CREATURE, health, keeps_its_distance, weapons
from rules.frostgrave.moments import Blow, Clashed, Situation
from rules.frostgrave.state import Play, View
from rules.frostgrave.topics import WINNING

NATURAL, UNARMED = "natural", "unarmed"
"""What a figure with no weapon fights with."""

_SUPPORT = 2
_MOST_SUPPORT = 6
_PUSH = 1
_ATTACK_TAGS = {"magic-attack": "magic", "poison-attack": "poison", "elemental-attack": "elemental"}


def best_weapon(view: View, piece: Piece) -> str:
    if held := weapons(view, piece, ranged=False):
        return next(iter(held))
    return NATURAL if piece.kind == CREATURE or view.has(piece, "animal") else UNARMED


def armed_attack(view: View, piece: Piece, other: Piece, weapon: str, *tags: str) -> Situation:
    """An attack with a weapon, tagged with whatever its wielder's effects make it."""
    attack = Situation(piece=piece, other=other, slot=weapon, tags=frozenset(tags))
    attack.tags |= {tag for flag, tag in _ATTACK_TAGS.items() if view.has(attack, flag)}
    return attack


def with_weapon(view: View, piece: Piece, weapon: str, total: float) -> Tally:
    """A winning total with the weapon's damage modifier."""
    if profile := weapons(view, piece).get(weapon):
        return Tally(base=total).plus(view.content[weapon].name, profile.damage)
    return Tally(base=total).plus(UNARMED, -2 * (weapon == UNARMED))


def support(view: View, piece: Piece, foe: Piece) -> int:
    """How many friends are fighting this enemy and nobody else."""
    friends = [other for other in within_reach(view, foe) if piece.is_ally_of(other)]
    friends = [friend for friend in friends if not view.forbidder("support", friend)]
    count = sum(all(each.id == foe.id for each in opponents(view, friend)) for friend in friends)
    return int(view.tally("supporters", Situation(piece=piece, other=foe), count).total)


def net_support(mine: int, theirs: int) -> int:
    return min(_MOST_SUPPORT, _SUPPORT * max(0, mine - theirs))


def combat_bonus(view: View, piece: Piece, foe: Piece, weapon: str, *tags: str) -> Tally:
    bonus = stat_bonus(view, piece, "fight", Situation(piece=piece, other=foe, slot=weapon, tags=frozenset(tags)))
    net = net_support(support(view, piece, foe), support(view, foe, piece))
    worth = view.tally("support", Situation(piece=piece, other=foe), net).total
    bonus = bonus.plus("support", worth).plus(UNARMED, -2 * (weapon == UNARMED))
    return finished(
        view, piece, bonus.plus("in water", -2 * (in_water(view, piece) and not view.has(piece, "swimmer")))
    )


def bonuses(view: View, attacker: Piece, target: Piece, weapon: str) -> tuple[Tally, Tally]:
    return (
        combat_bonus(view, attacker, target, weapon, "melee", "attacking"),
        combat_bonus(view, target, attacker, best_weapon(view, target), "melee"),
    )


def fight(play: Play, attacker: Piece, target: Piece, weapon: str | None = None) -> None:
    weapon = weapon or best_weapon(play, attacker)
    before = {piece.id: health(piece) for piece in (attacker, target)}
    winner = exchange(play, attacker, target, weapon, *bonuses(play, attacker, target, weapon))
    loser = target if winner is attacker else attacker
    if winner and any(foe is loser for foe in within_reach(play, winner)):
        _press(play, winner, loser, before[loser.id] - health(loser))


def exchange(play: Play, attacker: Piece, target: Piece, weapon: str, mine: Tally, theirs: Tally) -> Piece | None:
    """Roll one round of combat with these bonuses and deal its damage. Returns the winner; None for a tie."""
    roll, against = _roll_both(play, attacker, target, mine, theirs)
    result = contest(roll, against, criticals=play.state.options.criticals)
    play.emit(
        Fought(
            attacker=attacker.ref,
            target=target.ref,
            hit=result >= 0,
            struck_back=result <= 0,
            roll=roll,
            against=against,
        )
    )
    sides = [(attacker, target, weapon, roll)] if result >= 0 else []
    parrying = best_weapon(play, target)
    sides += [(target, attacker, parrying, against)] if result <= 0 else []
    # Both blows of a tie are worked out before either lands.
    for attack, victim, damage in [_blow(play, *side, tied=not result) for side in sides]:
        land(play, attack, victim, damage)
    for piece, other, slot, die in ((attacker, target, weapon, roll), (target, attacker, parrying, against)):
        tags = frozenset(("melee", "attacking") if piece is attacker else ("melee",))
        play.announce(Clashed(piece=piece, other=other, slot=slot, tags=tags, face=int(die.base)))
    return {1: attacker, -1: target}.get(result)


def _roll_both(play: Play, attacker: Piece, target: Piece, mine: Tally, theirs: Tally) -> tuple[Tally, Tally]:
    attack = Situation(piece=attacker, other=target, tags=frozenset(("melee", "attacking")))
    parry = Situation(piece=target, other=attacker, tags=frozenset(("melee",)))
    roll, against = make_roll(play, attack, mine, "combat"), make_roll(play, parry, theirs, "combat")
    roll = second_chance(play, attacker, roll, against.total, attack.tags)
    against = second_chance(play, target, against, roll.total, parry.tags)
    if roll.total == against.total:
        return play.tally("tie", attack, roll), play.tally("tie", parry, against)
    return roll, against


def _blow(
    view: View, piece: Piece, victim: Piece, weapon: str, roll: Tally, *, tied: bool
) -> tuple[Situation, Piece, Tally]:
    attack = armed_attack(view, piece, victim, weapon, "melee", *["tied"] * tied)
    total = with_weapon(view, piece, weapon, roll.total)
    return attack, victim, through_armour(view, attack, victim, total, critical=roll.base == D20)


def _press(play: Play, winner: Piece, loser: Piece, dealt: int) -> None:
    """The winner stays in combat, or moves either figure back an inch."""
    choices = {"stay": "Stay in combat"}
    won = Blow(piece=winner, other=loser, dealt=dealt, tags=frozenset(("won",)))
    if not play.forbidder("pushed", Blow(piece=loser, other=winner, dealt=dealt)) and not play.forbidder("push", won):
        choices["push"] = f"Push {loser.name} back"
    if not play.forbidder("pushed", won) and not play.forbidder("step-back", won):
        choices["step back"] = "Step back"
    sensible = "stay"
    if winner.controller and keeps_its_distance(play, winner):
        mobbed = sum(winner.is_enemy_of(other) for other in near(play, winner.body, 0)) > 1
        sensible = next((way for way in ("step back" if mobbed else "push", "push") if way in choices), "stay")
    question = Question(
        topic=WINNING.name, choices=choices, sensible=sensible, subject=winner.ref, facts={"about": loser.name}
    )
    answer = play.ask(winner.controller, question)
    if answer == "push":
        shove(play, loser, away(winner, loser), play.tally("push", won, _PUSH).total, "push")
    elif answer == "step back":
        shove(play, winner, away(loser, winner), _PUSH, "step")
