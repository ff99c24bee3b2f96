"""The questions that a mission can put to a player."""

from collections.abc import Mapping

from pydantic import JsonValue

from rules.core.model.text_keys import Text
from rules.core.state.pieces import Piece
from rules.core.state.questions import ASK, YES_NO, Question, Topic
from rules.ghost_front.state import Play

Facts = dict[str, JsonValue]

YES, NO = "yes", "no"

REROLL = Topic("reroll", (YES, NO))
SPEND = Topic("spend", (YES, NO), ask_when_live=True)
GLITCHSHOT = Topic("glitchshot", (YES, NO), ask_when_live=True)
SPIKE = Topic("spike", (YES, NO))
FREE_HIT = Topic("free-hit", (YES, NO))
DOUBLE_TAP = Topic("double-tap", (NO,), ask_when_live=True)
KEEP_LOCK = Topic("keep-lock", ask_when_live=True)
STEER = Topic("steer", ask_when_live=True)
OBJECTIVE = Topic("objective", default=ASK, of_a_figure=False)

TOPICS = (REROLL, SPEND, GLITCHSHOT, SPIKE, FREE_HIT, DOUBLE_TAP, KEEP_LOCK, STEER, OBJECTIVE)


def decide(play: Play, hunter: Piece, topic: Topic, choices: Mapping[str, Text], sensible: str, facts: Facts) -> str:
    """The answer of whoever controls a hunter. The sensible choice is listed first."""
    ordered = {sensible: choices[sensible], **choices}
    question = Question(topic=topic.name, choices=ordered, sensible=sensible, subject=hunter.ref, facts=facts)
    return play.ask(hunter.controller, question)


def agrees(play: Play, hunter: Piece, topic: Topic, facts: Facts, *, sensible: bool = True) -> bool:
    return decide(play, hunter, topic, YES_NO, YES if sensible else NO, facts) == YES
