"""Checking a scenario's rules, with the names that the scenario itself brings."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pydantic import ValidationError

from rules.core.content.entries import Content, Entry
from rules.core.content.faults import Fault, Path, fault_in, path_of, readable
from rules.core.content.parts import BadPart, Fields
from rules.core.content.scenario_documents import must_be_public
from rules.core.content.scenario_entries import OFFER
from rules.core.content.script import tables_in
from rules.core.context.world import World
from rules.core.effects.moments import OfferTaken
from rules.core.game.content_check import BadEntry, RuleChecker
from rules.core.game.definition import Game
from rules.core.game.pack_check import check_sizes
from rules.core.model.base import Syntax
from rules.core.model.names import fold
from rules.core.model.refusals import Reason
from rules.core.model.text_keys import Text, text_key
from rules.core.offers.rule_offers import OfferTerms
from rules.core.orders.phrases import SHARED_VERBS
from rules.core.scenarios.fields import blaming
from rules.core.scenarios.notices import BadScenario, IdleTrigger, ScenarioValue
from rules.core.scenarios.rule import Rule
from rules.core.scenarios.rule_entries import entry_fields
from rules.core.scenarios.scenario import Scenario


def check_rules(game: Game[Any], world: World[Any], scenario: Scenario, *, in_trial: bool = False) -> list[Entry]:
    """The rules as entries, or a refusal.

    Only in a trial must the pieces and terrain that they name exist: a real game may have been set up with others.
    """
    written = []
    for number, rule in enumerate(scenario.rule, 1):
        with _in_rule(number, rule):
            written.append(fields := entry_fields(game.vocabulary, world.content, scenario, number))
            _check_shape(game, rule, fields)
            _check_verb(game, scenario, rule)
    names: dict[Syntax, list[str] | None] = dict(_own_names(world, scenario, written))
    checker = RuleChecker(game, world.content, names if in_trial else names | {"name": None, "terrain": None})
    entries = _check_each(checker, scenario, written)
    return _check_each(checker, scenario, written) if checker.settle() else entries


def tables_rolled(game: Game[Any], content: Content, scenario: Scenario) -> Iterator[tuple[int, str]]:
    """Each table that a rule rolls or draws from, with the rule's number."""
    for number, rule in enumerate(scenario.rule, 1):
        try:
            steps = tables_in(entry_fields(game.vocabulary, content, scenario, number))
        except ValueError:  # The trial will say what is wrong with it.
            steps = tables_in(rule.model_dump())
        names = (step.get(word) for step in steps for word in ("roll-table", "draw"))
        yield from ((number, name) for name in names if isinstance(name, str))


def _check_each(checker: RuleChecker, scenario: Scenario, written: list[Fields]) -> list[Entry]:
    entries = []
    for number, (rule, fields) in enumerate(zip(scenario.rule, written, strict=True), 1):
        with _in_rule(number, rule):
            checker.check(Entry, fields, rule.name)
            entries.append(entry := Entry.model_validate(fields))
            check_sizes(entry)
            if entry.amend:
                checker.check_entry(entry)
            if rule.offer:
                with checker.listening_to(OfferTaken.name):
                    checker.check(OfferTerms, entry.profile[OFFER], rule.name, OFFER)
    return entries


def _check_shape(game: Game[Any], rule: Rule, fields: Fields) -> None:
    if rule.offer and rule.on:
        raise BadEntry(rule.name, "on", text_key("core.offer-has-no-moment"))
    if (rule.do or rule.when) and not (rule.on or rule.offer):
        raise BadEntry(rule.name, "on", text_key("core.steps-need-a-moment"))
    has_clauses = fields.get("react") or must_be_public(fields)
    if not rule.do if rule.on or rule.offer else not (has_clauses or (rule.public and rule.text)):
        raise IdleTrigger
    if rule.public is False and must_be_public(fields):
        raise BadEntry(rule.name, "public", text_key("core.cannot-be-secret"))


def _check_verb(game: Game[Any], scenario: Scenario, rule: Rule) -> None:
    if (offer := rule.offer) is None:
        return
    if game.offered is None or fold(offer.verb) in (*SHARED_VERBS, *(fold(each.verb) for each in game.verbs)):
        raise Fault((OFFER, "verb"), text_key("core.verb-in-use", verb=offer.verb))
    alike = [each.offer for each in scenario.rule if each.offer and fold(each.offer.verb) == fold(offer.verb)]
    if any((each.of is None) != (offer.of is None) for each in alike):
        raise Fault((OFFER, "of"), text_key("core.verb-with-and-without", verb=offer.verb))
    if offer.of is None and (offer.within or offer.once == "piece"):
        raise Fault((OFFER, "of"), text_key("core.field-missing"))


def _own_names(world: World[Any], scenario: Scenario, written: list[Fields]) -> dict[Syntax, list[str]]:
    creatures, board = [each.name for each in scenario.creature], world.state.board
    named = [table for table in tables_in(written) if isinstance(table.get("name"), str)]
    present = [name for piece in world.in_play() for name in (piece.name, piece.role, piece.kind, *piece.also_called)]
    return {
        "placeable": creatures,
        "flag": [rule.offer.verb.lower() for rule in scenario.rule if rule.offer],
        "name": [
            *creatures,
            *present,
            *(each.name or each.what for each in scenario.piece),
            *(table["name"] for table in named if "spawn" in table),
        ],
        "deck": [name for table in scenario.table for name in table.names],
        "terrain": [
            *(each.name for each in (board.terrain if board else ())),
            *(each.name for each in scenario.terrain if each.name),
            *(table["name"] for table in named if "place-terrain" in table),
        ],
    }


@contextmanager
def _in_rule(number: int, rule: Rule) -> Iterator[None]:
    with blaming(f"rule {number}"):
        try:
            yield
        except (BadEntry, BadPart) as fault:
            raise _fault(number, rule, path_of(fault.field.replace(".", " ")), fault.problem) from fault
        except Fault as fault:
            raise _fault(number, rule, fault.path, fault.problem) from fault
        except ValidationError as error:
            found = fault_in(error.errors(), None, None)
            raise _fault(number, rule, found.path, found.problem) from error


def _fault(number: int, rule: Rule, path: Path, problem: Text) -> BadScenario:
    """The refusal, with the field as its author wrote it: the first `react` clauses stand for `on`, `when` and `do`."""
    short = 1 if rule.offer else len(rule.on)
    match path:
        case ("react", int(index), *rest):
            path = tuple(rest) if index < short else ("react", index - short, *rest)
    return BadScenario(readable(("rule", number - 1, *path))[:100], Reason.of(ScenarioValue(problem)))
