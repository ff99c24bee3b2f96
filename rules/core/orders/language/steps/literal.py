"""Reading a verb and its words, all of which must mean something."""

from collections.abc import Callable

from rules.core.model.base import Syntax
from rules.core.model.refusals import Refusal
from rules.core.offers.offer import MOVE
from rules.core.orders.language.english import directions, nouns
from rules.core.orders.language.english.verbs import FIGHTING, MOVING, Sense
from rules.core.orders.language.lexing.kit import Sort
from rules.core.orders.language.lexing.verb import CAST, Verb
from rules.core.orders.language.parsing.clause import Clause
from rules.core.orders.language.steps.attacks import attack
from rules.core.orders.language.steps.errands import assist, fetch, group, guard, stay
from rules.core.orders.language.steps.healing import heal
from rules.core.orders.language.steps.moves import go, is_laden
from rules.core.orders.language.steps.own_verbs import own_verb
from rules.core.orders.language.steps.scene import Scene
from rules.core.orders.language.steps.step import Step
from rules.core.orders.language.steps.using import use
from rules.core.orders.language.things.description import Description, Side
from rules.core.orders.language.things.viewpoint import asking
from rules.core.orders.language.words import Found, Words, phrase
from rules.core.orders.notices import NotUnderstood
from rules.core.orders.phrases import AUTO
from rules.core.state.pieces import Piece

_ON_ITSELF = phrase(r"up|(him|her|my)self")
_IDLE_UP = phrase(r"up(?! \d)")
_FOR = phrase(r"for|after")
_AT = phrase(r"at")
_SOME = phrase(r"an?|some")
_STARTS_A_PLACE = phrase(
    r"to|into|in|toward|away|within|on|onto|off|via|behind|between|beside|next|near|up|down|out|at|->|\d\S*|\D{1,2}\d+"
    r"|forward|back|left|right|north\S*|south\S*|east|west|[ns]?[ew]?"
)
_VIOLENT_TO_AN_ENEMY = ("get", "drop", "pop")
_AT_AN_ENEMY: tuple[Syntax, ...] = ("shoot", "charge")
_SO_FAR_FORWARD: Syntax = "advance {most}"
_A_LIMIT = phrase(r"((up to|to|by|max) )?(?P<most>\d+)")
_ANOTHERS_PLACE = phrase(r"(?P<whose>his|her|\S+(?= 's))( 's)? (place|spot|position)")
_SETS_IT_ON = ("on", "->", "at", "into")
_BY_OBJECT_ALONE: dict[Sense, Callable[[Scene, Words], list[Step]]] = {
    Sense.FETCH: fetch,
    Sense.GUARD: guard,
    Sense.GROUP: group,
    Sense.HELP: assist,
    Sense.STAY: stay,
}


def read_literally(scene: Scene, verb: Verb, words: Words, following: Clause | None) -> list[Step]:
    if spell := _spell_as_verb(scene, verb, words):
        return use(scene, CAST, words.after(_IDLE_UP), spell)
    if verb.sense is Sense.RUN and not words and following and following.chunk.link.last == "to" and is_laden(scene):
        return go(scene, Sense.MOVE, words)  # One who `runs to help` is not making off.
    if verb.stands_for(scene.book.crawl) and not words and is_laden(scene):
        return go(scene, Sense.LEAVE, words)
    if verb.sense is Sense.CAST:
        return use(scene, CAST, verb.words + words if verb.spell else words)
    if verb.sense is Sense.MOVE and (some := words.match(_SOME)) and _is_a_spell(scene, some.rest):
        return use(scene, CAST, words)  # `Put a Wall between them`
    if verb.sense in MOVING:
        return _going(scene, verb, words, following)
    if verb.sense in FIGHTING:
        return attack(scene, verb.sense, verb.words, words)
    if verb.sense in _BY_OBJECT_ALONE:
        return _BY_OBJECT_ALONE[verb.sense](scene, words)
    if verb.sense is Sense.HEAL:
        return heal(scene, verb.words, words)
    if verb.sense is Sense.AUTO:
        scene.pointer.remarks.extend([words.quoted] if words else [])
        return [Step(AUTO)]
    return own_verb(scene, verb, words)


def implied_verb(scene: Scene, words: Words) -> Verb | None:
    """`Wat to the tower` is a move, and `Wat on the troll` an attack."""
    descriptions = scene.pointer.descriptions
    if words.first in _SETS_IT_ON and words[1:].fits(nouns.THIRD_PERSON):
        meant = scene.pointer.view.recalled(lambda thing: True)
        return Verb(Sense.ATTACK if meant and scene.is_enemy(meant) else Sense.MOVE, words[:0])
    target = descriptions.read(words[1:] if words.first in _SETS_IT_ON else words)
    if target and scene.could_be_an_enemy(target):
        return Verb(Sense.CHARGE if words.first == "into" else Sense.ATTACK, words[:0])
    if words.first == "with" and (friend := descriptions.read(words[1:])) and not scene.could_be_an_enemy(friend):
        return Verb(Sense.GUARD, words[:0]) if friend.has_a_figure else None
    if words.match(directions.TWICE) or (words.match(_FOR) and descriptions.read(words[1:])):
        return Verb(Sense.RUN, words[:0])
    found = descriptions.read(words)
    if found and all(isinstance(each, Piece) and each.kind in scene.script.game.takeable for each in found.things):
        return Verb(Sense.FETCH, words[:0])
    return Verb(Sense.MOVE, words[:0]) if words.match(_STARTS_A_PLACE) or (found and not found.has_a_figure) else None


