"""The decisions that come up in the middle of a rule. Only a player who is present is asked by default."""

from rules.core.language.chance import MOST_OPTIONS
from rules.core.model.base import Syntax
from rules.core.state.pieces import Piece
from rules.core.state.questions import CHOOSING, YES_NO, Question, Topic
from rules.frostgrave.moments import PREPARING
from rules.frostgrave.state import Play

STEP_BACK: Syntax = "step back"

EMPOWER = Topic("empower", budgeted=True, ask_when_live=True)
RESIST = Topic("resist", budgeted=True)
INTERCEPT = Topic("intercept", policies=("yes", "no"))
WINNING = Topic("winning", policies=("stay", "push", STEP_BACK))
DEFENDING = Topic("defending", policies=("staff", "hand-weapon", "two-handed-weapon", "dagger"))
CHARM = Topic("charm", policies=("yes", "no"))
SPRINGING = Topic("springing", of_a_figure=False)
SCATTERING = Topic("scattering", budgeted=True, ask_when_live=True, of_a_figure=False)
LEADING = Topic("leading", of_a_figure=False)
EDGE = Topic("edge", policies=("north", "east", "south", "west"), of_a_figure=False)

TOPICS = (
    *(EMPOWER, RESIST, INTERCEPT, WINNING, DEFENDING, CHARM, CHOOSING),
    *(PREPARING, SPRINGING, SCATTERING, LEADING, EDGE),
)


def agrees(play: Play, piece: Piece, topic: Topic, about: str, *, sensible: bool = True) -> bool:
    question = Question(
        topic=topic.name,
        choices=YES_NO,
        sensible="yes" if sensible else "no",
        subject=piece.ref,
        facts={"about": about},
    )
    return play.ask(piece.controller, question) == "yes"


def how_many(play: Play, piece: Piece | None, about: str, numbers: range, sensible: int) -> int:
    """Ask a figure's player for one of some numbers. Of too many, the highest are left out."""
    offered = sorted({*numbers[: MOST_OPTIONS - 1], sensible})
    question = Question(
        topic=CHOOSING.name,
        choices={str(number): str(number) for number in offered},
        sensible=str(sensible),
        subject=piece.ref if piece else None,
        facts={"about": about},
    )
    return int(play.ask(piece.controller if piece else None, question))
