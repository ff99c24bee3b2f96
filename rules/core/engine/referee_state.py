"""What the referee keeps beside the snapshot. Undo leaves all of it as it is."""

from pydantic import Field

from rules.core.model.base import Model, SeatId
from rules.core.orders.queue import Queue
from rules.core.state.game_state import Skill

_POSTS_KEPT = 50


class RefereeState(Model):
    seed: str
    """In hexadecimal. It is secret until the game ends."""
    drawn: int = 0
    version: int = 0
    """The number of the last step. It only ever rises."""
    supplied: list[int] = Field(default_factory=list)
    """Faces that the GM gave for the next rolls."""
    automatic: list[SeatId] = Field(default_factory=list)
    skills: dict[SeatId, Skill] = Field(default_factory=dict)
    """How well each seat is played in a simulation. A real game goes by its options."""
    standing: dict[SeatId, dict[str, str]] = Field(default_factory=dict)
    queues: dict[SeatId, Queue] = Field(default_factory=dict)
    prompts: dict[SeatId, int] = Field(default_factory=dict)
    """How many prompts each seat has answered. A button is stale once its seat's count has moved on."""
    posts: list[int] = Field(default_factory=list)
    """The first step of each recent post that changed the game, so that an undo can take back a whole one."""
    monsters_by_hand: bool = False
    disputed: int | None = None
    """A flagged step. Queued orders and automatic players wait until it is settled."""

    def queue(self, seat: SeatId) -> Queue:
        return self.queues.setdefault(seat, Queue())

    def note_post(self, first_step: int) -> None:
        self.posts = [*self.posts, first_step][-_POSTS_KEPT:]

    def answer_prompt(self, *seats: SeatId) -> None:
        for seat in seats:
            self.prompts[seat] = self.prompts.get(seat, 0) + 1
