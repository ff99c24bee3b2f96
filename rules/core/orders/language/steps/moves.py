"""The orders for a verb of going: run, fall back, take cover, climb, leave."""

from dataclasses import replace

from rules.core.model.base import Syntax
from rules.core.offers.naming import carrier_of
from rules.core.offers.offer import MOVE
from rules.core.orders.language.english import directions
from rules.core.orders.language.english.verbs import Sense
from rules.core.orders.language.steps.scene import Scene
from rules.core.orders.language.steps.step import FETCH, Step
from rules.core.orders.language.things.choosing import NEAREST_ENEMY
from rules.core.orders.language.things.description import Side, shares_an_id
from rules.core.orders.language.things.place import BY_DIRECTION, SHELTERS, Place
from rules.core.orders.language.things.places import read_place
from rules.core.orders.language.words import Words, phrase
from rules.core.orders.notices import NotUnderstood
from rules.core.orders.phrases import HEAD
from rules.core.orders.queue import IF_POSSIBLE

_USUAL: dict[Sense, Syntax] = {
    Sense.APPROACH: "toward",
    Sense.FLEE: "away from",
    Sense.CLIMB: "on",
    Sense.COVER: "cover from",
    Sense.HIDE: "hide from",
    Sense.LEAVE: "off",
    Sense.CARRY: "off",
}
"""What a thing with no preposition is to each verb, if not somewhere to go to."""
_USUAL_WAYS: dict[Sense, Syntax] = {Sense.RETREAT: "back", Sense.ADVANCE: "forward", Sense.DOUBLE: "forward"}
_EDGES: dict[Syntax, Syntax] = {"back": "my", "forward": "their", "": "nearest"}
_BY_THE_ENEMY: dict[Syntax, Syntax] = {"forward": "toward", "back": "away from"}
"""What these ways mean to a side that has no edge of its own."""
_MAY_LEAD_UP = (Sense.MOVE, Sense.RUN, Sense.ADVANCE, Sense.HEAD)
_MAY_MAKE_OFF = (Sense.RUN, Sense.FLEE, Sense.HEAD, Sense.MOVE)
_NOWHERE = phrase(r"in|in there|over|round|around")
_FROM_THERE = phrase(r"(of|from) there")
_HOMEWARD = phrase(r"((for|back) )?home|to safety")


def go(scene: Scene, sense: Sense, words: Words, lean: Side = Side.EITHER, *, hurrying: bool = False) -> list[Step]:
    if sense is Sense.DESCEND and not scene.actor.body.position.z:
        sense = Sense.MOVE  # `Comes down to help` is down the street.
    words = _where(sense, words)
    if _makes_off(scene, sense, words):
        sense = Sense.LEAVE
    if sense is Sense.FLEE and words.fits(_FROM_THERE):
        words = words[:0]
    done = scene.script.steps
    if sense is Sense.DOUBLE and not words and done and done[-1].is_a_move and not done[-1].is_a_bare_move:
        return done[-1:]
    if sense is Sense.CARRY and not is_laden(scene):
        raise NotUnderstood(words.quoted)
    place = read_place(scene.pointer, words, _USUAL.get(sense, "to"), Side.ENEMY if sense is Sense.APPROACH else lean)
    is_a_prelude = place.is_vague and sense in _MAY_LEAD_UP
    place.only_turns = words.line == "back" and sense in _MAY_LEAD_UP
    _complete(scene, place, sense)
    steps = _steps(scene, place, twice=place.twice or sense is Sense.DOUBLE, hurrying=hurrying or sense is Sense.RUN)
    return [replace(step, place=Place() if is_a_prelude else place, target=place.thing) for step in steps]


def _where(sense: Sense, words: Words) -> Words:
    """The words that say where to, if any do."""
    if sense is Sense.CARRY:
        return words.after(directions.THE_TOKEN)
    says_where_from = sense is Sense.DESCEND and words.first in ("from", "off")
    return words[:0] if says_where_from or (words.fits(_NOWHERE) and sense not in _USUAL) else words


def _makes_off(scene: Scene, sense: Sense, words: Words) -> bool:
    """Whether `run`, `run for it` or `head home` is said of one who has a token, or is about to."""
    bare = words.without(directions.WITH_THE_TOKEN)
    runs_for_it = sense is not Sense.MOVE and bare.line in ("", "for it")
    return (
        sense in _MAY_MAKE_OFF and (runs_for_it or bare.without(directions.TWICE).fits(_HOMEWARD)) and is_laden(scene)
    )


def is_laden(scene: Scene) -> bool:
    """Whether it has a token, or is going for one."""
    world = scene.script.world()
    carriers = filter(None, (carrier_of(world, token) for token in world.pieces()))
    return any(step.begins_with(FETCH) for step in scene.script.steps) or shares_an_id(scene.actor, carriers)


def _complete(scene: Scene, place: Place, sense: Sense) -> None:
    """Supplies what the verb says by itself."""
    view, actor, usual = scene.script.view, scene.actor, _USUAL.get(sense, "")
    if place.relation:
        return
    if sense is Sense.DESCEND:
        square = view.board.square_name(actor.body.position.point)
        place.relation, place.subject, place.way = "toward", f"square {square} ground", ""
    elif usual == "off":
        place.relation, place.subject = "off", f"{_EDGES.get(place.way, place.way)} edge"
    elif usual in SHELTERS or (usual in BY_DIRECTION and not place.way):
        place.relation, place.subject = usual, NEAREST_ENEMY
    else:
        place.way = place.way or _USUAL_WAYS.get(sense, "")
        if place.way in _BY_THE_ENEMY and view.state.home_edge(actor) is None and view.enemies_of(actor):
            place.relation, place.subject = _BY_THE_ENEMY[place.way], NEAREST_ENEMY


def _steps(scene: Scene, place: Place, *, twice: bool, hurrying: bool) -> list[Step]:
    if scene.book.haste and (twice or hurrying):
        return [Step(f"{scene.book.haste} {place.text()}".strip())]
    move = f"{MOVE} {place.text()}".strip()
    route = scene.script.route(move)
    arrives = route is not None and route.arrived
    if place.is_destination and not arrives:
        return [Step(f"{HEAD} {place.relation} {place.subject}")]
    if route and place.length is not None and not twice:
        rest = f"{MOVE} {replace(place, length=place.length - route.path.length).text()}"
        goes_on = not (arrives or scene.book.haste) and place.length > scene.charge_range > 0
        return [Step(move), Step(rest)] if goes_on and scene.script.allows(move, rest) else [Step(move)]
    if not place.is_said or (arrives and place.relation not in ("", "away from")):
        return [Step(move)]
    if twice:
        return [Step(move), Step(move)]
    return [Step(move), Step(move, when=IF_POSSIBLE)] if hurrying and scene.script.allows(move, move) else [Step(move)]
