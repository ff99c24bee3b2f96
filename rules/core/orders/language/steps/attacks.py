"""The orders for a verb of attacking, by weapon or by spell."""

from rules.core.model.base import Syntax
from rules.core.model.names import fold
from rules.core.offers.offer import HIT
from rules.core.orders.language.english import objects
from rules.core.orders.language.english.grammar import HIS
from rules.core.orders.language.english.verbs import Sense
from rules.core.orders.language.lexing.kit import Mention, Sort
from rules.core.orders.language.lexing.verb import CAST
from rules.core.orders.language.steps.blows import BEFORE_A_TARGET, blow, target_of_blow, victim
from rules.core.orders.language.steps.errands import fetch
from rules.core.orders.language.steps.scene import Scene
from rules.core.orders.language.steps.step import Step
from rules.core.orders.language.steps.using import use
from rules.core.orders.language.things.choosing import NEAREST_ENEMY
from rules.core.orders.language.things.description import is_figure
from rules.core.orders.language.things.viewpoint import asking
from rules.core.orders.language.words import Words, phrase
from rules.core.orders.notices import NotUnderstood

_LEADING_WEAPON = phrase(rf"({HIS}|the|a|an) (?P<weapon>\S+( \S+)?) (?=at |into |on )(?P<at>\S+)")
_MEANS = phrase(rf"((with|use) )?({HIS}|an?)$|(with|use)$")
_WITH_A = phrase(r"with an?")
_AFTER_A_WEAPON = phrase(r"at|on|against|to|into")
_BEFORE_A_SPELL = ("with", "a", "an")


def attack(scene: Scene, sense: Sense, verb: Words, words: Words) -> list[Step]:
    if steps := _by_named_spell(scene, verb, words):
        return steps
    if (manner := words.search(_WITH_A)) and not (scene.kit.at(manner.rest) or manner.rest.match(objects.ANY_WEAPON)):
        raise NotUnderstood((manner.words + manner.rest).quoted)  # `With a roar` names no weapon.
    words, weapon = _split_weapon(scene, words.without(objects.PARTICLE))
    if (sense is Sense.ZAP and not (weapon and scene.kit.at(weapon) and scene.can_shoot)) or (
        sense is Sense.SHOOT and not scene.can_shoot and _attack_spells(scene)
    ):
        return _zap(scene, verb, words)
    mention = scene.kit.at(weapon or verb[-1:], may_be_cut=bool(weapon))
    unread = weapon[len(mention.words) :] if mention else weapon
    if unread and (mention or weapon.fits(objects.ANY_WEAPON)):
        scene.pointer.remarks.append(unread.quoted)
    if mention and mention.sort is Sort.WEAPON and len(mention.names) == 1:
        return strike(scene, sense, words, mention.names[0])
    return strike(scene, sense, words, "" if weapon.fits(objects.ANY_WEAPON) else weapon.said)


def strike(scene: Scene, sense: Sense, words: Words, weapon: Syntax) -> list[Step]:
    """An attack with a weapon. To charge at a token is to fetch it."""
    target = target_of_blow(scene, sense, words, weapon)
    is_loot = target.piece is not None and target.piece.kind in scene.script.game.takeable
    if not is_figure(target.thing) and (sense is Sense.CHARGE or (sense is Sense.ATTACK and is_loot and not weapon)):
        return fetch(scene, words.after(BEFORE_A_TARGET))
    return blow(scene, sense, target, weapon)


def _by_named_spell(scene: Scene, verb: Words, words: Words) -> list[Step]:
    """`Hit him with a Bone Dart`."""
    whole = verb + words
    for at in range(len(whole)):
        mention = scene.kit.at(whole[at:], may_be_cut=whole[:at].last == "with" and len(whole) > at + 1)
        if mention and mention.sort is Sort.SPELL and len(mention.names) == 1 and _is_meant(mention, whole[:at]):
            before, after = whole[len(verb) : at].without(_MEANS), whole[max(at + len(mention.words), len(verb)) :]
            return use(scene, CAST, before + after, mention.names[0])
    return []


def _is_meant(mention: Mention, before: Words) -> bool:
    """One word of a spell's name, such as `bolt`, counts only after `with` or `a`."""
    return len(mention.words) > 1 or before.last == "a" or before.after(objects.POSSESSIVE).last in _BEFORE_A_SPELL


def _split_weapon(scene: Scene, words: Words) -> tuple[Words, Words]:
    """The words for the target, and those for the weapon."""
    found = words.match(_LEADING_WEAPON)
    if found and (scene.kit.at(found["weapon"]) or found["weapon"].fits(objects.ANY_WEAPON)):
        return found.rest, found["weapon"]
    if words.first == "with" and scene.pointer.descriptions.is_a_name(words[1:]):
        return words[1:], words[:0]
    means = None if scene.pointer.points(words.after(BEFORE_A_TARGET)) else words.search(objects.WITH)
    if means is None:
        return _split_bare_weapon(scene, words)
    weapon, *targets = means.rest.split(_AFTER_A_WEAPON)
    return means.before + targets[0] if targets else means.before, weapon.after(objects.POSSESSIVE)


def _split_bare_weapon(scene: Scene, words: Words) -> tuple[Words, Words]:
    """`The ghoul (bat)`"""
    for at in () if scene.pointer.points(words.after(BEFORE_A_TARGET)) else range(1, len(words)):
        mention = scene.kit.at(words[at:])
        if mention and mention.words == words[at:] and scene.pointer.points(words[:at].after(BEFORE_A_TARGET)):
            return words[:at], words[at:]
    return words, words[:0]


def _attack_spells(scene: Scene) -> list[str]:
    return [spell.name for spell in scene.spells if spell.damaging]


def _zap(scene: Scene, verb: Words, words: Words) -> list[Step]:
    """An attack by the spell that the verb hints at, or by the only one there is."""
    spells = _attack_spells(scene)
    spells = [name for name in spells if {*fold(name).split()} & {*verb.line.split()}] or spells
    words = words.without(objects.PARTICLE).after(objects.AT)
    if len(spells) > 1:
        raise asking(verb + words, {name: f"{CAST} {name} at {words.said or NEAREST_ENEMY}" for name in spells})
    order = f"{CAST} {spells[0]} at {{}}" if spells else f"{HIT} {{}}"
    target = victim(scene, words, scene.allowing(order))
    return [Step(order.format(target.text), target=target.thing)]
