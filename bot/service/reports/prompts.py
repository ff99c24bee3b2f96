"""Whose turn it is and what they can do: the foot of every report."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from bot import budget
from bot.model.game_record import Status
from bot.service.common.controls import Control, Emphasis, pack_intent
from bot.service.common.messages import ROW, in_rows
from bot.service.games.session import Session
from bot.service.play.lobby import shown_option
from bot.service.play.queued_orders import still_queued
from data.words import worded
from renderers.actions import action_label, with_forecast
from renderers.markdown import Markdown
from rules.core.game.likely_actions import likely_actions
from rules.core.game.options import typed_option
from rules.core.model.base import GM, PUBLIC, SeatId
from rules.core.offers.binding import Bound
from rules.core.state.questions import Question

_ROWS_FOR_SEATS = 4
_MOST_LIKELY = 8

log = logging.getLogger(__name__)


@dataclass
class Prompt:
    lines: list[str] = field(default_factory=list)
    rows: list[list[Control]] = field(default_factory=list)


@dataclass(frozen=True)
class _Turn:
    """A turn's hint. Seats with the same one share a line."""

    hint: str


def prompt_for(session: Session, viewer: SeatId, prompts: Mapping[SeatId, int]) -> Prompt:
    """Whose turn it is and what they can do.

    Everything in it comes from the viewer's view, the choice of buttons included.
    """
    try:
        return budget.within(budget.WORK_SECONDS, partial(_whole_prompt, session, viewer, prompts))
    except budget.TookTooLong:
        # Whose turn it is was stored with the post, so this much needs no rules.
        waiting = list(session.record.waiting)
        turn = [session.words.say("waiting_for", waiting, False)] if waiting else []
        return Prompt([session.words.say("status_left_out"), *turn])


