"""Magic that hurts and heals."""

from rules.core.effects.moments import AfterMove, Moment
from rules.core.effects.vocabulary import HeldEffect
from rules.core.geometry.space import Body
from rules.frostgrave.battle.contact import brawl, can_see, confirm_endangering, confirm_targeting, may_target, near
from rules.frostgrave.battle.damage import heal, hurt, lose_health
from rules.frostgrave.battle.movement import passes_within
from rules.frostgrave.battle.rolls import ANYONE_EMPOWERS
from rules.frostgrave.battle.shooting import Bolt, resolve_bolt, stray
from rules.frostgrave.events import Noted
from rules.frostgrave.figures import MUTATION, WILD, figures, health
from rules.frostgrave.magic.casting import resists, shortfall
from rules.frostgrave.magic.line_of_fire import blast_centre, caught
from rules.frostgrave.moments import VOCABULARY, Blow, Harm, Invocation, Situation
from rules.frostgrave.state import Play

_MAGIC = ("magic",)


@VOCABULARY.reaction
def bolt(play: Play, held: HeldEffect, moment: Invocation, bonus: int, tags: list[str]) -> None:
    attack = Bolt(held.entry.name, bonus, frozenset(("shot", *tags)), moment.user)
    resolve_bolt(play, attack, stray(play, moment.target), moment.user.body)


@VOCABULARY.reaction
def volley(play: Play, held: HeldEffect, moment: Invocation, bonus: int, radius: float, tags: list[str]) -> None:
    """Shoot a bolt at every enemy in range and sight."""
    user = moment.user
    enemies = [piece for piece in near(play, user.body, radius) if user.is_enemy_of(piece)]
    for enemy in [piece for piece in enemies if may_target(play, user, piece) and can_see(play, user, piece)]:
        willing = enemy.position and user.position and confirm_targeting(play, user, enemy)
        if willing and confirm_endangering(play, user, brawl(play, enemy)[1:]):
            attack = Bolt(held.entry.name, bonus, frozenset(("shot", *tags)), user)
            resolve_bolt(play, attack, stray(play, enemy), user.body)


@VOCABULARY.reaction
def blast(play: Play, held: HeldEffect, moment: Invocation, bonus: int, radius: float, tags: list[str]) -> None:
    """Make a shooting attack on everyone near a point or a figure.

    Cover counts from there, but for that figure itself.
    """
    user, centre = moment.user.body, blast_centre(moment)
    attack = Bolt(
        held.entry.name, bonus, frozenset(("shot", "area", *tags)), None if held.entry.kind == "trap" else moment.user
    )
    for piece in caught(play, centre, radius):
        resolve_bolt(play, attack, piece, user if piece is moment.other else centre)


@VOCABULARY.reaction
def burst(play: Play, held: HeldEffect, moment: Invocation, bonus: int, radius: float, tags: list[str]) -> None:
    for piece in near(play, moment.user.body, radius):
        if piece is not moment.user:
            resolve_bolt(play, Bolt(held.entry.name, bonus, frozenset(("area", *tags)), moment.user), piece)


@VOCABULARY.reaction
def detonate(play: Play, held: HeldEffect, moment: AfterMove, trigger: float, radius: float, bonus: int) -> None:
    """Set off a rune as a stranger passes it. It catches that figure wherever its move ends."""
    rune, mover = held.piece, moment.piece
    if not (rune.position and mover and mover.position):
        return
    stranger = play.state.founders.get(mover.id, WILD) != held.effect.memory.get("seat")
    if stranger and passes_within(moment, rune.body, trigger):
        victims = [mover, *(piece for piece in near(play, rune.body, radius) if piece is not mover)]
        caster = play.state.pieces.get(held.effect.source or "")
        play.report(held)
        play.end_effect(held, quiet=True)
        for piece in victims:
            resolve_bolt(play, Bolt(held.entry.name, bonus, frozenset(("area", *_MAGIC)), laid_by=caster), piece)


@VOCABULARY.reaction
def tear(play: Play, held: HeldEffect, moment: Invocation, radius: float, damage: int) -> None:
    for piece in near(play, Body(moment.spot), radius):
        amount = moment.result if play.has(piece, "demon") else damage
        if piece.position and not resists(play, moment, piece, stakes=amount):
            hurt(play, piece, amount, _MAGIC, by=moment.user, cause=held.entry.name)


