"""The questions that an Incident may ask. Each has a standing order, so none need hold up a turn."""

from rules.core.state.pieces import Piece
from rules.core.state.questions import YES_NO, Question, Topic
from rules.nightmares.state import Play

YES, NO = "yes", "no"

FAVORS = Topic("favors", (YES, NO), ask_when_live=True)
OVERWATCH = Topic("overwatch", (YES, NO))
JOIN = Topic("join", (YES, NO))
ESOTERICA = Topic("esoterica", (YES, NO))
REROLL = Topic("reroll", (YES, NO))
PRESCIENCE = Topic("prescience", ("advance", "retreat", "stay"))
TOPICS = (FAVORS, OVERWATCH, JOIN, ESOTERICA, REROLL, PRESCIENCE)


def agrees(context: Play, piece: Piece, topic: Topic, about: str, *, sensibly: bool = True) -> bool:
    question = Question(
        topic=topic.name,
        choices=YES_NO,
        sensible=YES if sensibly else NO,
        subject=piece.ref,
        facts={"about": about},
    )
    return context.ask(piece.controller, question) == YES
