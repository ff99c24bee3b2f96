"""What `Hob does the same` stands for."""

from dataclasses import replace

from rules.core.orders.language.english import objects
from rules.core.orders.language.parsing.clause import Clause
from rules.core.orders.language.things.describing import Descriptions
from rules.core.orders.notices import NotUnderstood

_NOTHING_NEW = ("", "hers")


def repeated(precedent: list[Clause], clause: Clause, descriptions: Descriptions) -> list[Clause]:
    """The last figure's clauses, aimed at whatever `the same with B` names instead."""
    other = clause.rest.after(objects.AT).after(objects.WITH)
    if precedent and other.without(objects.IN_PLACE).line in _NOTHING_NEW:
        return precedent
    aimed = next((each for each in precedent if each.rest), None)
    if aimed is None or not descriptions.read(other):
        raise NotUnderstood(clause.words.quoted)
    lead = aimed.rest[: len(aimed.rest) - len(aimed.rest.after(objects.AT))]
    return [replace(each, rest=lead + other, terse=False) if each is aimed else each for each in precedent]
