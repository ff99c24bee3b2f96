"""What the words that point back stand for: `Hob does the same`, and the `it` of `throws it`."""

from dataclasses import replace

from rules.core.orders.language.english import objects
from rules.core.orders.language.english.verbs import Sense
from rules.core.orders.language.lexing.kit import Kit, Sort
from rules.core.orders.language.parsing.clause import Clause
from rules.core.orders.language.steps.script import Script
from rules.core.orders.language.steps.step import Step
from rules.core.orders.language.things.describing import Descriptions
from rules.core.orders.language.words import Words, phrase
from rules.core.orders.notices import NotUnderstood

_IT = phrase(r"it|that|one|the whole \S+")
_TAKE_KIT = ("use", "throw", "give")
_NOTHING_NEW = ("", "hers")


def repeated(precedent: list[Clause], clause: Clause, descriptions: Descriptions) -> list[Clause]:
    """The last figure's clauses, aimed at whatever `the same with B` names instead."""
    is_once_more = clause.is_again and not clause.names_a_figure
    clauses = _aimed_anew(precedent[-1:] if is_once_more else precedent, clause, descriptions)
    if is_once_more or clause.negated:
        clauses = [replace(each, chunk=clause.chunk, who=clause.who, conditions=[], leads=False) for each in clauses]
    if clause.conditions or clause.otherwise:  # Led by its condition, the first clause passes that on to the rest.
        leads = bool(clause.conditions) and (clause.leads or len(clauses) > 1)
        clauses = [
            replace(clauses[0], conditions=clause.conditions, leads=leads, otherwise=clause.otherwise),
            *clauses[1:],
        ]
    return [replace(each, negated=True) for each in clauses] if clause.negated else clauses


def _aimed_anew(precedent: list[Clause], clause: Clause, descriptions: Descriptions) -> list[Clause]:
    other = clause.rest.after(objects.AT).after(objects.WITH)
    if precedent and other.without(objects.IN_PLACE).line in _NOTHING_NEW:
        return precedent
    aimed = next((each for each in precedent if each.rest), None)
    if aimed is None or not descriptions.read(other):
        raise NotUnderstood(clause.words.quoted)
    lead = aimed.rest[: len(aimed.rest) - len(aimed.rest.after(objects.AT))]
    return [replace(each, rest=lead + other, terse=False) if each is aimed else each for each in precedent]


def with_its_kit(clause: Clause, script: Script, said_before: Words) -> Clause:
    """`Casts it` or `drinks it`, with the name of the figure's spell or item that was spoken of last."""
    verb, pronoun = clause.verb, clause.rest.without(objects.PARTICLE).match(_IT)
    if verb is None or verb.spell or pronoun is None or not (verb.sense is Sense.CAST or verb.stands_for(*_TAKE_KIT)):
        return clause
    if pronoun.rest and not pronoun.rest.match(objects.AT):
        return clause
    kit = _kit(script)
    mentions = [*filter(None, (kit.at(said_before[at:]) for at in range(len(said_before))))]
    mentions = [each for each in mentions if verb.sense is not Sense.CAST or each.sort is Sort.SPELL]
    last = max(mentions, key=lambda each: (each.words.span[1], len(each.words)), default=None)
    return replace(clause, rest=last.words + pronoun.rest, terse=False) if last else clause


def with_its_weapon(steps: list[Step], script: Script, said_of_it: Words) -> list[Step]:
    """`Racks the shotgun and fires`, with the weapon that the figure has just made ready."""
    (shot, *more), (_, *readied) = steps, said_of_it.split(objects.READYING)
    if more or not readied or not shot.is_an_attack or shot.is_a_charge or " with " in shot.order:
        return steps
    mention = _kit(script).at(readied[-1])
    if mention is None or mention.sort is not Sort.WEAPON or len(mention.names) > 1:
        return steps
    armed = f"{shot.order} with {mention.names[0]}"
    return [replace(shot, order=armed)] if script.allows(armed) else steps


def _kit(script: Script) -> Kit:
    return Kit(script.view, script.game.phrasebook, filter(None, [script.actor]))
