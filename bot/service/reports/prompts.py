"""Whose turn it is and what they can do: the foot of every report."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from bot import budget
from bot.model.game_record import Status
from bot.service.common.arranging import MAX_LABEL
from bot.service.common.controls import Control, Emphasis, pack_intent
from bot.service.common.messages import ROW, in_rows
from bot.service.games.session import Session
from bot.service.play.lobby import shown_option
from bot.service.play.queued_orders import still_queued
from bot.service.reports.tools import MY_VIEW, give_orders
from data.words import worded
from renderers.actions import action_label, button_label
from renderers.markdown import Markdown, plain
from rules.core.context.world import World
from rules.core.game.likely_actions import likely_actions
from rules.core.game.measuring import melees
from rules.core.game.options import typed_option
from rules.core.model.base import GM, PUBLIC, SeatId
from rules.core.offers.binding import Bound
from rules.core.offers.offer import DONE
from rules.core.orders.plain_words import briefly
from rules.core.state.game_state import PacedOptions, RivalOptions, Skill
from rules.core.state.questions import Question

_ROWS_FOR_SEATS = 4
_MOST_LIKELY = 8

log = logging.getLogger(__name__)


@dataclass
class Prompt:
    lines: list[str] = field(default_factory=list)
    rows: list[list[Control]] = field(default_factory=list)
    score: str = ""
    status: str = ""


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
    if record.channel_id is None:
        return replace(_next_up(session, viewer, prompts), status=session.words.say_or("workshop_status", "", view))
    score, status = standing(session, view)
    return replace(_next_up(session, viewer, prompts), score=score, status=status)


def standing(session: Session, view: World[Any]) -> tuple[str, str]:
    """How a game stands: its score in a line, and then its figures and fights."""
    words = session.words
    fights = words.say("melees", melees(session.game, view)) if view.state.board and not view.state.outcome else ""
    status = "\n".join(filter(None, [words.say_or("status", "", view), fights]))
    return words.say("score", view, session.game.scores(view)), status


def _next_up(session: Session, viewer: SeatId, prompts: Mapping[SeatId, int]) -> Prompt:
    record, prompt = session.record, Prompt()
    if _playing_on(session):
        return Prompt([session.words.say("playing_on")], [[Control(record.id, "carry", "Carry on")]])
    if record.deserted and record.status is Status.LIVE:
        join = Control(record.id, "join", "Join", emphasis=Emphasis.PRIMARY)
        return Prompt([session.words.say("deserted")], [[join]])
    waiting = [seat for seat in session.referee.waiting_on() if viewer in (PUBLIC, seat) or seat == GM]
    if wanted := [seat for seat in waiting if _owes_orders(session, seat)]:
        prompt.lines.append(session.words.say("orders_wanted", wanted, session.view(viewer)))
        waiting = [seat for seat in waiting if seat not in wanted]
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
    if wanted:
        prompt.rows.append([give_orders(session, Emphasis.PRIMARY), Control(record.id, *MY_VIEW)])
    for seat in waiting[_ROWS_FOR_SEATS:]:
        turns.setdefault("", []).append(seat)
    prompt.lines += [session.words.say("your_turn", seats, hint) for hint, seats in turns.items()]
    if viewer != PUBLIC and record.channel_id:
        prompt.lines += _for_one_viewer(session, viewer, [*wanted, *waiting])
    if record.referee_state.disputed is not None:
        prompt.lines.append(session.words.say("held_for_dispute", record.referee_state.disputed))
    return prompt


def _owes_orders(session: Session, seat: SeatId) -> bool:
    """Whether a game by post waits for a seat's orders. Before the first round, they also accept the set-up."""
    referee, state = session.referee, session.referee.state
    if referee.questions or seat == GM or not (state.options.by_post and session.record.people(seat)):
        return False
    return seat in state.awaited or (not state.round and session.game.yields(referee.world, seat))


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
        button_label(session.words, label, forecast),
        pack_intent(bound.intent),
        bound.offer.seat,
        prompt,
        Emphasis.DANGER if forecast.caution else emphasis,
    )


def _lobby(session: Session) -> Prompt:
    record, options = session.record, session.options
    chosen = {typed_option(name): shown_option(getattr(options, name)) for name in record.options}
    seating = session.seating
    rosters = {seat: held.roster and held.roster.get("name") for seat, held in record.seats.items()}
    paced = isinstance(options, PacedOptions) and seating.most > 1
    posts = options.paced_for(2).by_post
    faces_the_bot = len(record.seats) < seating.fewest and not session.cooperative
    skill = options.opponent if faces_the_bot and isinstance(options, RivalOptions) else None
    text = session.words.say("lobby", session.game.title, rosters, seating, chosen, posts if paced else None, skill)
    join = Control(record.id, "join", "Join", emphasis=Emphasis.PRIMARY)
    start = Control(record.id, "start", "Start", emphasis=Emphasis.SUCCESS)
    other_pace = Control(record.id, "pace", *(("Play live", "live") if posts else ("Play by post", "post")))
    help_me = Control(record.id, "help", "How to play")
    rows = [[join, start, *[other_pace] * (paced and not options.as_printed), help_me]]
    if skill:
        rows.append([Control(record.id, "opponent", f"{'✓ ' * (it is skill)}{it.title()}", it) for it in Skill])
    return Prompt([text], rows)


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
        lead = [give_orders(session, Emphasis.PRIMARY)] if likely and self._is_idle(likely[0]) else []
        return lead + [
            action_control(session, bound, self.number, self._label(bound, first), _emphasis(first))
            for index, bound in enumerate(likely)
            for first in [index == 0 and not lead]
        ]

    def _label(self, bound: Bound[Any], first: bool) -> str:
        session, doer = self.session, bound.offer.doer
        if first and bound.offer.verb == DONE and session.is_told_as_a_story:
            return plain(session.words.say("moving_on", doer and doer.name))
        label = action_label(session.words, bound)
        fits = len(button_label(session.words, label, bound.forecast())) <= MAX_LABEL
        return (
            label
            if fits or not (first and session.is_told_as_a_story)
            else action_label(session.words, briefly(session.game, bound))
        )

    def _is_idle(self, bound: Bound[Any]) -> bool:
        """Whether an action gives up a turn, rather than ending one that was used or accepting a set-up."""
        session, state, doer = self.session, bound.offer.state, bound.offer.doer
        if bound.offer.verb != DONE or not (session.is_told_as_a_story and state.board and state.round):
            return False
        return doer is None or doer.id != state.active

    def _likely(self, room: int) -> list[Bound[Any]]:
        session, view = self.session, self.session.view(self.viewer)
        played_by_buttons = session.presenter.one_message or not session.record.channel_id
        return likely_actions(session.game, view, self.seat, room if played_by_buttons else min(room, _MOST_LIKELY))


def _emphasis(best: bool) -> Emphasis:
    return Emphasis.PRIMARY if best else Emphasis.SECONDARY
