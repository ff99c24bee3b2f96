"""One game, loaded for one person's post or one look."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from bot.budget import guarding_the_loop
from bot.model.game_record import GameRecord, Person, Status
from bot.registry import presenter_for, wording_for
from bot.service.common import authority
from bot.service.common.notices import ContentUpdated, NotSeated, NotStarted, Worded
from bot.service.common.render_queue import RenderQueue
from bot.service.common.work_queue import WorkQueue
from bot.store.database import Queries, Transaction
from bot.store.games import SeatRow
from bot.store.log import LoggedStep, StepRecord
from renderers.markdown import Markdown, name_seats
from renderers.presenter import Presenter
from renderers.reports import EventAtStep, Line, event_lines
from renderers.story import story
from renderers.text import Wording
from rules.core.context.world import World
from rules.core.edits.gm_view import seen_by_gm
from rules.core.engine.referee import Referee
from rules.core.engine.steps import Step
from rules.core.game.actions import Edit
from rules.core.game.definition import Game, Seating
from rules.core.model.base import GM, PUBLIC, PieceId, SeatId
from rules.core.model.refusals import Refusal
from rules.core.state.events import Told
from rules.core.state.game_state import Options
from rules.core.state.importance import Importance


@dataclass
class Session:
    """One game, loaded for one person.

    `person` is None when a timer acts. Changes to `record` and `referee` are stored together, or not at all.
    """

    database: Queries
    render_queue: RenderQueue
    work_queue: WorkQueue
    record: GameRecord
    referee: Referee[Any]
    person: Person | None
    now: float
    stored_seats: set[SeatRow] = field(default_factory=set)
    """Who sat where when it was last stored. A campaign's GMs may have changed since."""
    in_campaign: bool = False
    """It is a game of a campaign that still exists."""
    writes: list[Callable[[Transaction], Awaitable[object]]] = field(default_factory=list)
    """More work for the same transaction. The record has its id by then."""
    playing_as: SeatId | None = None
    """The seat whose button was tapped, for somebody who holds several."""
    announce: bool = True
    """Whether its public steps are posted. They are logged either way."""
    prompt: bool = False
    """Post the board and whose turn it is, even if the game itself has not changed."""
    drafted: bool = False
    """The post only changed its author's draft orders, which they should now be shown."""
    summoned: list[SeatId] = field(default_factory=list)
    """Seats to ping, even though it is not newly their turn."""
    summoned_people: list[int] = field(default_factory=list)
    """The same, for people who may have no seat."""

    @property
    def game(self) -> Game[Any]:
        return self.referee.game

    @property
    def options(self) -> Options:
        return self.game.options_type.model_validate(self.record.options)

    @property
    def seating(self) -> Seating:
        return self.game.seating_in(self.referee.content, self.options)

    @property
    def cooperative(self) -> bool:
        return self.game.cooperative_in(self.referee.content, self.options)

    @property
    def words(self) -> Wording:
        return wording_for(self.record.game)

    @property
    def presenter(self) -> Presenter[Any]:
        return presenter_for(self.record.game)

    @property
    def is_told_as_a_story(self) -> bool:
        """False for a game that is one message, which each tap replaces: a sitting, or a solo card game."""
        return self.record.channel_id is not None and not self.presenter.one_message

    @property
    def is_gm(self) -> bool:
        return self.person is not None and self.record.is_gm(self.person.id)

    @property
    def own_seats(self) -> list[SeatId]:
        """This person's seats, one that the game is waiting on first."""
        seats = self.record.seats_of(self.person.id) if self.person else []
        return sorted(seats, key=lambda seat: (seat != self.playing_as, seat not in self.record.waiting))

    @property
    def seat(self) -> SeatId:
        if not self.own_seats:
            raise NotSeated(lobby=self.record.status is Status.LOBBY)
        return self.own_seats[0]

    @property
    def viewer(self) -> SeatId:
        """The seat whose view this person has.

        A GM who also plays sees as a player, except through the GM's own commands.
        """
        return self.own_seats[0] if self.own_seats else GM if self.is_gm else PUBLIC

    def view(self, viewer: SeatId | None = None) -> World[Any]:
        self.require_started()
        viewer = viewer or self.viewer
        if viewer == GM and (unseen := self.unseen):
            return self.game.world(seen_by_gm(self.game, self.referee.state, unseen), self.referee.content)
        return self.referee.view(viewer)

    @property
    def unseen(self) -> tuple[PieceId, ...]:
        return authority.hidden_by_rivals(self.record, self.referee.state, self.person.id) if self.person else ()

    def edit(self, edit: Edit) -> None:
        """Makes a GM's edit.

        Every edit that a person makes goes through here, so that it knows no more than they may.
        """
        self.referee.edit(edit.model_copy(update={"unseen": self.unseen}))

    @property
    def rivals(self) -> set[SeatId]:
        return authority.rivals_of(self.record, self.referee.state, self.person.id) if self.person else set()

    def readable(self, step: LoggedStep) -> list[Told]:
        return authority.readable(self.record, self.person.id if self.person else None, step)

    @property
    def posted_steps(self) -> list[Step[Any]]:
        """The steps of this post, without the line about newer content, which any post would have brought."""
        return [
            step for step in self.referee.steps if not any(isinstance(told.event, ContentUpdated) for told in step.told)
        ]

    def just_told(self) -> list[Told]:
        """What this person was told in private by the post that they have just made."""
        author = self.person.id if self.person else None
        logged = [
            LoggedStep(step.number, self.now, step.by, False, StepRecord(told=private, action=step.action), author)
            for step in self.referee.steps
            if (private := tuple(told for told in step.told if told.audience is not None))
        ]
        return [told for step in logged for told in self.readable(step)]

    def answer_to(self, campaign_gms: list[int] | None) -> None:
        """Makes a campaign's GMs this game's.

        None is a campaign that has been deleted, whose games keep the GMs that they had.
        """
        if campaign_gms is not None:
            self.in_campaign, self.record.gms = True, authority.campaign_gms_at(self.record, campaign_gms, self.person)

    def require_host(self) -> None:
        authority.require_host(self.record, self.person, in_campaign=self.in_campaign)

    def require_started(self) -> None:
        if not self.referee.state.seats:
            raise NotStarted

    def require_gm(self) -> None:
        authority.require_gm(self.record, self.person, in_campaign=self.in_campaign)

    def say(self, macro: str, /, *args: object, **kwargs: object) -> Markdown:
        return self.named(self.words.say(macro, *args, **kwargs))

    def named(self, text: str, step: int | None = None) -> Markdown:
        """Text with each seat's mark replaced by a mention of its player, now or at a step. It need not ping."""
        names = {GM: "the GM", "gms": ", ".join(f"<@{gm.id}>" for gm in self.record.gms) or "the GM"}
        for seat, held in self.record.seats.items():
            person = held.person if step is None else self.record.holder_at(seat, step)
            left = step and any(each.seat == seat and each.first < step for each in self.record.tenures)
            nobody = "earlier_seat" if held.person and not left else "automatic_seat"
            names[seat] = f"<@{person.id}>" if person else self.words.say(nobody, seat)
        return name_seats(text, names)

    def lines(self, events: Sequence[EventAtStep]) -> list[Line]:
        """Events in words, with each seat named for whoever held it at the time."""
        record, lines = self.record, []
        for _, same in groupby(events, lambda each: [record.holder_at(seat, each.step) for seat in record.seats]):
            run = list(same)
            worded = event_lines(self.words, [each.event for each in run])
            lines += [Line(self.named(line.text, run[0].step), line.minor) for line in worded]
        return lines

    def story(self, events: Sequence[EventAtStep], least: Importance = Importance.ROUTINE) -> list[str]:
        return story(self.words, events, self.named, least)

    @contextmanager
    def wording_refusals(self) -> Iterator[None]:
        try:
            with guarding_the_loop():
                yield
        except Worded:
            raise
        except Refusal as refusal:
            raise Worded(self.named(self.words.refusal(refusal))) from refusal
