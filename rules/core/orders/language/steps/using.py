"""The orders for casting a spell or using an item."""

from collections.abc import Sequence

from rules.core.model.base import Syntax
from rules.core.model.names import fold, matches
from rules.core.offers.intent import Arguments
from rules.core.offers.parameters import Parameter
from rules.core.orders.language.english import nouns, objects
from rules.core.orders.language.lexing.kit import all_spell_names
from rules.core.orders.language.lexing.spelling import stems
from rules.core.orders.language.lexing.verb import CAST, RELOAD
from rules.core.orders.language.steps.aims import aim, split_tail, spot, unspoken_aim
from rules.core.orders.language.steps.scene import Scene
from rules.core.orders.language.steps.step import Step
from rules.core.orders.language.things.description import Side, is_figure
from rules.core.orders.language.words import Words, phrase

_LONGEST_ENTRY, _SHORTEST_CUT = 6, 3
_AFTER_AN_ENTRY = phrase(r"spell|potion(?! of)")
_BEFORE_AN_AIM = phrase(r"of|from|by|spell|out")
_DOWN = phrase(r"down")
_ITS_ONLY_ONE = ("potion", "it", "")


def use(scene: Scene, verb: Syntax, words: Words, chosen: Syntax = "") -> list[Step]:
    """A verb that chooses a spell, an item or the like, and then whatever that is aimed at."""
    parameters = scene.parameters(verb)
    names = [each.label for each in parameters[0].suggest(Arguments())] if parameters else []
    if not chosen or chosen in names:
        chosen, words = _entry(scene, words, names) or (chosen, words)
    if chosen:
        return _aimed(scene, verb, chosen, words, parameters)
    owned = words.after(objects.POSSESSIVE)
    if verb == RELOAD and not owned.without(objects.ANY_WEAPON).without(nouns.THIRD_PERSON):
        return [Step(verb)]
    if verb != CAST and (spell := _entry(scene, words, [each.name for each in scene.spells])):
        return use(scene, CAST, words, spell[0])  # `Throws a Grenade at him`
    if len(names) == 1 and (words.match(objects.AT) or owned.line in _ITS_ONLY_ONE):
        return _aimed(scene, verb, names[0], words if words.match(objects.AT) else words[:0], parameters)
    return [Step(f"{verb} {owned.said}".strip(), is_unread=True)]


def use_item(scene: Scene, item: str, words: Words) -> list[Step]:
    """The first of the game's ways to use an item that works."""
    words = words.without(objects.PARTICLE).after(_DOWN).after(objects.AT)
    if not words or words.fits(nouns.THEMSELVES) or words.line == "it":
        target, at = None, ""
    elif scene.pointer.points(words):
        target = scene.pointer.at(words, Side.EITHER)
        at = target.text
    else:
        target, at = None, spot(scene, words)
    orders = [each.format(item=item, target=at) for each in scene.book.using if ("{target}" in each) == bool(at)]
    for order in orders:
        if target and (steps := scene.after_closing(order, target)):
            return steps
        if not target and scene.script.allows(order):
            return [Step(order)]
    return [Step(orders[0])]


def _aimed(scene: Scene, verb: Syntax, chosen: Syntax, words: Words, parameters: Sequence[Parameter]) -> list[Step]:
    order = f"{verb} {chosen}"
    if verb == RELOAD:
        return [Step(order)]
    words, tail = split_tail(words.after(_BEFORE_AN_AIM), [each for each in parameters[2:] if each.name != "to"])
    lean = _side_it_is_for(scene, chosen)
    at = aim(scene, order, words, parameters[1:], lean) if words else unspoken_aim(scene, order, lean)
    whole, target = " ".join(filter(None, (order, at, tail))), next(reversed(scene.pointer.named), None)
    is_handed_over = verb != CAST and is_figure(target) and not scene.is_enemy(target)
    closing = scene.after_closing(whole, scene.pointer.to(target)) if target and is_handed_over else []
    return closing or [Step(whole, target=target)]


def _side_it_is_for(scene: Scene, name: str) -> Side:
    hostile = next((spell.hostile for spell in scene.spells if spell.name == name), None)
    return {True: Side.ENEMY, False: Side.OWN, None: Side.EITHER}[hostile]


def _entry(scene: Scene, words: Words, names: Sequence[str]) -> tuple[Syntax, Words] | None:
    """The one of these names that the words begin with or say `with`, and the other words."""
    splits = [(words[:0], words)]
    if means := words.search(objects.WITH):
        splits.append((means.before, means.rest))
    splits += [(words[:at], words[at:]) for at in range(1, len(words)) if _is_its_receiver(scene, words, at)]
    for before, run in splits if names else ():
        for start in dict.fromkeys((run, run.after(objects.POSSESSIVE))):
            for said in start.beginnings(_LONGEST_ENTRY):
                if name := _named(scene, said, names):
                    return name, before + start[len(said) :].after(_AFTER_AN_ENTRY)
    return None


def _is_its_receiver(scene: Scene, words: Words, length: int) -> bool:
    """The `Wat` of `give Wat her potion`."""
    return words[length : length + 1].fits(objects.POSSESSIVE) and scene.pointer.points(words[:length])


def _named(scene: Scene, words: Words, names: Sequence[str]) -> str | None:
    """The name that some words give: whole, cut short, inflected, or with its words in another order."""
    typed = fold(words.said)
    if words[-1:].fits(objects.AT) or words[:1].fits(objects.POSSESSIVE) or len(typed) < _SHORTEST_CUT:
        return None
    for text in (typed, words.line, *stems(typed)):
        jumbled = [name for name in names if {*text.split()} <= {*fold(name).split()}]
        found = matches(text, names, lambda name: (name,)) or jumbled
        if len(found) == 1 and (fold(found[0]) == text or text not in all_spell_names(scene.script.view)):
            return found[0]
    return None