def as_said_of(scene: Scene, verb: Verb, words: Words) -> Verb:
    """To `get` or `drop` an enemy is to attack it, and `bolt into` one is a shot from whoever has bolts."""
    if verb.words.line == "bolt" and words.first == "into" and _is_an_enemy(scene, words[1:]):
        if scene.can_shoot and not verb.is_uninflected:
            raise _shot_or_charge(verb.words + words, words[1:])
        has_bolts = scene.can_shoot or _is_a_spell(scene, verb.words)
        return Verb(Sense.SHOOT, verb.words) if has_bolts else verb
    if verb.words.line == "meet" and _is_an_enemy(scene, words):
        return Verb(Sense.CHARGE, verb.words)
    is_violent = verb.words.line in _VIOLENT_TO_AN_ENEMY and _is_an_enemy(scene, words)
    return Verb(Sense.ATTACK, verb.words) if is_violent else verb


def _is_an_enemy(scene: Scene, words: Words) -> bool:
    found = scene.pointer.descriptions.read(words)
    return found is not None and not found.is_generic and scene.could_be_an_enemy(found)


def _shot_or_charge(said: Words, target: Words) -> Refusal:
    return asking(said, {f"{verb.title()} {target.quoted}": f"{verb} {target.said}" for verb in _AT_AN_ENEMY})


def _ask_if_of_the_spell(scene: Scene, verb: Verb, words: Words) -> None:
    """Straight after a spell, `push up to 3` may be what to spend on it."""
    script, limit = scene.script, words.fullmatch(_A_LIMIT)
    if not (limit and verb.words.line == "push" and script.steps and script.steps[-1].begins_with(CAST)):
        return
    answers = dict.fromkeys(each for each in scene.book.answers.values() if each.endswith("{most}"))
    readings = [*map(limit.filling, (*answers, _SO_FAR_FORWARD))]
    if readings[1:]:
        raise asking(verb.words + words, {each.capitalize(): each for each in readings})


def _take_the_place(scene: Scene, place: Found) -> list[Step]:
    """`Take her place` is a move to where she stands as the turn begins, unless it says where that is."""
    if place.rest:
        return go(scene, Sense.MOVE, place.rest)
    view, other = scene.script.view, scene.pointer.at(place["whose"], Side.OWN).piece
    if other is None or other.position is None or other.id == scene.actor.id:
        raise NotUnderstood(place.words.quoted)
    return [Step(f"{MOVE} toward {view.board.square_name(other.body.position.point)}")]


def _is_a_spell(scene: Scene, words: Words) -> bool:
    mention = scene.kit.at(words)
    return mention is not None and mention.sort is Sort.SPELL


def _spell_as_verb(scene: Scene, verb: Verb, words: Words) -> str | None:
    """The spell in `Leap to the roof` or `shields herself`."""
    names_one = verb.spell and verb.sense is not Sense.HEAL
    may_name_one = verb.sense in (Sense.GUARD, Sense.CAST) and not words.after(_ON_ITSELF)
    mention = scene.kit.at(verb.words) if names_one or may_name_one else None
    return mention.names[0] if mention and mention.sort is Sort.SPELL else None


def _going(scene: Scene, verb: Verb, words: Words, following: Clause | None) -> list[Step]:
    """To run `for` a token is to fetch it, and to run `at` an enemy is to charge."""
    if place := words.match(_ANOTHERS_PLACE):
        return _take_the_place(scene, place)
    _ask_if_of_the_spell(scene, verb, words)
    descriptions, sought = scene.pointer.descriptions, words.match(_FOR)
    if sought and (found := descriptions.read(sought.rest)) and all(isinstance(each, Piece) for each in found.things):
        return fetch(scene, sought.rest)
    if verb.words.last in ("after", "get") and (found := descriptions.read(words)) and _are_tokens(found):
        return fetch(scene, words)
    aimed = _aimed_part(words)
    if _is_an_enemy(scene, aimed[1:]) and verb.sense is not Sense.APPROACH:
        return attack(scene, Sense.CHARGE, verb.words, aimed)
    then_attacks = following and not following.who and following.sense in (Sense.ATTACK, Sense.CHARGE)
    return go(scene, verb.sense, words, Side.ENEMY if then_attacks else Side.EITHER, hurrying=verb.words.first == "run")


def _are_tokens(found: Description) -> bool:
    return not found.has_a_figure and all(isinstance(each, Piece) for each in found.things)


def _aimed_part(words: Words) -> Words:
    if words.first == "into":
        return words
    found = words.search(_AT)
    return found.words + found.rest if found else words[:0]
