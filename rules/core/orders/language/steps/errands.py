"""The orders for going to something or somebody: fetch, guard, help, group, and staying by them."""

from rules.core.offers.naming import typed_name
from rules.core.offers.offer import MOVE
from rules.core.offers.refusals import MissingArgument
from rules.core.orders.language.english import directions, links, nouns, objects
from rules.core.orders.language.english.verbs import Sense
from rules.core.orders.language.lexing.verb import GROUP
from rules.core.orders.language.steps.blows import blow, charge, target_of_blow
from rules.core.orders.language.steps.moves import go
from rules.core.orders.language.steps.scene import Scene
from rules.core.orders.language.steps.step import FETCH, FOLLOW, HOLD, Step
from rules.core.orders.language.things.choosing import choose_figures
from rules.core.orders.language.things.description import Side, is_figure, shares_an_id
from rules.core.orders.language.things.pointing import Pointed
from rules.core.orders.language.words import Words, phrase
from rules.core.orders.notices import NotUnderstood
from rules.core.orders.phrases import HEAD
from rules.core.state.pieces import Piece

_BEFORE_A_TOKEN = phrase(r"up|for|at")
_WHICHEVER_IS_NEAREST = phrase(r"(the )?nearest|hers|his|one( each)?")
_BEFORE_A_WARD = phrase(r"to|with|after|up|out|over|in|on")
_AGAINST = phrase(r"against|with(?= the)|fight|attack|kill")
_JOINING_IN = phrase(r"in|out|the|with (that|it|this)")
_HOW_IT_STAYS = phrase(r"put|still|there|back|hidden|safe|position|steady")
_AT_THE_READY = phrase(r"gun|rifle|bow|crossbow|weapon|sword|shield|raised?|trained|drawn")
_NO_WAY_TO_STAY = ("to", "into", "toward", "for")


def fetch(scene: Scene, words: Words) -> list[Step]:
    """To take a token. Said of an enemy it is an attack, and of a friend an escort."""
    words = words.without(objects.PARTICLE).after(_BEFORE_A_TOKEN)
    if words.line in ("", "it") and scene.script.steps[-1:] and scene.script.steps[-1].begins_with(FETCH):
        return scene.script.steps[-1:]  # `Go for the chest and pick up` says it twice.
    target = _sought(scene, words)
    if not is_figure(target.thing):
        verb = FETCH if target.piece and scene.script.game.fetch_verb else f"{HEAD} to"
        return [Step(f"{verb} {target.text}", target=target.thing)]
    if not scene.is_enemy(target.thing):
        if not scene.pointer.points(words):
            raise NotUnderstood(words.quoted)  # A friend who only stands in a square that was named is not meant.
        return guard(scene, words)
    if scene.book.capture:
        return [Step(f"{scene.book.capture} {target.text}", target=target.thing)]
    return blow(scene, Sense.ATTACK, target_of_blow(scene, Sense.ATTACK, words))


def guard(scene: Scene, words: Words) -> list[Step]:
    if not words and scene.script.steps:
        return [Step(HOLD)]  # `Goes to the door and stands guard`
    target = _friend_or_any(scene, words.after(_BEFORE_A_WARD))
    verb = FOLLOW if target.piece and target.piece.team is not None else f"{HEAD} to"
    return [Step(f"{verb} {typed_name(target.piece) if target.piece else target.text}", target=target.thing)]


def assist(scene: Scene, words: Words) -> list[Step]:
    """To join a friend's fight, or else to keep by them."""
    pointer, (words, *against) = scene.pointer, words.split(_AGAINST)
    if against and against[0]:
        return charge(scene, pointer.at(against[0], Side.ENEMY))
    if not words.after(_JOINING_IN) and (fought := pointer.view.recalled(scene.is_enemy)):
        return charge(scene, pointer.to(fought))
    words = words.without(objects.PARTICLE)
    friend = _friend_or_any(scene, words).piece
    if friend and not scene.is_enemy(friend) and (foes := scene.script.game.melee(scene.script.view, friend)):
        return charge(scene, scene.one_of(foes, words))
    return guard(scene, words)


def group(scene: Scene, words: Words) -> list[Step]:
    pointer = scene.pointer
    found = [pointer.descriptions.read(part) for part in words.after(objects.WITH).split(links.AND) if part]
    if not all(found):
        raise NotUnderstood(words.quoted)
    followers = [piece for each in found if each for piece in choose_figures(pointer.view, each)]
    names = " and ".join(pointer.to(piece).text for piece in followers)
    return [Step(f"{GROUP} with {names}" if names else GROUP)]


def stay(scene: Scene, words: Words) -> list[Step]:
    """`Stay put` holds. `Stay behind the wall` goes there, unless the figure is there already."""
    script, beside = scene.script, directions.RELATIONS["beside"]
    words = words.without(objects.PARTICLE)
    if words.fits(objects.HOLDING_FIRE) or not words.without(objects.IN_PLACE).after(_AT_THE_READY):
        return [Step(HOLD)]
    if words.after(objects.IN_PLACE).match(beside) and scene.pointer.points(words[-1:]):
        found = words.search(beside)
        return guard(scene, found.rest if found else words)
    if words.first in _NO_WAY_TO_STAY or (words.first == "on" and not scene.pointer.points(words[1:])):
        raise NotUnderstood(words.quoted)
    steps = go(scene, Sense.MOVE, words.after(_HOW_IT_STAYS))
    first = steps[0]
    route = script.route(f"{MOVE} {first.after_verb}" if first.is_a_journey else first.order)
    is_by_figures = first.place is not None and first.place.relation == "between"
    is_there = route.path.length < script.view.board.square if route else not is_by_figures
    return [Step(HOLD)] if is_there and not isinstance(first.target, Piece) else steps


def _sought(scene: Scene, words: Words) -> Pointed:
    pointer = scene.pointer
    tokens = [piece for piece in pointer.view.world.on_board() if not piece.team and not piece.group]
    wanted = [piece for piece in tokens if piece.kind in scene.script.game.takeable] or tokens
    numbered = [piece for piece in wanted if words.line.isdecimal() and piece.name.endswith(f" {words.line}")]
    if numbered or words.fits(_WHICHEVER_IS_NEAREST):
        return scene.one_of(numbered or wanted, words[:0])
    if words and not words.fits(nouns.THIRD_PERSON):
        return pointer.at(words, Side.EITHER, scene.in_reach, among=wanted)
    recalled = pointer.view.recalled(lambda thing: shares_an_id(thing, wanted), scene.script.targets)
    if recalled and (words or scene.script.steps):
        return pointer.to(recalled)
    if words and not any(map(scene.in_reach, wanted)):
        raise NotUnderstood(words.quoted)
    return scene.one_of(wanted, words)


def _friend_or_any(scene: Scene, words: Words) -> Pointed:
    if not words:
        raise MissingArgument(FOLLOW, "target", ())
    found = scene.pointer.descriptions.read(words)
    is_theirs = found is not None and all(map(scene.is_enemy, found.things))
    return scene.pointer.at(words, Side.EITHER if is_theirs or words.first == "it" else Side.OWN)
