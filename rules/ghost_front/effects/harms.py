"""Reactions that any kind of entry may use: harm, pushes, marks, and calling something off.

`who` is `piece`, `other` or `bearer`; or `nearby`, the hunters within `radius` of the bearer; or `everyone`.
`faces` are the lowest and highest results of a die, rolled for each of them, on which it happens.
"""

from typing import Annotated, Literal, TypeAlias

from rules.core.content.script import EntryName, Named
from rules.core.effects.held_effect import HeldEffect
from rules.core.effects.moments import Moment
from rules.core.state.effect import Effect, Until
from rules.core.state.pieces import Piece
from rules.ghost_front import topics
from rules.ghost_front.battle import rolls
from rules.ghost_front.battle.mental_health import harm, restore
from rules.ghost_front.battle.movement import push_all
from rules.ghost_front.battle.panic import is_prevented
from rules.ghost_front.figures import ENTITY, entities, hunters, immune, near, standing, trauma
from rules.ghost_front.moments import VOCABULARY, Harm
from rules.ghost_front.state import Play

Who: TypeAlias = Literal["piece", "other", "bearer", "nearby", "everyone", "entities-by-other"]
Faces: TypeAlias = list[int] | None


def occurs(play: Play, held: HeldEffect, subject: Piece | None, faces: Faces) -> bool:
    return faces is None or rolls.happens(play, held.id, held.name, subject, faces)


def affected(play: Play, held: HeldEffect, moment: Moment, who: Who, radius: float = 0) -> list[Piece]:
    if who == "everyone":
        return hunters(play)
    if who == "entities-by-other":
        return near(moment.other, entities(play), radius) if moment.other else []
    if who == "nearby":
        found = near(held.piece, hunters(play), radius)
        return [] if found and held.piece.kind == ENTITY and is_prevented(play, held.piece) else found
    one = {"piece": moment.piece, "other": moment.other, "bearer": held.bearer}[who]
    return [one] if one and standing(one) else []


@VOCABULARY.step
def sap(
    play: Play, held: HeldEffect, moment: Moment, who: Who, loss: int, radius: float = 0, faces: Faces = None
) -> None:
    for hunter in affected(play, held, moment, who, radius):
        if not immune(hunter) and occurs(play, held, hunter, faces):
            harm(play, hunter, loss, held, held.bearer)


@VOCABULARY.step
def blight(play: Play, held: HeldEffect, moment: Moment, loss: int, faces: Faces) -> None:
    """Cost every hunter Mental Health, on one die for the whole battlefield."""
    if occurs(play, held, None, faces):
        sap(play, held, moment, "everyone", loss)


@VOCABULARY.step
def soothe(play: Play, held: HeldEffect, moment: Moment, gain: int, faces: Faces = None) -> None:
    if standing(held.piece) and trauma(play, held.piece) and occurs(play, held, held.piece, faces):
        restore(play, held.piece, gain, held.name)


@VOCABULARY.step
def shove(
    play: Play, held: HeldEffect, moment: Moment, who: Who, inches: float, radius: float = 0, faces: Faces = None
) -> None:
    pieces = [piece for piece in affected(play, held, moment, who, radius) if occurs(play, held, piece, faces)]
    push_all(play, pieces, held.piece, inches)


@VOCABULARY.step
def afflict(
    play: Play,
    held: HeldEffect,
    moment: Moment,
    who: Who,
    effect: EntryName,
    until: Annotated[str, Named("moment", also=("",))] = "",
    count: int = 1,
    radius: float = 0,
    faces: Faces = None,
) -> bool:
    """Put a condition on somebody, renewing any copy already there. False if there was nobody."""
    pieces = affected(play, held, moment, who, radius)
    if pieces and faces is None:
        # With `faces`, the report of the die names the cause.
        play.report(held)
    for piece in pieces:
        if occurs(play, held, piece, faces):
            give(play, piece, effect, held.bearer, until, count)
    return bool(pieces)


def give(play: Play, piece: Piece, effect: str, source: Piece | None, until: str = "", count: int = 1) -> None:
    """Put an effect on a piece, in place of any copy.

    A duration in rounds counts every round; any other counts only the bearer's own moments.
    """
    if present := piece.effect(effect):
        play.end_effect(play.hold(present, piece), quiet=True)
    lasts = Until(moment=until, piece=None if until.startswith("round-") else piece.id, count=count) if until else None
    play.add_effect(Effect(definition=effect, source=source.id if source else None, until=lasts), piece)


@VOCABULARY.step
def prevent(play: Play, held: HeldEffect, moment: Moment, faces: Faces = None, asks: bool = False) -> bool:
    """Call off whatever was about to happen."""
    if getattr(moment, "cancelled", True):
        return False
    if asks and not topics.agrees(play, held.piece, topics.SPEND, {"by": held.name}):
        return False
    if faces is None:
        play.report(held)
    elif not occurs(play, held, moment.piece, faces):
        return False
    vars(moment)["cancelled"] = True
    return True


@VOCABULARY.step
def linger(play: Play, held: HeldEffect, moment: Moment) -> None:
    play.report(held)
    vars(moment)["lingers"] = True


@VOCABULARY.step
def shield(play: Play, held: HeldEffect, moment: Harm, asks: bool = False) -> bool:
    if not moment.amount or (asks and not topics.agrees(play, held.piece, topics.SPEND, {"by": held.name})):
        return False
    play.report(held)
    moment.amount = 0
    return True