def _whole_prompt(session: Session, viewer: SeatId, prompts: Mapping[SeatId, int]) -> Prompt:
    record = session.record
    if not session.referee.state.seats:
        return _lobby(session) if record.status is Status.LOBBY else Prompt()
    view = session.view(viewer)
    status = session.words.say_or("status" if record.channel_id else "workshop_status", "", view)
    prompt = Prompt([status] if status else [])
    if _playing_on(session):
        return Prompt([*prompt.lines, session.words.say("playing_on")], [[Control(record.id, "carry", "Carry on")]])
    if record.deserted and record.status is Status.LIVE:
        join = Control(record.id, "join", "Join", emphasis=Emphasis.PRIMARY)
        return Prompt([*prompt.lines, session.words.say("deserted")], [[join]])
    waiting = [seat for seat in session.referee.waiting_on() if viewer in (PUBLIC, seat) or seat == GM]
    room = ROW * max(1, _ROWS_FOR_SEATS // max(1, len(waiting)))
    offered = []
    turns: dict[str, list[SeatId]] = {}
    for seat in waiting[:_ROWS_FOR_SEATS]:
        maker = _PromptBuilder(session, viewer, seat, prompts.get(seat, 0))
        line, controls = maker.prompt(room)
        if isinstance(line, _Turn):
            turns.setdefault(line.hint, []).append(seat)
        else:
            prompt.lines.append(line)
        offered.append(controls)
    prompt.rows = [row for controls in _without_twins(offered) for row in in_rows(controls)]
    for seat in waiting[_ROWS_FOR_SEATS:]:
        turns.setdefault("", []).append(seat)
    prompt.lines += [session.words.say("your_turn", seats, hint) for hint, seats in turns.items()]
    if viewer != PUBLIC and record.channel_id:
        prompt.lines += _for_one_viewer(session, viewer, waiting)
    if record.referee_state.disputed is not None:
        prompt.lines.append(session.words.say("held_for_dispute", record.referee_state.disputed))
    return prompt


def _playing_on(session: Session) -> bool:
    """Whether the post was full before the monsters, or somebody's queued orders, were done."""
    record = session.record
    if record.waiting or record.status is not Status.LIVE:
        return False
    return any(seat == GM or record.people(seat) for seat in session.referee.waiting_on())


def _for_one_viewer(session: Session, viewer: SeatId, prompted: list[SeatId]) -> list[str]:
    """How the game ended, or whom else it is waiting for and what has become of the viewer's own orders."""
    if outcome := session.view(viewer).state.outcome:
        return [session.words.say("over_and_won", outcome.winners)]
    others = [seat for seat in session.referee.waiting_on() if seat not in prompted]
    queue = session.record.referee_state.queues.get(viewer)
    lines: list[str] = [session.words.say("waiting_for", others, bool(prompted))] if others else []
    if queue and still_queued(session, viewer):
        lines.append(session.words.say("own_orders", queue.paused))
    return lines


def _without_twins(offered: list[list[Control]]) -> list[list[Control]]:
    """Seats' buttons, without repeats.

    Where several seats would have the same button, such as Done, there is one that works for each of them.
    """
    first: dict[tuple[str, str, str], tuple[list[Control], int]] = {}
    kept: list[list[Control]] = [[] for _ in offered]
    for own, controls in zip(kept, offered, strict=True):
        for control in controls:
            row, index = first.setdefault((control.kind, control.payload, control.label), (own, len(own)))
            if row is own:
                own.append(control)
            elif control.seat:
                row[index] = row[index].shared_with(control)
    return kept


def action_control(session: Session, bound: Bound[Any], prompt: int, label: str, emphasis: Emphasis) -> Control:
    forecast = bound.forecast()
    return Control(
        session.record.id,
        "act",
        with_forecast(session.words, label, forecast),
        pack_intent(bound.intent),
        bound.offer.seat,
        prompt,
        Emphasis.DANGER if forecast.caution else emphasis,
    )


def _lobby(session: Session) -> Prompt:
    record, options = session.record, session.options
    chosen = {typed_option(name): shown_option(getattr(options, name)) for name in record.options}
    text = session.words.say("lobby", session.game.title, list(record.seats), session.game.seating(options), chosen)
    join = Control(record.id, "join", "Join", emphasis=Emphasis.PRIMARY)
    start = Control(record.id, "start", "Start", emphasis=Emphasis.SUCCESS)
    return Prompt([text], [[join, start, Control(record.id, "help", "How to play")]])


@dataclass(frozen=True)
class _PromptBuilder:
    session: Session
    viewer: SeatId
    seat: SeatId
    number: int

    def prompt(self, room: int) -> tuple[str | _Turn, list[Control]]:
        words, record = self.session.words, self.session.record
        if question := self.session.referee.questions.get(self.seat):
            return self._question(question, room)
        if self.seat == GM:
            return self._monster()
        if not record.people(self.seat):
            return words.say("automatic_turn", self.seat), [Control(record.id, "carry", "Carry on")]
        hint = words.say_or(
            "hint" if record.channel_id else "workshop_hint", "", self.session.view(self.viewer), self.seat
        )
        try:
            controls = budget.within(budget.LIST_SECONDS, partial(self._actions, room))
        except budget.TookTooLong:
            hint, controls = Markdown(f"{hint}\n{words.say('buttons_left_out')}"), []
        return _Turn(hint) if record.channel_id else hint, controls

    def _monster(self) -> tuple[str, list[Control]]:
        session = self.session
        task = session.game.next_task(session.referee.world)
        piece = session.view(self.viewer).state.pieces.get(task.piece or "") if task else None
        taps = {"act": "Let it act", "skip": "Skip it", "automatic": "Run them all"}
        controls = [Control(session.record.id, "monster", taps[tap], tap, prompt=self.number) for tap in taps]
        return session.words.say("monster_waits", piece and piece.name), controls

    def _question(self, question: Question, room: int) -> tuple[str, list[Control]]:
        words, record_id = self.session.words, self.session.record.id
        privately = Control(record_id, "mine", "Answer privately", emphasis=Emphasis.PRIMARY)
        if question.secret and self.viewer != self.seat:
            return words.say("secret_question", self.seat), [privately]
        labels = {choice: worded(label) for choice, label in question.choices.items()}
        controls = [
            Control(record_id, "answer", label, choice, self.seat, self.number, _emphasis(choice == question.sensible))
            for choice, label in sorted(labels.items(), key=lambda pair: pair[0] != question.sensible)
        ]
        asked = words.say(f"question_{question.topic}", question)
        return words.say("open_question", self.seat, asked, len(controls) > room), controls[:room]

    def _actions(self, room: int) -> list[Control]:
        session = self.session
        try:
            likely = self._likely(room)
        except Exception:
            # The turn can still be taken by command or menu, so the report must go out regardless.
            log.exception("No buttons for game %d", session.record.id)
            return []
        return [
            action_control(session, bound, self.number, action_label(session.words, bound), _emphasis(index == 0))
            for index, bound in enumerate(likely)
        ]

    def _likely(self, room: int) -> list[Bound[Any]]:
        session, view = self.session, self.session.view(self.viewer)
        played_by_buttons = session.presenter.one_message or not session.record.channel_id
        return likely_actions(session.game, view, self.seat, room if played_by_buttons else min(room, _MOST_LIKELY))


def _emphasis(best: bool) -> Emphasis:
    return Emphasis.PRIMARY if best else Emphasis.SECONDARY
