"""The orders for a verb of the game's own. What its first parameter is says how to read its object."""

from collections.abc import Sequence
from dataclasses import replace

from rules.core.model.base import Syntax
from rules.core.offers.intent import Arguments
from rules.core.offers.naming import typed_name
from rules.core.offers.parameters import ChoiceParameter, Parameter, PieceParameter
from rules.core.offers.place_parameters import RouteParameter, SpotParameter
from rules.core.offers.refusals import MissingArgument
from rules.core.orders.language.english import objects
from rules.core.orders.language.lexing.verb import RELOAD, Verb
from rules.core.orders.language.steps.aims import split_tail
from rules.core.orders.language.steps.blows import BEFORE_A_TARGET
from rules.core.orders.language.steps.scene import Scene
from rules.core.orders.language.steps.step import FETCH, Step
from rules.core.orders.language.steps.using import use
from rules.core.orders.language.things.description import Side
from rules.core.orders.language.things.places import read_place
from rules.core.orders.language.things.pointing import Pointed
from rules.core.orders.language.words import Words, phrase
from rules.core.orders.queue import IF_POSSIBLE
from rules.core.state.pieces import Piece

_IT_BEFORE_AT = phrase(r"it(?= at )")


def own_verb(scene: Scene, verb: Verb, words: Words) -> list[Step]:
    steps = _steps(scene, verb.order, words[:0] if verb.stands_for(RELOAD) and words.line == "it" else words)
    # Nobody means to be stopped by `reload and shoot` when already loaded.
    if verb.stands_for(RELOAD) and not scene.script.allows(steps[0].order):
        return [replace(steps[0], when=IF_POSSIBLE)]
    return steps


def _steps(scene: Scene, order: Syntax, words: Words) -> list[Step]:
    offer, given = scene.script.phrases.exact_verb(order) or (None, "")
    parameters = scene.parameters(offer.verb) if offer else ()
    if offer is None or not (words and parameters):
        return _alone(scene, order, words)
    first, *others = parameters
    if isinstance(first, ChoiceParameter):
        return use(scene, offer.verb, words, given)
    words, tail = split_tail(words.after(_IT_BEFORE_AT).after(BEFORE_A_TARGET).without(objects.PARTICLE), others)
    if isinstance(first, RouteParameter | SpotParameter):
        place = read_place(scene.pointer, words).text(walking=isinstance(first, RouteParameter))
        return [Step(f"{order} {place} {tail}".strip())]
    target = _numbered(scene, first, words) or _described(scene, order, first, words)
    if target is None:
        return [Step(f"{order} {words.said} {tail}".strip(), is_unread=True)]
    if offer.verb == scene.script.game.fetch_verb and target.piece and not target.piece.team:
        return [Step(f"{FETCH} {target.text}", target=target.thing)]
    whole = f"{order} {target.text} {tail}".strip()
    return scene.after_closing(whole, target) or [Step(whole, target=target.thing)]


def _alone(scene: Scene, order: Syntax, words: Words) -> list[Step]:
    """A verb with no object, or with none that it takes. `Search` after `go to the van` is of the van."""
    if words.first == "at" and scene.pointer.points(words[1:]) and scene.script.allows(order):
        return [Step(order, target=scene.pointer.at(words[1:], Side.ENEMY).thing)]  # `Aim at the troll`, then fire.
    if words.after(objects.POSSESSIVE).without(objects.ANY_WEAPON).without(objects.PARTICLE):
        return [Step(f"{order} {words.said}", is_unread=True)]
    named = scene.script.targets
    if named and isinstance(scene.script.attempt(order), MissingArgument):
        return [Step(f"{order} {typed_name(named[-1])}", target=named[-1])]
    return [Step(order)]


def _numbered(scene: Scene, parameter: Parameter, words: Words) -> Pointed | None:
    """`Scan 2` is of whichever it could scan has a name that ends in 2."""
    for each in parameter.suggest(Arguments()) if words.line.isdecimal() else ():
        if each.label.endswith(f" {words.line}"):
            return scene.pointer.to(scene.script.view.piece(each.text[1:]))
    return None


def _described(scene: Scene, order: Syntax, parameter: Parameter, words: Words) -> Pointed | None:
    if not (isinstance(parameter, PieceParameter) and scene.pointer.points(words)):
        return None
    view, suited = scene.script.view, {each.text for each in parameter.suggest(Arguments())}
    lean = _side_of_all(scene, [piece for piece in view.on_board() if piece.handle in suited and piece.team])
    fitting = [piece for piece in view.in_play() if piece.handle in suited]
    return scene.pointer.at(words, lean, scene.allowing(f"{order} {{}}"), among=fitting)


def _side_of_all(scene: Scene, figures: Sequence[Piece]) -> Side:
    if not figures:
        return Side.EITHER
    return Side.ENEMY if all(map(scene.is_enemy, figures)) else Side.OWN
