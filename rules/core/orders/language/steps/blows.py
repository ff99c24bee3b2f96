"""Whom an attack is for, and whether it is made from where the figure stands or by charging."""

from dataclasses import replace

from rules.core.geometry.board import Terrain
from rules.core.model.base import Syntax
from rules.core.model.refusals import OutOfRange, Refusal, UnknownName
from rules.core.offers.offer import HIT, MOVE
from rules.core.orders.language.english import objects
from rules.core.orders.language.english.verbs import Sense
from rules.core.orders.language.steps.scene import Scene
from rules.core.orders.language.steps.step import Step
from rules.core.orders.language.things.choosing import Usable
from rules.core.orders.language.things.description import Side, Thing, is_figure
from rules.core.orders.language.things.pointing import Pointed
from rules.core.orders.language.words import Words, phrase
from rules.core.orders.notices import NotUnderstood
from rules.core.state.pieces import Piece

BEFORE_A_TARGET = phrase(rf"{objects.AT.pattern}|with(?= the| their| _| that| him| her| it| them)|up|off|down|after")
_NOBODY_IN_PARTICULAR = phrase(r"forward|ahead|back|away|will|on|in")


def victim(scene: Scene, words: Words, usable: Usable) -> Pointed:
    words = words.without(objects.PARTICLE).after(BEFORE_A_TARGET)
    if not words or words.fits(_NOBODY_IN_PARTICULAR):
        meant = _unspoken_victim(scene)
        return scene.pointer.to(meant) if meant else scene.pointer.nearest()
    target = scene.pointer.at(words, Side.ENEMY, usable)
    if isinstance(target.thing, Terrain):
        raise NotUnderstood(words.quoted)
    return target


def target_of_blow(scene: Scene, sense: Sense, words: Words, weapon: Syntax = "") -> Pointed:
    is_by_hand = sense is Sense.CHARGE or not scene.can_shoot
    return victim(scene, words, scene.in_reach if is_by_hand else scene.allowing(_hit("{}", weapon)))


def blow(scene: Scene, sense: Sense, target: Pointed, weapon: Syntax = "") -> list[Step]:
    """An attack from where the figure stands or, if that will not do for what was said, a charge."""
    hit = _hit(target.text, weapon)
    if not is_figure(target.thing):
        return [Step(hit)]
    if sense is Sense.CHARGE or (not scene.script.is_staying and _must_close(scene, sense, target, weapon)):
        return [replace(step, order=step.order.replace(_hit(target.text), hit)) for step in charge(scene, target)]
    return [Step(hit, target=target.thing)]


def charge(scene: Scene, target: Pointed) -> list[Step]:
    """A move into contact and an attack. One that falls short presses on."""
    move, hit = f"{MOVE} to {target.text}", _hit(target.text)
    if scene.book.charge:
        orders = [f"{scene.book.charge} {target.text}"]
    elif target.piece is None or scene.touches(target.piece):
        orders = [hit]
    else:
        moves = scene.moves_before(move, hit, to_touch=target.piece) or [move]
        orders = [*moves, f"{hit} else {move}"]
    return [Step(order, target=target.thing, is_a_charge=True) for order in orders]


def _hit(target: Syntax, weapon: Syntax = "") -> Syntax:
    return f"{HIT} {target} with {weapon}" if weapon else f"{HIT} {target}"


def _must_close(scene: Scene, sense: Sense, target: Pointed, weapon: Syntax) -> bool:
    hit = _hit(target.text, weapon)
    result = scene.script.attempt(hit)
    if sense is Sense.ATTACK and (not scene.can_shoot or isinstance(result, OutOfRange | UnknownName)):
        return True
    return bool(weapon and isinstance(result, Refusal) and scene.moves_before(f"{MOVE} to {target.text}", hit))


def _unspoken_victim(scene: Scene) -> Thing | None:
    """The last enemy in its orders, else the one that it is fighting, else one that was just named."""
    view = scene.pointer.view
    foes = scene.script.game.melee(view.world, scene.actor)
    if aimed_at := [*filter(scene.is_enemy, scene.script.targets)]:
        return aimed_at[-1]
    if len(foes) == 1:
        return foes[0]
    if named := [*filter(scene.is_enemy, scene.pointer.named)]:
        return named[-1]
    earlier = view.recalled(scene.is_enemy)
    is_the_topic = earlier is not None and view.recalled(lambda thing: True) is earlier
    return earlier if isinstance(earlier, Piece) and (is_the_topic or scene.touches(earlier)) else None
