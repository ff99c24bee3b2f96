"""The buttons under a report that take no action in the game."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from bot.service.common.confirming import at_position
from bot.service.common.controls import Control, Emphasis
from bot.service.common.messages import ROW
from bot.service.games.session import Session
from bot.service.reports.stopped_orders import paused_seats
from bot.store.outbox import OwedMessage
from renderers.reports import EventAtStep
from rules.core.model.base import PUBLIC
from rules.core.state.importance import Importance

MY_VIEW = "mine", "My view · my orders", "orders"


@runtime_checkable
class OffersButton(Protocol):
    """An event that puts a button on the message that reports it."""

    @property
    def button(self) -> tuple[str, str, str]:
        """The button's kind, label and payload."""


def give_orders(session: Session, emphasis: Emphasis = Emphasis.SECONDARY) -> Control:
    return Control(session.record.id, "sheet", "Give orders", emphasis=emphasis)


def tool_rows(
    session: Session, owed: OwedMessage, events: Sequence[EventAtStep], first: int, *, shortened: bool
) -> list[list[Control]]:
    """The tools for a report that tells of the steps from `first`."""
    record, state, steps = session.record, session.referee.state, f"{first} {owed.last}"
    asked = [*_agreeing(session), *_offered(session, events)]
    looks = [Control(record.id, "log", "Full report", f"from {owed.first}")] if shortened else []
    if owed.prompt and session.is_told_as_a_story and state.seats:
        happened = first < owed.first or any(each.event.importance is not Importance.NOTICE for each in events)
        if happened and state.board and any(ref.point for each in events for ref in each.event.refs()):
            looks.append(Control(record.id, "replay", "Replay", steps))
        if happened:
            looks.append(Control(record.id, "rolls", "Every roll", f"{steps} 0"))
        if state.board:
            looks.append(Control(record.id, "whole", "Whole table", steps))
    own = [control for row in own_tools(session) for control in row] if owed.prompt else []
    rows = [[*asked, *own, *looks]] if len(asked) + len(own) + len(looks) <= ROW else [[*asked, *own][:ROW], looks]
    return [row for row in rows if row]


def own_tools(session: Session) -> list[list[Control]]:
    """What each player can open for themselves."""
    record, state = session.record, session.referee.state
    if not state.seats or state.outcome or record.deserted:
        return []
    tools = []
    if session.is_told_as_a_story and state.board:
        tools += [Control(record.id, "resume", "Resume orders", emphasis=Emphasis.SUCCESS)] * bool(
            paused_seats(session)
        )
        tools += [give_orders(session)] * any(piece.controller for piece in session.view(PUBLIC).on_board())
        tools.append(Control(record.id, *MY_VIEW))
    if not (state.awaited and state.round > 1):
        tools.append(Control(record.id, "menu", "All actions…"))
    return [tools]


def ending_rows(session: Session, closing: Sequence[EventAtStep]) -> list[list[Control]]:
    record = session.record
    whole = [Control(record.id, "replay", "Replay the game", f"1 {closing[-1].step}")]
    return [row for row in [[*_offered(session, closing), *whole * bool(session.referee.state.board)]] if row]


def _agreeing(session: Session) -> list[Control]:
    record = session.record
    if (asked := record.proposal) is None:
        return []
    agree = Control(record.id, "agree", "Agree", f"{asked.kind} {asked.step}", emphasis=Emphasis.SUCCESS)
    return [at_position(agree, record.position)]


def _offered(session: Session, events: Sequence[EventAtStep]) -> list[Control]:
    offered = dict.fromkeys(event.button for _, event in events if isinstance(event, OffersButton))
    return [Control(session.record.id, *button, emphasis=Emphasis.PRIMARY) for button in list(offered)[-2:]]
