"""Adding and removing effects, and overriding a modifier."""

from enum import StrEnum
from typing import Any

from pydantic import BaseModel

from rules.core.content.clauses import Modify, React, Whose
from rules.core.content.entries import Entry, Level, Provenance
from rules.core.content.script import Script, Sort
from rules.core.context.context import Context
from rules.core.context.world import World
from rules.core.edits.gm_view import announce, gm_piece, leader_of
from rules.core.edits.notices import (
    GmEffect,
    GmModifier,
    NeedsBattlefield,
    NeedsFigure,
    NoEffectToRemove,
    NotModifiable,
)
from rules.core.effects.held_effect import HeldEffect
from rules.core.effects.moments import ActivationEnd, Moment, RoundEnd, StepEnd
from rules.core.effects.nodes import within_nodes
from rules.core.game.actions import Edit
from rules.core.game.definition import Game
from rules.core.language.common import COMMON
from rules.core.model.base import GM, Number, sees, whole
from rules.core.model.names import clean_name, find, fold, matches
from rules.core.model.ranges import FRACTIONS, ValueRange
from rules.core.model.refusals import OverLimit
from rules.core.model.tally import Modifier
from rules.core.model.text_keys import text_key
from rules.core.offers.naming import refuse_other_entry
from rules.core.state.effect import Effect, Until
from rules.core.state.pieces import Piece, stat_names

MAX_EFFECTS = 50
"""On one piece, or on the battlefield."""
MODIFIER = "gm-modifier"
MAX_MODIFIER = 100


class Lasting(StrEnum):
    ROLL = "one roll"
    ACTION = "the next action"
    ACTIVATION = "one activation"
    ROUND = "this round"
    ALWAYS = "until removed"

    def within(self, game: Game[Any]) -> "Lasting":
        """The nearest duration that a game has."""
        return Lasting.ROUND if self is Lasting.ACTIVATION and not game.activations else self

    def until(self, bearer: Piece | None) -> Until | None:
        match self:
            case Lasting.ROLL:
                # In case it is on a value that no roll ever shows.
                return Until(moment=RoundEnd.name, count=2)
            case Lasting.ACTION:
                return Until(moment=StepEnd.name)
            case Lasting.ACTIVATION:
                return Until(moment=ActivationEnd.name, piece=bearer.id if bearer else None)
            case Lasting.ROUND:
                return Until(moment=RoundEnd.name)
        return None


def effect_entries(world: World[Any]) -> list[Entry]:
    """Everything in a game's content that does something once it is in play."""
    return [entry for entry in world.content.entries if entry.clauses and entry.level is not Level.RETIRED]


def find_effect(world: World[Any], text: str) -> Entry:
    known = effect_entries(world)
    exact = [entry for entry in known if entry.id == text]
    return exact[0] if exact else find(text, known, lambda entry: (entry.name, entry.id))


def removable(world: World[Any], bearer: Piece | None) -> list[HeldEffect]:
    effects = (bearer or world.state).effects
    return [world.hold(effect, bearer) for effect in effects if sees(GM, effect.seen_by)]


def modifiable(game: Game[Any], bearer: Piece | None) -> list[str]:
    """The values that a modifier could change, the piece's own stats first, since a list may be cut short."""
    values = game.vocabulary.adjustable(bearer).values
    stats = [stat for stat in bearer.stats if game.any_stats or stat in values] if bearer else []
    return list(dict.fromkeys([*stats, *sorted(values)]))


def _find_modifiable(game: Game[Any], bearer: Piece | None, text: str) -> str:
    known, own = modifiable(game, bearer), [*bearer.stats, *bearer.counters] if bearer else []
    if not matches(text, known, stat_names) and (idle := matches(text, [*own, *game.vocabulary.values], stat_names)):
        raise NotModifiable(min(idle), bearer.name if bearer else None, settable=min(idle) in own)
    return find(text, known, stat_names)


def _bearer(game: Game[Any], context: Context[Any], text: str | None) -> Piece | None:
    """The piece that is to bear an effect.

    A unit's leader bears whatever any of its figures is given, since the rules look nowhere else.
    """
    return leader_of(context, gm_piece(game, context, text)) if text else None


