"""Hand-to-hand combat."""

from rules.core.model.tally import Tally
from rules.core.model.text_keys import Text, text_key
from rules.core.state.pieces import Piece
from rules.core.state.questions import Question
from rules.frostgrave.battle.activation import in_water
from rules.frostgrave.battle.contact import confirm_incoming, near, opponents, within_reach
from rules.frostgrave.battle.damage import Wound, land, through_armour
from rules.frostgrave.battle.forced_moves import PUSH, STEP, anchor, away, shove
from rules.frostgrave.battle.rolls import D20, RESULTS, contest, decided, finished, make_roll, second_chance, stat_bonus
from rules.frostgrave.events import Fought
from rules.frostgrave.figures import CREATURE, health, keeps_its_distance, weapons
from rules.frostgrave.moments import Blow, Clashed, Displacing, Incoming, Situation
from rules.frostgrave.state import Play, View
from rules.frostgrave.topics import DEFENDING, STEP_BACK, WINNING, how_many

NATURAL, UNARMED = "natural", "unarmed"
"""What a figure with no weapon fights with."""

PUSH_BACK = 1

_SUPPORT = 2
_MOST_SUPPORT = 6
_ATTACK_TAGS = {"magic-attack": "magic", "poison-attack": "poison", "elemental-attack": "elemental"}


def melee_weapons(view: View, piece: Piece, foe: Piece) -> dict[str, str]:
    """The names of what a figure could fight this enemy with, by id, best first."""
    held = list(weapons(view, piece, ranged=False))
    if len(held) > 1:
        held.sort(key=lambda weapon: _merit(view, piece, foe, weapon), reverse=True)
    if held:
        return {weapon: view.content[weapon].name for weapon in held}
    bare = NATURAL if needs_no_weapon(view, piece, foe) else UNARMED
    return {bare: bare.capitalize()}


def needs_no_weapon(view: View, piece: Piece, foe: Piece | None = None) -> bool:
    if piece.kind == CREATURE or view.has(piece, "animal"):
        return True
    return view.has(Situation(piece=piece, other=foe), "never-unarmed")


def best_weapon(view: View, piece: Piece, foe: Piece) -> str:
    return next(iter(melee_weapons(view, piece, foe)))


def _merit(view: View, piece: Piece, foe: Piece, weapon: str) -> tuple[bool, float, float]:
    """A sort key for weapons.

    It is whether one can do harm at all; then its worth, a point of Fight being two of damage; then its damage.
    """
    attack = armed_attack(view, piece, foe, weapon, "melee")
    harms = view.value("suffered", Situation(piece=foe, other=piece, tags=attack.tags | {"attack"}), D20) > 0
    damage = view.tally("damage", attack, with_weapon(view, piece, weapon, 0)).total
    taken = view.value("damage", Situation(piece=foe, other=piece, tags=frozenset(("melee",)), guard=weapon))
    return harms, 2 * view.value("fight", attack) + damage - taken, damage


def defending_weapon(play: Play, piece: Piece, attacker: Piece) -> str:
    choices = melee_weapons(play, piece, attacker)
    question = Question(
        topic=DEFENDING.name,
        choices=choices,
        sensible=next(iter(choices)),
        subject=piece.ref,
        facts={"about": attacker.name},
    )
    return play.ask(piece.controller, question)


def armed_attack(view: View, piece: Piece, other: Piece, weapon: str, *tags: str) -> Situation:
    """An attack with a weapon, tagged with whatever its wielder's effects make it."""
    attack = Situation(piece=piece, other=other, slot=weapon, tags=frozenset(tags))
    attack.tags |= {tag for flag, tag in _ATTACK_TAGS.items() if view.has(attack, flag)}
    return attack


def with_weapon(view: View, piece: Piece, weapon: str, total: float) -> Tally:
    """A winning total with the weapon's damage modifier."""
    if profile := weapons(view, piece).get(weapon):
        return Tally(base=total).plus(view.content[weapon].name, profile.damage)
    return Tally(base=total).plus(text_key("frostgrave.unarmed"), -2 * (weapon == UNARMED))


def support(view: View, piece: Piece, foe: Piece) -> int:
    """How many friends are fighting this enemy and nobody else."""
    friends = [other for other in within_reach(view, foe) if piece.is_ally_of(other)]
    friends = [friend for friend in friends if not view.forbidder("support", friend)]
    count = sum(all(each.id == foe.id for each in opponents(view, friend)) for friend in friends)
    return int(view.value("supporters", Situation(piece=piece, other=foe), count))


def net_support(mine: int, theirs: int) -> int:
    return min(_MOST_SUPPORT, _SUPPORT * max(0, mine - theirs))


def combat_bonus(view: View, piece: Piece, foe: Piece, weapon: str, *tags: str) -> Tally:
    bonus = stat_bonus(view, piece, "fight", Situation(piece=piece, other=foe, slot=weapon, tags=frozenset(tags)))
    net = net_support(support(view, piece, foe), support(view, foe, piece))
    worth = view.value("support", Situation(piece=piece, other=foe), net)
    bonus = bonus.plus(text_key("frostgrave.support"), worth).plus(
        text_key("frostgrave.unarmed"), -2 * (weapon == UNARMED)
    )
    return finished(
        view,
        piece,
        bonus.plus(text_key("frostgrave.in-water"), -2 * (in_water(view, piece) and not view.has(piece, "swimmer"))),
    )


