"""The supplements' spells that move a figure or a token."""

import math
from dataclasses import asdict

from rules.core.effects.moments import Moment, RoundEnd
from rules.core.effects.vocabulary import HeldEffect
from rules.core.geometry.space import at, offset
from rules.core.model.text_keys import text_key
from rules.core.state.effect import Until
from rules.core.state.pieces import Piece
from rules.core.state.questions import Question
from rules.frostgrave.battle import melee
from rules.frostgrave.battle.contact import opponents
from rules.frostgrave.battle.forced_moves import lead, transport
from rules.frostgrave.battle.movement import free_spot, mover_for
from rules.frostgrave.battle.rolls import stat_roll
from rules.frostgrave.battle.treasure import drop
from rules.frostgrave.events import Noted
from rules.frostgrave.figures import TREASURE, carried
from rules.frostgrave.magic.lasting import marked_spot, new_effect
from rules.frostgrave.moments import VOCABULARY, Invocation
from rules.frostgrave.state import Play
from rules.frostgrave.topics import SCATTERING


@VOCABULARY.reaction
def lash_out(play: Play, held: HeldEffect, moment: Invocation) -> None:
    made, user = new_effect(play, moment), moment.user
    made.until, made.memory["spot"] = Until(moment=RoundEnd.name), asdict(user.body.position)
    play.add_effect(made, user, quiet=True)
    transport(play, user, moment.spot, "teleport")


@VOCABULARY.reaction
def snap_back(play: Play, held: HeldEffect, moment: Moment) -> None:
    if held.piece.position:
        home = play.board.settle(marked_spot(play, held))
        transport(play, held.piece, home, "teleport")


@VOCABULARY.reaction
def scatter_treasure(play: Play, held: HeldEffect, moment: Invocation, needed: int, furthest: int) -> None:
    """Scatter a treasure token. The caster chooses how far once the direction is known."""
    token = moment.target if moment.target.kind == TREASURE else _wrest(play, moment.target, needed, held.entry.name)
    if token is None or token.position is None:
        return
    way, start, user = play.direction("scatter"), token.position, moment.user
    points = [play.board.clamp(offset(start.point, way, inches), token.radius) for inches in range(furthest + 1)]
    nearest = min(points, key=lambda point: math.dist(point, user.body.position.point))
    question = Question(
        topic=SCATTERING.name,
        choices={
            str(inches): text_key("frostgrave.inches-to-square", inches=inches, square=play.board.square_name(point))
            for inches, point in enumerate(points)
        },
        sensible=str(points.index(nearest)),
        subject=token.ref,
    )
    point = points[int(play.ask(user.controller, question))]
    token.position = free_spot(play, token, play.board.settle(at(*point, start.z)))
    play.emit(Noted(what="token-moved", piece=token.ref, detail=play.board.square_name(token.position.point)))


def _wrest(play: Play, carrier: Piece, needed: int, why: str) -> Piece | None:
    tokens = carried(play, carrier)
    if not tokens or not stat_roll(play, carrier, "fight", needed, why):
        return None
    drop(play, carrier, tokens[0])
    return tokens[0]


@VOCABULARY.reaction
def command(play: Play, held: HeldEffect, moment: Invocation) -> None:
    """Command a figure.

    It attacks the opponent that was pointed at. Otherwise it moves, if only the caster's warband holds it.
    """
    piece, goal = moment.target, moment.spot
    foes = opponents(play, piece)
    named = min(foes, key=lambda foe: math.dist(foe.body.position.point, goal.point), default=None)
    pointed_at = named is not None and math.dist(named.body.position.point, goal.point) <= named.radius
    if named and (pointed_at or any(foe.team != moment.user.team for foe in foes)):
        melee.fight(play, piece, named)
    else:
        lead(play, piece, mover_for(play, piece, play.stat(piece, "move")).toward(goal), "move")