@VOCABULARY.reaction
def unmake(play: Play, held: HeldEffect, moment: Invocation, weakest: int, every: str = "") -> None:
    """Destroy the target, or `every` such figure in sight, if its Will is `weakest` or less, and else hurt it."""
    user = moment.user
    seen = [piece for piece in figures(play) if every and play.has(piece, every) and can_see(play, user, piece)]
    for piece in seen if every else [moment.target]:
        doom = health(piece) if play.stat(piece, "will") <= weakest else 0
        if piece.position and (short := shortfall(play, moment, piece, stakes=doom)):
            if doom:
                lose_health(play, piece, doom, held.entry.name, user)
            else:
                hurt(play, piece, 3 * short, _MAGIC, by=user, cause=held.entry.name)


@VOCABULARY.reaction
def slay(play: Play, held: HeldEffect, moment: Invocation) -> None:
    if not resists(play, moment, moment.target, None, ANYONE_EMPOWERS, stakes=health(moment.target)):
        lose_health(play, moment.target, health(moment.target), held.entry.name, moment.user)


@VOCABULARY.reaction
def leech(play: Play, held: HeldEffect, moment: Invocation, amount: int) -> None:
    """Take Health from a target that fails its Will Roll.

    A member of the caster's own warband deserts for it, whatever the roll.
    """
    user, victim = moment.user, moment.target
    if not resists(play, moment, victim, stakes=amount):
        lose_health(play, victim, amount, held.entry.name, user)
        heal(play, user, amount)
    if victim.owner and victim.owner == user.owner and not victim.out:
        name = play.state.members.get(victim.id)
        play.state.reports[victim.owner].deserters += [name] if name else []
        victim.owner, victim.side = None, WILD
        play.emit(Noted(what="deserted", piece=victim.ref))


@VOCABULARY.reaction
def toll(play: Play, held: HeldEffect, moment: Invocation, amount: int, damage: bool = False) -> None:
    """Make the user pay in Health, or else take `damage`, which effects may lessen."""
    if damage:
        hurt(play, moment.user, amount, _MAGIC, cause=held.entry.name)
    else:
        lose_health(play, moment.user, amount, held.entry.name)


@VOCABULARY.reaction
def mend(play: Play, held: HeldEffect, moment: Invocation, amount: int) -> None:
    heal(play, moment.target, amount)


@VOCABULARY.reaction
def absorb(play: Play, held: HeldEffect, moment: Harm, total: int) -> None:
    """Soak up damage until `total` has been taken."""
    soaked = min(total - held.effect.spent, int(moment.damage.total))
    if soaked > 0:
        moment.damage = moment.damage.plus(held.entry.name, -soaked)
        held.effect.spent += soaked
    if held.effect.spent >= total:
        play.end_effect(held, quiet=True)


@VOCABULARY.reaction
def discharge(play: Play, held: HeldEffect, moment: Blow, damage: int) -> None:
    """Add damage to a weapon's next telling blow. On a bow or crossbow the next shot uses it up, hit or miss."""
    if moment.amount and moment.other:
        hurt(play, moment.other, damage, ("attack", "magic", "elemental"), by=moment.piece, cause=held.entry.name)
    if moment.amount or "shot" in moment.tags:
        play.end_effect(held, quiet=True)


@VOCABULARY.reaction
def end_on_wounding(play: Play, held: HeldEffect, moment: Blow) -> None:
    if moment.dealt:
        play.end_effect(held)


@VOCABULARY.reaction
def decay(play: Play, held: HeldEffect, moment: Invocation) -> None:
    """Destroy a weapon for the rest of the game, unless it is magic."""
    piece, weapon = moment.target, moment.choice or ""
    grown = play.content[weapon].kind == MUTATION
    if grown or play.has(Situation(piece=piece, slot=weapon, tags=frozenset(("melee",))), "magic-weapon"):
        play.emit(Noted(what="weapon-holds", piece=piece.ref, detail=play.content[weapon].name))
        return
    piece.effects = [effect for effect in piece.effects if weapon not in (effect.definition, effect.slot)]
    play.emit(Noted(what="weapon-lost", piece=piece.ref, detail=play.content[weapon].name))


@VOCABULARY.reaction
def lose_familiar(play: Play, held: HeldEffect, moment: Moment) -> None:
    if health(held.piece) <= 1:
        play.end_effect(held)
