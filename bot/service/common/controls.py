"""Buttons as plain values. Everything that a tap needs is in its id, so it works after any restart.

An id is `vp:<record>:<kind>:<seat>:<prompt>:<payload>`. Posted buttons last for good, so no kind may change meaning.
A payload that is too long for it, as with a long name, is stored with its game, and the id holds its key.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from hashlib import blake2b

from rules.core.model.base import SeatId
from rules.core.offers.intent import Intent

MAX_ID = 100
ID_PATTERN = r"vp:(?P<record>\d+):(?P<kind>[a-z]+):(?P<seat>\w*):(?P<prompt>\d+):(?P<payload>.*)"
KEY_PATTERN = r"~[0-9a-f]{16}"

AT_POSITION = "at"
"""In place of a seat: the button is good only at the position that `prompt` gives."""
_ANSWER = "?"
_SEPARATOR = "|"


class Emphasis(StrEnum):
    PRIMARY = "primary"
    SECONDARY = "secondary"
    SUCCESS = "success"
    DANGER = "danger"


@dataclass(frozen=True)
class Control:
    """A button, as a plain value.

    With a `seat`, only its player may tap it, and only while that seat's `prompt` is unanswered.

    A button that several seats share lists the others after the first, each with its prompt: `p1_p2_4`.
    """

    record_id: int
    kind: str
    label: str = ""
    payload: str = ""
    seat: SeatId = ""
    prompt: int = 0
    emphasis: Emphasis = Emphasis.SECONDARY
    listed: bool = False
    """It goes in the message's select, however short its label."""

    @property
    def id(self) -> str:
        return self._head + self.carried

    @property
    def carried(self) -> str:
        """The payload if it fits in the id, or else its key."""
        if len(self._head) + len(self.payload) <= MAX_ID and "\n" not in self.payload:
            return self.payload
        return f"~{blake2b(self.payload.encode(errors='replace'), digest_size=8).hexdigest()}"

    @property
    def is_long(self) -> bool:
        return self.carried != self.payload

    @property
    def _head(self) -> str:
        return f"vp:{self.record_id}:{self.kind}:{self.seat}:{self.prompt}:"

    @property
    def confirms(self) -> bool:
        return self.seat == AT_POSITION

    @property
    def prompts(self) -> dict[SeatId, int]:
        first, *others = self.seat.split("_")
        return {first: self.prompt} | dict(zip(others[::2], map(int, others[1::2]), strict=False)) if first else {}

    def shared_with(self, other: "Control") -> "Control":
        return replace(self, seat=f"{self.seat}_{other.seat}_{other.prompt}")


def pack_intent(intent: Intent) -> str:
    pairs = (f"{name}={text.replace(_SEPARATOR, ' ')}" for name, text in intent.arguments.items())
    answers = (f"{_ANSWER}{topic}={policy}" for topic, policy in intent.answers.items())
    return _SEPARATOR.join([intent.verb, intent.actor or "", *pairs, *answers])


def unpack_intent(payload: str) -> Intent:
    verb, actor, *pairs = [*payload.split(_SEPARATOR), ""]
    arguments = {name: text for name, _, text in (pair.partition("=") for pair in pairs if pair)}
    answers = {name[1:]: arguments.pop(name) for name in [*arguments] if name.startswith(_ANSWER)}
    return Intent(verb=verb, actor=actor or None, arguments=arguments, answers=answers)