def check_bearer(game: Game[Any], entry: Entry, bearer: Piece | None) -> None:
    """Refuse a bearer on which the effect could not work.

    Away from a figure, an effect can only change values and permissions, on conditions that every game shares.
    """
    if entry.kind in game.battlefield_kinds:
        if bearer:
            raise NeedsBattlefield(entry.name)
        return
    clauses = (*entry.modify, *entry.permit)
    tests = within_nodes([game.vocabulary.read(clause.when, Sort.CONDITION) for clause in clauses])
    personal = entry.react or not all(test.word in COMMON.words(test.sort) for test in tests)
    only_its_stats = not entry.permit and all(clause.whose is Whose.OWN for clause in entry.modify)
    if (personal and bearer is None) or ((personal or only_its_stats) and bearer and bearer.side is None):
        raise NeedsFigure(entry.name, bearer.name if bearer else None)


def _put_on(context: Context[Any], effect: Effect, bearer: Piece | None) -> None:
    if len(removable(context, bearer)) >= MAX_EFFECTS:
        raise OverLimit(text_key("core.effects-in-one-place"), MAX_EFFECTS)
    context.add_effect(effect, bearer, quiet=True)


@COMMON.step
def expire_once_shown(context: Context[Any], held: HeldEffect, moment: Moment) -> None:
    """End a one-off modifier once a report has shown it.

    Games work most values out without spending anything, so having shown in the working is what uses it up.
    """
    own = [Modifier(name=held.name, amount=whole(clause.add)) for clause in held.entry.modify]
    if any(_holds(told.event, each) for each in own for told in context.told):
        context.end_effect(held, quiet=True)


def _holds(value: object, modifier: Modifier) -> bool:
    if isinstance(value, BaseModel):
        return value == modifier or any(_holds(part, modifier) for _, part in value)
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, tuple | list) else ()
    return any(_holds(part, modifier) for part in parts)


class AddEffect(Edit, tag="core.add_effect"):
    """Adds an effect to a piece, or with no `piece` to the whole battlefield."""

    name: str
    piece: str | None = None
    lasting: Lasting = Lasting.ALWAYS
    hidden: bool = False

    def change(self, game: Game[Any], context: Context[Any]) -> None:
        bearer = _bearer(game, context, self.piece)
        entry = find_effect(context, self.name)
        check_bearer(game, entry, bearer)
        seen_by, lasting = (GM,) if self.hidden else None, self.lasting.within(game)
        _put_on(context, Effect(definition=entry.id, until=lasting.until(bearer), seen_by=seen_by), bearer)
        added = GmEffect(name=entry.name, bearer=bearer.ref if bearer else None, added=True, lasting=lasting)
        announce(context, added, seen_by)


class RemoveEffect(Edit, tag="core.remove_effect"):
    """Removes an effect. Of several with one name, the newest goes."""

    name: str
    piece: str | None = None

    def change(self, game: Game[Any], context: Context[Any]) -> None:
        bearer = _bearer(game, context, self.piece)
        newest = {fold(held.entry.name): held for held in removable(context, bearer)}
        if not newest:
            raise NoEffectToRemove(bearer.name if bearer else None)
        held = find(self.name, newest.values(), lambda held: (held.entry.name,))
        refuse_other_entry(effect_entries(context), self.name, held.entry)
        removed = GmEffect(name=held.entry.name, bearer=bearer.ref if bearer else None, added=False)
        announce(context, removed, held.effect.seen_by)
        context.end_effect(held, quiet=True)


class AddModifier(Edit, tag="core.add_modifier"):
    """Adds to a named value, for one piece or for all. It shows in the working under its `reason`."""

    value: str
    amount: Number
    piece: str | None = None
    lasting: Lasting = Lasting.ROLL
    reason: str = ""

    def change(self, game: Game[Any], context: Context[Any]) -> None:
        bearer = _bearer(game, context, self.piece)
        value = _find_modifiable(game, bearer, self.value)
        ValueRange(-MAX_MODIFIER, MAX_MODIFIER, FRACTIONS).check(text_key("core.a-modifier"), self.amount)
        lasting = Lasting.ALWAYS if value in game.vocabulary.at_the_end else self.lasting.within(game)
        reason = clean_name(self.reason) or context.content.word("core.gm")
        once = lasting is Lasting.ROLL
        entry = Entry(
            id=MODIFIER,
            kind=MODIFIER,
            name=reason,
            book=context.content.word("core.gm"),
            text=f"{self.amount:+g} {value}",
            provenance=Provenance.HOUSE,
            uses=1 if once else None,
            modify=(Modify(value=value, add=self.amount, spends=once, stacks=True),),
            react=(React(on=StepEnd.name, do=Script("expire-once-shown")),) if once else (),
        )
        _put_on(context, Effect(definition=MODIFIER, inline=entry, until=lasting.until(bearer)), bearer)
        ref = bearer.ref if bearer else None
        announce(context, GmModifier(value=value, amount=self.amount, reason=reason, bearer=ref, lasting=lasting))
