"""What follows each action: contacts and defeats are announced, steps that waited are taken, and rewards are paid."""

from typing import Any

from rules.core.context.context import Context
from rules.core.edits.pieces import reveal
from rules.core.edits.placing import MARKER
from rules.core.effects.held_effect import HeldEffect
from rules.core.effects.moments import AfterMove, Contact, Defeat, GameEnd, Moment, PickUp, StepEnd
from rules.core.game.actions import Begin, Edit, Runnable
from rules.core.game.definition import Game
from rules.core.language.lasting import PUT_OFF
from rules.core.model.base import GM, sees
from rules.core.scenarios.arming import rules_in
from rules.core.scenarios.contacts import met_along
from rules.core.scenarios.loading import load_extras
from rules.core.scenarios.notices import MarkerTaken
from rules.core.scenarios.old_games import rearm
from rules.core.scenarios.points import with_points
from rules.core.scenarios.progress import SCENARIO_KEY, ScenarioProgress, publish_names
from rules.core.scenarios.rewards import pay
from rules.core.scenarios.tracking import PieceTracker
from rules.core.state.events import GameEnded
from rules.core.state.game_state import Outcome
from rules.core.state.pieces import Piece

_CONTACT, _DEFEAT = f"on {Contact.name}", f"on {Defeat.name}"


def run_with_scenario(game: Game[Any], context: Context[Any], action: Runnable) -> None:
    """One step, and then whatever rules make of it."""
    was_over = context.state.outcome is not None
    if SCENARIO_KEY in context.state.secrets:
        rearm(game, context)
    context.aftermath = aftermath = Aftermath(game, context, by_gm=isinstance(action, Edit))
    try:
        action.run(game, context)
        if isinstance(action, Begin):
            load_extras(game, context)
        aftermath.settle()
        if context.state.outcome and not was_over:
            aftermath.wind_up(context.state.outcome)
        elif SCENARIO_KEY in context.state.secrets:
            publish_names(context.state, rules_in(context))
    finally:
        context.aftermath = None


