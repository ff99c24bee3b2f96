"""What a spell or an item is aimed at, in the short syntax."""

from collections.abc import Sequence

from rules.core.model.base import Syntax
from rules.core.offers.keywords import keywords_of
from rules.core.offers.parameters import Parameter
from rules.core.offers.refusals import MissingArgument
from rules.core.orders.language.english import directions, objects
from rules.core.orders.language.steps.scene import Scene
from rules.core.orders.language.things.description import Side, is_figure
from rules.core.orders.language.things.places import read_place
from rules.core.orders.language.things.pointing import Pointer
from rules.core.orders.language.words import Words, phrase
from rules.core.orders.notices import NotUnderstood

_BEFORE_A_SPOT = phrase(r"at|on(?! top)|land|landing")
_FROM_SQUARE_TO_SQUARE = phrase(r"(?P<first>[a-z]{1,2}\d+)( to| -| through)? (?P<second>[a-z]{1,2}\d+)")
_GOING = ("to", "toward")
_TOGETHER_WITH = ("with", "and")


def aim(scene: Scene, order: Syntax, words: Words, parameters: Sequence[Parameter], lean: Side) -> Syntax:
    """A target or a spot, and perhaps a second: `at Wat`, `at F7`, `at Wat to the tower`."""
    keywords = [keywords_of(each, 1) for each in parameters[:2] if each is parameters[0] or each.name == "to"]
    if not keywords:
        raise NotUnderstood(words.quoted)
    at, to = "on" if lean is Side.OWN and "on" in keywords[0] else keywords[0][0], keywords[-1][0]
    bare = words.after(objects.AT)
    if words.first in _GOING and _moves_its_user(scene, order, bare):
        return f"{to} {spot(scene, words)}"
    if keywords[1:] and (ends := bare.fullmatch(_FROM_SQUARE_TO_SQUARE)) and not scene.pointer.points(ends["first"]):
        return f"{at} {spot(scene, ends['first'])} {to} {spot(scene, ends['second'])}"
    named = _first_target(scene.pointer, bare, is_moved=order.lower().endswith(scene.book.moving_spells))
    if not named or bare.fits(directions.MIDDLE):
        return f"{at} {spot(scene, words)}"
    target, second = scene.pointer.at(named, lean, scene.allowing(f"{order} {at} {{}}")), bare[len(named) :]
    if not second:
        return f"{at} {target.text}"
    if any(spell.damaging and order.endswith(spell.name) for spell in scene.spells):
        raise NotUnderstood(second.quoted)
    if second.first in _TOGETHER_WITH:
        return f"{at} {target.text} with {_partner(scene.pointer, second[1:])}"
    return f"{at} {target.text} {to} {spot(scene, second)}"


def unspoken_aim(scene: Scene, order: Syntax, lean: Side) -> Syntax:
    """With nothing said, a spell that needs a target is for whoever the orders have just named."""
    named = [scene.pointer.view.recalled(lambda thing: True), *scene.script.targets]
    suited = [each for each in named if is_figure(each) and scene.is_enemy(each) == (lean is Side.ENEMY)]
    if suited and lean is not Side.EITHER and isinstance(scene.script.attempt(order), MissingArgument):
        return f"at {scene.pointer.to(suited[-1], lean).text}"
    return ""


def spot(scene: Scene, words: Words) -> Syntax:
    """A place that is not walked to. A mere direction means as far that way as can be."""
    place, board = read_place(scene.pointer, words.after(_BEFORE_A_SPOT)), scene.script.view.board
    if not place.is_said:
        raise NotUnderstood(words.quoted)
    if place.length is None and place.relation in ("", "away from"):
        place.length = board.width + board.depth
    is_its_subject = place.relation in _GOING and place.length is None and " edge" not in place.subject
    return place.subject if is_its_subject else place.text(walking=False)


def split_tail(words: Words, parameters: Sequence[Parameter]) -> tuple[Words, Syntax]:
    """Takes off the end whatever these parameters' keywords introduce, which is the game's to read."""
    keywords = {word for each in parameters for word in keywords_of(each, 1)}
    for at, token in enumerate(words):
        if token.text.lower() in keywords and not token.glued:
            return words[:at], f"{token.text} {words[at + 1 :].after(objects.POSSESSIVE).said}".strip()
    return words, ""


def _first_target(pointer: Pointer, words: Words, *, is_moved: bool) -> Words | None:
    """Of one who `is_moved`, `Wat behind the wall` says where to."""
    for named in words.beginnings():
        rest, found = words[len(named) :], pointer.descriptions.read(named)
        if is_moved and found and found.beside and len(found.things) == 1:
            continue
        if pointer.points(named) and (not rest or rest.match(objects.SECOND_AIM)):
            return named
    return None


def _partner(pointer: Pointer, words: Words) -> Syntax:
    return pointer.at(words, Side.EITHER).text if pointer.points(words) else words.after(objects.POSSESSIVE).said


def _moves_its_user(scene: Scene, order: Syntax, words: Words) -> bool:
    """Whether `to` gives where a spell such as Teleport goes, and not who gets it."""
    found = scene.pointer.descriptions.read(words)
    return not (found and found.has_a_figure) and scene.script.allows(order)
