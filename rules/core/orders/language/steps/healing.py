"""The orders for healing, by whichever of the game's means the figure has."""

from rules.core.model.base import Syntax
from rules.core.model.names import fold
from rules.core.model.refusals import UnknownName
from rules.core.offers.naming import typed_name
from rules.core.orders.language.english import objects
from rules.core.orders.language.lexing.verb import CAST
from rules.core.orders.language.steps.scene import Scene
from rules.core.orders.language.steps.step import Step
from rules.core.orders.language.things.description import Side
from rules.core.orders.language.things.pointing import Pointed
from rules.core.orders.language.things.viewpoint import asking
from rules.core.orders.language.words import Words, phrase
from rules.core.orders.notices import NotUnderstood

_OF_THE_WOUND = phrase(r"up|'s wound|wound")
_MAGIC = ("spell", "magic")


def heal(scene: Scene, verb: Words, words: Words) -> list[Step]:
    words = words.without(objects.PARTICLE).without(_OF_THE_WOUND).after(objects.AT)
    means = words.search(objects.WITH)
    if words and not words.match(objects.WITH):
        patient = scene.pointer.at(means.before if means else words, Side.OWN, scene.pointer.view.is_hurt)
    else:
        patient = _likeliest_patient(scene, verb)
    orders = _treatments(scene, verb, patient)
    if means:
        named = fold(means.rest.after(objects.POSSESSIVE).said).removesuffix("s")
        orders = [order for order in orders if named in fold(order) or (_is_cast(order) and named.endswith(_MAGIC))]
    if not orders:
        raise NotUnderstood((verb + words).quoted)
    for order in orders:
        if steps := scene.after_closing(order, patient):
            return steps
    # None will work, so the refusal should at least be of something that the figure has.
    had = (order for order in orders if not isinstance(scene.script.attempt(order), UnknownName))
    return [Step(next(had, orders[0]), target=patient.thing)]


def _treatments(scene: Scene, verb: Words, patient: Pointed) -> list[Syntax]:
    """Best first. A verb such as `bandage` says which is meant."""
    is_itself = patient.thing.id == scene.actor.id
    orders = [each.format(patient.text) for each in scene.book.healing if "{}" in each or is_itself]
    named = [order for order in orders if verb.first in fold(order) and not _is_cast(order)]
    return named if named and verb.first != "heal" else orders


def _likeliest_patient(scene: Scene, verb: Words) -> Pointed:
    script = scene.script
    if friends := [piece for piece in script.targets if scene.actor.is_ally_of(piece)]:
        return scene.pointer.to(friends[-1])
    hurt = [piece for piece in script.view.commanded_by(script.seat) if scene.pointer.view.is_hurt(piece)]
    if len(hurt) > 1:
        raise asking(verb, {piece.name: f"{verb.said} {typed_name(piece)}" for piece in hurt})
    return scene.pointer.to(hurt[0] if hurt else scene.actor)


def _is_cast(order: Syntax) -> bool:
    return Step(order).begins_with(CAST)