class Aftermath:
    def __init__(self, game: Game[Any], context: Context[Any], *, by_gm: bool) -> None:
        self._game, self._context, self._by_gm = game, context, by_gm
        self._contacts: list[Contact] = []
        watching = SCENARIO_KEY in context.state.secrets or context.is_listening(_DEFEAT)
        self._tracker = PieceTracker(context) if watching else None

    def moved(self, move: AfterMove) -> None:
        context = self._context
        if move.piece and (context.is_listening(_CONTACT) or self._awaiting_pick_up()):
            self._contacts += [
                Contact(piece=move.piece, other=each) for each in met_along(context, move.piece, move.path)
            ]

    def begin_afresh(self) -> None:
        self._tracker = PieceTracker(self._context)

    def settle(self) -> None:
        """Take whatever is due. What one rule does may set off another."""
        context = self._context
        if not (self._tracker or self._contacts or context.waiting):
            return
        under_rules = context.under_rules
        while context.state.outcome is None and (self._announce_what_happened() or context.waiting):
            context.under_rules = False
            while context.waiting and context.state.outcome is None:
                context.waiting.pop(0)()
                context.unsettled = True
                self._announce_what_happened()
            if context.unsettled and not context.is_ending:
                self._game.reconcile(context)
            context.unsettled = False
        context.under_rules = under_rules

    def wind_up(self, outcome: Outcome) -> None:
        """Give rules their last word on a game that has just ended, and pay its rewards."""
        context, state = self._context, self._context.state
        if (
            self._tracker
            or self._contacts
            or context.waiting
            or state.counts
            or context.is_listening(f"on {GameEnd.name}")
        ):
            outcome = self._reopened(outcome)
        if SCENARIO_KEY in state.secrets:
            outcome = pay(self._game, context, ScenarioProgress.of(state), outcome)
            del state.secrets[SCENARIO_KEY]
        state.outcome = outcome

    def _reopened(self, outcome: Outcome) -> Outcome:
        """The outcome, after rules that may change it. People hear of the end only once those have acted."""
        game, context, state = self._game, self._context, self._context.state
        at = max(place for place, told in enumerate(context.told) if isinstance(told.event, GameEnded))
        ended, *after = context.told[at:]
        del context.told[at:]
        state.outcome, context.closing = None, True
        named, before = context.winners_named, game.outcome(context, outcome.ending)

        def restated() -> Outcome:
            now = game.outcome(context, outcome.ending)
            kept = outcome.model_dump(include={"drawn", "conceded"})
            if (now != before and outcome != before) or (now != before and named):
                now = game.awarded(context, outcome.ending, outcome.winners).model_copy(update=kept)
            return with_points(game, context, outcome if now == before else now, named=named)

        self.settle()
        self._tell(GameEnd(winners=restated().winners))
        self.settle()
        state.outcome, context.closing = None, False
        final = restated()
        context.told[at:] = [told for told in context.told[at:] if not isinstance(told.event, GameEnded)]
        context.told += [ended.model_copy(update={"event": GameEnded(outcome=final)}), *after]
        return final

    def _announce_what_happened(self) -> bool:
        if self._context.state.outcome:
            return False
        defeats = self._tracker.catch_up(by_gm=self._by_gm) if self._tracker else []
        contacts, self._contacts, self._by_gm = self._contacts, [], True
        for contact in contacts:
            self._tell(contact)
            if contact.piece and contact.other and contact.other.kind == MARKER and not contact.other.out:
                self._pick_up(contact.piece, contact.other)
        for defeat in defeats:
            self._tell(defeat)
        return bool(contacts or defeats)

    def _awaiting_pick_up(self) -> list[HeldEffect]:
        return [held for held in rules_in(self._context) if f"on {PickUp.name}" in held.entry.clauses]

    def _pick_up(self, finder: Piece, marker: Piece) -> None:
        """No game can pick up a marker, so reaching one does, if a scenario's rule is waiting for that."""
        context, moment = self._context, PickUp(piece=finder, other=marker)
        listening = [held for held in self._awaiting_pick_up() if _may_hear(held, moment)]
        clauses = ((held, clause) for held in listening for clause in held.entry.clauses[f"on {PickUp.name}"])
        if any(context.applies(held, clause, moment) for held, clause in clauses):
            if marker.seen_by:
                reveal(context, marker)
            context.emit(MarkerTaken(piece=finder.ref, marker=marker.ref))
            self._tell(moment, listening)
            context.take_out(marker, "taken")

    def _tell(self, moment: Moment, hearers: list[HeldEffect] | None = None) -> None:
        """Announce a moment as part of the action that is over, so that what it puts off for `later` is taken now."""
        context = self._context
        hearers = [held for held in context.effects() if _may_hear(held, moment)] if hearers is None else hearers
        earlier = [held.effect for held in context.effects() if held.entry.kind == PUT_OFF]
        context.under_rules, told = True, len(context.told)
        context.announce(moment, only=hearers)
        while context.state.outcome is None:
            put_off = [held for held in context.effects() if held.entry.kind == PUT_OFF]
            if not (fresh := [held for held in put_off if all(held.effect is not each for each in earlier)]):
                break
            earlier += [held.effect for held in fresh]
            context.announce(StepEnd(), only=fresh)
        context.under_rules = False
        context.unsettled |= len(context.told) > told


def _may_hear(held: HeldEffect, moment: Moment) -> bool:
    """Only the GM's secret rules, and a hidden piece's own, hear of what is hidden."""
    hidden = [each for each in (moment.piece, moment.other) if each and each.seen_by and each is not held.bearer]
    return not hidden or (held.effect.seen_by == (GM,) and all(sees(GM, each.seen_by) for each in hidden))
