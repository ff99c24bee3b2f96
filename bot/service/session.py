"""One game, loaded for one person's post or one look."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from bot.registry import presenter_for, wording_for
from bot.service.drawing import Easel
from bot.service.notices import NotSeated, NotStarted, NotTheGm, Worded
from bot.service.rota import Rota
from bot.store.database import Queries, Transaction
from bot.store.table import Person, Status, Table
from renderers.markdown import Markdown, name_seats
from renderers.presenter import Presenter
from renderers.text import Wording
from rules.core.engine.referee import Referee
from rules.core.game import Game
from rules.core.model import GM, PUBLIC, SeatId
from rules.core.refusals import Refusal
from rules.core.world import World


@dataclass
class Session:
    """`person` is None when a timer acts. Changes to `table` and `referee` are stored together, or not at all."""

    database: Queries
    easel: Easel
    rota: Rota
    table: Table
    referee: Referee[Any]
    person: Person | None
    now: float
    writes: list[Callable[[Transaction], Awaitable[object]]] = field(default_factory=list)
    """More work for the same transaction. The table has its id by then."""
    playing_as: SeatId | None = None
    """The seat whose button was tapped, for somebody who holds several."""
    announce: bool = True
    """Whether its public steps are posted. They are logged either way."""
    prompt: bool = False
    """Post the board and whose turn it is, even if the game itself has not changed."""
    summoned: list[SeatId] = field(default_factory=list)
    """Seats to ping, even though it is not newly their turn."""

    @property
    def game(self) -> Game[Any]:
        return self.referee.game

    @property
    def words(self) -> Wording:
        return wording_for(self.table.game)

    @property
    def presenter(self) -> Presenter[Any]:
        return presenter_for(self.table.game)

    @property
    def is_gm(self) -> bool:
        return self.person is not None and self.table.is_gm(self.person.id)

    @property
    def own_seats(self) -> list[SeatId]:
        """This person's seats, one that the game is waiting on first."""
        seats = self.table.seats_of(self.person.id) if self.person else []
        return sorted(seats, key=lambda seat: (seat != self.playing_as, seat not in self.table.waiting))

    @property
    def seat(self) -> SeatId:
        if not self.own_seats:
            raise NotSeated(lobby=self.table.status is Status.LOBBY)
        return self.own_seats[0]

    @property
    def viewer(self) -> SeatId:
        """Whose eyes this person has. A GM who also plays sees as a player, except through the GM's own commands."""
        return self.own_seats[0] if self.own_seats else GM if self.is_gm else PUBLIC

    def view(self, viewer: SeatId | None = None) -> World[Any]:
        self.require_started()
        return self.referee.view(viewer or self.viewer)

    def require_started(self) -> None:
        if not self.referee.state.seats:
            raise NotStarted

    def require_gm(self) -> None:
        if not self.is_gm:
            raise NotTheGm

    def say(self, macro: str, /, *args: object, **kwargs: object) -> Markdown:
        return self.named(self.words.say(macro, *args, **kwargs))

    def named(self, text: str) -> Markdown:
        """With each seat's mark replaced by a mention. Mentions ping only where a message asks them to."""
        names = {GM: "the GM", "gms": " ".join(f"<@{gm.id}>" for gm in self.table.gms) or "the GM"}
        for seat, held in self.table.seats.items():
            names[seat] = f"<@{held.person.id}>" if held.person else self.words.say("automatic_seat", seat)
        return name_seats(text, names)

    @contextmanager
    def wording_refusals(self) -> Iterator[None]:
        try:
            yield
        except Worded:
            raise
        except Refusal as refusal:
            raise Worded(self.named(self.words.refusal(refusal))) from refusal
