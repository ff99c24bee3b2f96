"""Checking that every name in a scenario means something in its game, and spelling each as the game does.

Format 1 was saved without these checks, and took the start of a name for the name. A fault in one of those is amended
and reported.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import Any, Literal, NamedTuple, TypeVar

from rules.core.content.parts import BLANK
from rules.core.content.script import tables_in
from rules.core.context.world import World
from rules.core.edits.effects import check_bearer, effect_entries
from rules.core.edits.pieces import check_arrival
from rules.core.edits.placeable import Placeable, find_placeable, placeables
from rules.core.edits.placing import MARKER
from rules.core.game.definition import Game
from rules.core.game.scratch import scratch, scratch_dice
from rules.core.geometry.space import at
from rules.core.model.base import Number, SeatId
from rules.core.model.exact_names import find_exactly
from rules.core.model.names import MAX_NAME, fold, resembling
from rules.core.model.refusals import Refusal, UnknownName
from rules.core.scenarios.creatures import find_stat, find_trait, spawnable_names
from rules.core.scenarios.cues import On, is_called
from rules.core.scenarios.fields import blaming
from rules.core.scenarios.notices import CannotBePickedUp, StatGivenTwice, UnknownCurrency
from rules.core.scenarios.prizes import NOTE, read_prize
from rules.core.scenarios.rule import Rule, ScenarioPart
from rules.core.scenarios.scenario import FORMAT, Creature, Placement, Scenario
from rules.core.state.pieces import Piece

T = TypeVar("T")
R = TypeVar("R", Rule, ScenarioPart)


class Amendment(NamedTuple):
    """A change to a scenario of format 1. With no `now`, it was left out."""

    field: str
    was: str
    now: str = ""


class CheckedScenario(NamedTuple):
    scenario: Scenario
    amendments: Sequence[Amendment]


def check_names(game: Game[Any], world: World[Any], scenario: Scenario) -> CheckedScenario:
    """Check a scenario's names, and spell them as the game does.

    `world` is any game of its kind that has been set up. It is left as it is.
    """
    reader = _Reader(game, world, scenario)
    return CheckedScenario(reader.read(), reader.amendments)


class _Reader:
    def __init__(self, game: Game[Any], world: World[Any], scenario: Scenario) -> None:
        self.amendments: list[Amendment] = []
        self._game = game
        self._scenario = scenario
        self._old = scenario.is_unchecked
        self._field = ""
        self._present = world.in_play()
        self._scratch = scratch(game, world.content, world.state, scratch_dice(Random(0)))
        self._scratch.state.pieces = {}

    def read(self) -> Scenario:
        self._each("creature", self._creature)
        self._each("piece", self._placement)
        self._each("rule", self._rule)
        self._each("part", self._spelt)
        return self._scenario.model_copy(update={"format": FORMAT})

    def _each(self, section: Literal["creature", "piece", "rule", "part"], read: Callable[[Any], object]) -> None:
        parts = []
        for number, part in enumerate(getattr(self._scenario, section), 1):
            self._field = f"{section} {number}"
            with blaming(self._field):
                parts.append(read(part))
        self._scenario = self._scenario.model_copy(update={section: tuple(parts)})

    def _creature(self, creature: Creature) -> Creature:
        base = self._placeable(creature.base, ())
        piece = self._made(base)
        traits = creature.traits and tuple(self._traits(piece, creature.traits))
        return creature.model_copy(update={"base": base, "stats": self._stats(piece, creature), "traits": traits})

    def _stats(self, piece: Piece, creature: Creature) -> dict[str, Number]:
        stats: dict[str, Number] = {}
        vocabulary, only_counted = self._game.vocabulary, piece.counters.keys() - piece.stats.keys()
        for typed, value in creature.stats.items():
            try:
                stat = find_stat(self._game, piece, typed)
            except UnknownName as refusal:
                self._amend(refusal, f"{typed}: {value:g}")
                continue
            if stat in stats:
                self._amend(StatGivenTwice(stat), f"{stat}: {stats[stat]:g}", f"{stat}: {value:g}")
            allowed = vocabulary.counter_range(stat) if stat in only_counted else vocabulary.stat_range(stat)
            try:
                allowed.check(stat, value)
                stats[stat] = value
            except Refusal as refusal:
                stats[stat] = allowed.nearest(value)
                self._amend(refusal, f"{stat}: {value:g}", f"{stat}: {stats[stat]:g}")
        return stats

    def _traits(self, piece: Piece, traits: Iterable[str]) -> Iterator[str]:
        for text in traits:
            try:
                entry = find_trait(self._game, self._scratch, piece, text)
            except UnknownName as refusal:
                entry = self._as_format_1(refusal, effect_entries(self._scratch), lambda each: (each.name, each.id))
                text = entry.id  # noqa: PLW2901
            try:
                if not piece.effect(entry.id):
                    check_bearer(self._game, entry, piece)
                yield text
            except Refusal as refusal:
                self._amend(refusal, entry.name)

    def _placement(self, placement: Placement) -> Placement:
        what = self._placeable(placement.what, self._scenario.creature)
        owner = self._scratch.state.seats[0] if placement.player else None
        piece, fields = self._specimen(what, owner), dict[str, object](what=what)
        for field, default, given in (("player", None, (owner, 0)), ("reach", 0, (None, placement.reach))):
            try:
                check_arrival(piece, *given)
            except Refusal as refusal:
                self._amend(refusal, f"{field}: {getattr(placement, field):g}")
                fields[field] = default
        return placement.model_copy(update=fields)

    def _rule(self, rule: Rule) -> Rule:
        if rule.on == [On.PICK_UP]:
            for table in tables_in(rule.when):
                if table.get("of") == "other" and not self._can_be_picked_up(name := str(table.get("called", ""))):
                    with blaming(f"{self._field}, when"):
                        self._amend(CannotBePickedUp(name), rule.name, now := f"{On.CONTACT} {name}"[:MAX_NAME])
                    rule = rule.model_copy(update={"on": [On.CONTACT.value], "name": now})
        return self._spelt(rule)

    def _spelt(self, rule: R) -> R:
        fields = rule.model_dump()
        for table in tables_in(fields):
            if isinstance(what := table.get("spawn"), str) and not what.startswith(BLANK):
                with blaming(f"{self._field}, spawn"):
                    table["spawn"] = self._placeable(what, self._scenario.creature)
            if isinstance(prize := table.get("reward"), str) and not prize.startswith(BLANK):
                table["reward"] = self._prize(prize, "reward")
        return rule.model_validate(fields)

    def _can_be_picked_up(self, name: str) -> bool:
        named = [each.what for each in self._scenario.piece if name and fold(each.name or "") == fold(name)]
        things = spawnable_names(self._game, self._scratch.content, self._scenario)
        named = named or [each for each in things if fold(each) == fold(name).rstrip("0123456789 ")]
        kinds = {self._specimen(what).kind for what in named}
        kinds = kinds or {each.kind for each in self._present if is_called(each.name, each.kind, name)}
        return not kinds or bool(kinds & {MARKER, *self._game.takeable})

    def _prize(self, text: str, field: str) -> str:
        with blaming(f"{self._field}, {field}"):
            amount, typed, note = read_prize(text)
            rules = self._game.rosters
            if note or rules is None or not rules.purses:
                return text
            if currency := rules.currency_named(typed):
                return f"{amount} {currency}"
            as_note = f"{amount} {typed} {NOTE}"
            self._amend(UnknownCurrency(typed, tuple(rules.purses), as_note), text, as_note)
            return as_note

    def _placeable(self, text: str, own: Sequence[Creature]) -> str:
        """A placeable's name, or its key if the name would find another."""
        known = placeables(self._game, self._scratch.content)
        if any(each.entry and each.key == text != fold(each.name) for each in known):
            return text
        try:
            return find_exactly(text, [*(Placeable(each.name) for each in own), *known], lambda each: each.names).name
        except UnknownName as refusal:
            return self._as_format_1(refusal, known, lambda each: (each.name,)).name

    def _specimen(self, what: str, owner: SeatId | None = None) -> Piece:
        own = self._scenario.own_creature(what)
        return self._made(own.base if own else what, owner)

    def _made(self, what: str, owner: SeatId | None = None) -> Piece:
        return find_placeable(self._game, self._scratch.content, what).make(self._game, self._scratch, at(0, 0), owner)

    def _as_format_1(self, refusal: UnknownName, things: Sequence[T], names: Callable[[T], Sequence[str]]) -> T:
        begun = [each for each in things if any(fold(name).startswith(fold(refusal.text)) for name in names(each))]
        found = begun or resembling(refusal.text, things, names)
        if not (found and fold(refusal.text)):
            raise refusal
        self._amend(refusal, refusal.text, names(found[0])[0])
        return found[0]

    def _amend(self, refusal: Refusal, was: str, now: str = "") -> None:
        if not self._old:
            raise refusal
        self.amendments.append(Amendment(self._field, was, now))