def bonuses(view: View, attacker: Piece, target: Piece, weapon: str, guard: str | None = None) -> tuple[Tally, Tally]:
    """Both sides' bonuses for a fight. `guard` is the target's weapon, which for a forecast is taken to be its best."""
    return (
        combat_bonus(view, attacker, target, weapon, "melee", "attacking"),
        combat_bonus(view, target, attacker, guard or best_weapon(view, target, attacker), "melee"),
    )


def fight(play: Play, attacker: Piece, target: Piece, weapon: str | None = None) -> Piece | None:
    """Fight a round of combat, unless something calls it off. Returns the winner, if any."""
    weapon = weapon or best_weapon(play, attacker, target)
    tags = armed_attack(play, attacker, target, weapon, "melee").tags
    victim = confirm_incoming(play, Incoming(piece=target, other=attacker, tags=tags))
    if victim is None or victim is attacker or not (victim.position and attacker.position):
        return None
    target = victim
    arms = weapon, defending_weapon(play, target, attacker)
    before = {piece.id: health(piece) for piece in (attacker, target)}
    winner = exchange(play, attacker, target, arms, *bonuses(play, attacker, target, *arms))
    loser = target if winner is attacker else attacker
    if winner and any(foe is loser for foe in within_reach(play, winner)):
        _press(play, winner, loser, arms[winner is target], before[loser.id] - health(loser))
    return winner


def exchange(
    play: Play, attacker: Piece, target: Piece, arms: tuple[str, str], mine: Tally, theirs: Tally
) -> Piece | None:
    """Roll one round of combat with these weapons and bonuses, and deal its damage. Returns the winner, if any."""
    weapon, guard = arms
    roll, against = _roll_both(play, attacker, target, mine, theirs)
    result = contest(roll, against, criticals=play.state.options.criticals)
    result = decided(play, result, *_sides(attacker, target))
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
    sides = [(attacker, target, weapon, guard, roll)] if result >= 0 else []
    sides += [(target, attacker, guard, weapon, against)] if result <= 0 else []
    # Both blows of a tie are worked out before either lands.
    for attack, victim, wound in [_blow(play, *side, tied=not result) for side in sides]:
        land(play, attack, victim, wound)
    faces = int(roll.base), int(against.base)
    for side, slot, sign in zip(_sides(attacker, target), arms, (1, -1), strict=True):
        tags, (own, opposing) = side.tags | {RESULTS[sign * result]}, faces[::sign]
        play.announce(Clashed(piece=side.piece, other=side.other, slot=slot, tags=tags, face=own, other_face=opposing))
    return {1: attacker, -1: target}.get(result)


def _sides(attacker: Piece, target: Piece) -> tuple[Situation, Situation]:
    return (
        Situation(piece=attacker, other=target, tags=frozenset(("melee", "attacking"))),
        Situation(piece=target, other=attacker, tags=frozenset(("melee",))),
    )


def _roll_both(play: Play, attacker: Piece, target: Piece, mine: Tally, theirs: Tally) -> tuple[Tally, Tally]:
    attack, parry = _sides(attacker, target)
    roll, against = make_roll(play, attack, mine, "combat"), make_roll(play, parry, theirs, "combat")
    roll = second_chance(play, attacker, roll, against.total, attack.tags)
    against = second_chance(play, target, against, roll.total, parry.tags)
    if roll.total == against.total:
        return play.tally("tie", attack, roll), play.tally("tie", parry, against)
    return roll, against


def _blow(
    play: Play, piece: Piece, victim: Piece, weapon: str, guard: str, roll: Tally, *, tied: bool
) -> tuple[Situation, Piece, Wound]:
    attack = armed_attack(play, piece, victim, weapon, "melee", *["tied"] * tied)
    attack.guard = guard
    total = with_weapon(play, piece, weapon, roll.total)
    return attack, victim, through_armour(play, attack, victim, total, critical=roll.base == D20)


def _press(play: Play, winner: Piece, loser: Piece, weapon: str, dealt: int) -> None:
    """Ask whether the winner stays in combat or moves either figure back an inch, and do it."""
    choices: dict[str, Text] = {"stay": text_key("frostgrave.stay-in-combat")}
    won = Blow(piece=winner, other=loser, slot=weapon, dealt=dealt)

    def moves(piece: Piece, how: str) -> bool:
        return not anchor(play, Displacing(piece=piece, other=winner, tags=frozenset((how,)), shoved=True, dealt=dealt))

    if moves(loser, PUSH) and not play.forbidder("push", won):
        choices["push"] = text_key("frostgrave.push-back", name=loser.name)
    if moves(winner, STEP) and not play.forbidder("step-back", won):
        choices[STEP_BACK] = text_key("frostgrave.step-back")
    sensible = "stay"
    if winner.controller and keeps_its_distance(play, winner):
        mobbed = sum(winner.is_enemy_of(other) for other in near(play, winner.body, 0)) > 1
        sensible = next((way for way in (STEP_BACK if mobbed else "push", "push") if way in choices), "stay")
    question = Question(
        topic=WINNING.name, choices=choices, sensible=sensible, subject=winner.ref, facts={"about": loser.name}
    )
    answer = play.ask(winner.controller, question)
    if answer == "push":
        far = play.value("push", won, PUSH_BACK)
        if (least := play.value("shortest-push", won, far)) < far:
            far = how_many(play, winner, loser.name, range(int(least), int(far) + 1), int(far))
        shove(play, loser, away(winner, loser), far, PUSH, by=winner, dealt=dealt)
    elif answer == STEP_BACK:
        shove(play, winner, away(loser, winner), PUSH_BACK, STEP, by=winner, dealt=dealt)
