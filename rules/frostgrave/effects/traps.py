"""What each trap does."""

from dataclasses import asdict

from rules.core.effects.moments import Moment
from rules.core.effects.vocabulary import HeldEffect
from rules.core.geometry.board import Look, Tag, Terrain
from rules.core.geometry.shapes import circle
from rules.core.geometry.space import at, offset
from rules.core.model.text_keys import text_key
from rules.core.state.effect import Effect, Until
from rules.core.state.pieces import Piece
from rules.core.state.questions import Question
from rules.frostgrave.battle.damage import fall, land, poison
from rules.frostgrave.battle.encounters import release, roll_encounter
from rules.frostgrave.battle.forced_moves import lead, shove, transport
from rules.frostgrave.battle.long_climbs import DEPTH
from rules.frostgrave.battle.movement import free_spot, mover_for
from rules.frostgrave.battle.rolls import D20, stat_roll
from rules.frostgrave.battle.shooting import Bolt, resolve_bolt, strike
from rules.frostgrave.battle.treasure import drop, secure
from rules.frostgrave.events import Appeared, Noted
from rules.frostgrave.figures import PACK, SCROLL, WILD, carried, figures
from rules.frostgrave.magic.lasting import marked_spot
from rules.frostgrave.magic.moving import scatter_to
from rules.frostgrave.moments import VOCABULARY, Engaged, Invocation, Situation
from rules.frostgrave.state import Play
from rules.frostgrave.topics import LEADING

_COMPASS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")


def _avoids(play: Play, held: HeldEffect, piece: Piece, stat: str, needed: int) -> bool:
    return not stat_roll(play, piece, stat, needed, held.entry.name, extra=play.tally("disarming", piece))


@VOCABULARY.reaction
def snare(play: Play, held: HeldEffect, moment: Invocation, stat: str, needed: int, until: str = "") -> None:
    """Put the trap's own effect on a victim who fails its roll."""
    _snare(play, held, moment.target, stat, needed, until)


def _snare(play: Play, held: HeldEffect, piece: Piece, stat: str, needed: int, until: str) -> None:
    if not piece.effect(held.entry.id) and not _avoids(play, held, piece, stat, needed):
        lasts = Until(moment=until, piece=piece.id) if until else None
        play.add_effect(Effect(definition=held.entry.id, until=lasts), piece)


@VOCABULARY.reaction
def infect(play: Play, held: HeldEffect, moment: Invocation, needed: int) -> None:
    piece = moment.target
    _snare(play, held, piece, "fight", needed, "")
    if piece.effect(held.entry.id) and piece.owner and (name := play.state.members.get(piece.id)):
        play.state.reports[piece.owner].sick.append(name)


@VOCABULARY.reaction
def spread(play: Play, held: HeldEffect, moment: Engaged, needed: int) -> None:
    if moment.piece:
        _snare(play, held, moment.piece, "will", needed, "activation-end")


@VOCABULARY.reaction
def smoke(play: Play, held: HeldEffect, moment: Invocation, radius: float, needed: int) -> None:
    """Raise a cloud that blocks sight until the end of the turn."""
    if play.admits_terrain(play.content.word("frostgrave.smoke")):
        cloud_id, outline = play.state.next_id("smoke"), circle(moment.spot.point, radius)
        cloud = Terrain(
            id=cloud_id,
            name=play.content.word("frostgrave.smoke"),
            look=Look.FOG,
            outline=outline,
            tags=(Tag.OPAQUE,),
            height=3,
            base=moment.spot.z,
        )
        play.add_terrain(cloud)
        play.add_effect(Effect(definition="smoke", terrain=[cloud_id], until=Until(moment="round-end")), quiet=True)
    _snare(play, held, moment.target, "will", needed, "activation-end")


@VOCABULARY.reaction
def ambush(play: Play, held: HeldEffect, moment: Invocation, level: int) -> None:
    for creature in roll_encounter(play, level):
        release(play, creature, moment.spot)


@VOCABULARY.reaction
def haunt(play: Play, held: HeldEffect, moment: Invocation, creature: str) -> None:
    """Release a creature that bears the trap's effect, which names the one figure that it hunts."""
    if piece := release(play, creature, moment.spot):
        piece.effects.append(Effect(definition=held.entry.id, source=moment.target.id))


@VOCABULARY.reaction
def pilfer(play: Play, held: HeldEffect, moment: Invocation, needed: int) -> None:
    piece = moment.target
    if _avoids(play, held, piece, "fight", needed):
        return
    stock = [key for key, number in piece.counters.items() if key.startswith((PACK, SCROLL)) and number > 0]
    stock = [key for key in stock if key.rpartition(":")[2] in play.content]
    worn = [effect.definition for effect in piece.effects if play.hold(effect, piece).entry.kind == "item"]
    if tokens := carried(play, piece):
        drop(play, piece, tokens[0])
        secure(play, tokens[0], None)
    elif stock or worn:
        taken = play.pick("stolen-item", [*stock, *worn])
        if taken in stock:
            piece.counters[taken] -= 1
        piece.effects = [effect for effect in piece.effects if effect.definition != taken]
        play.emit(Noted(what="robbed", piece=piece.ref, detail=play.content[taken.rpartition(":")[2]].name))


@VOCABULARY.reaction
def pitfall(play: Play, held: HeldEffect, moment: Invocation, needed: int, depth: float) -> None:
    if not _avoids(play, held, moment.target, "move", needed):
        piece = moment.target
        above, foot = piece.body.position, play.board.beneath(piece.body.position)
        if foot.z < above.z:  # A climber comes off its wall.
            piece.position = free_spot(play, piece, foot)
        play.add_effect(Effect(definition=held.entry.id, memory={DEPTH: depth}), piece)
        fall(play, piece, depth + above.z - foot.z)


@VOCABULARY.reaction
def dart(play: Play, held: HeldEffect, moment: Invocation, bonus: int) -> None:
    """Shoot the victim. A hit poisons, whether or not it does damage."""
    piece, tags = moment.target, frozenset(("shot",))
    if wound := strike(play, Bolt(held.entry.name, bonus, tags), piece):
        land(play, Situation(other=piece, tags=tags), piece, wound)
        if not piece.out:
            poison(play, piece)


@VOCABULARY.reaction
def blade(play: Play, held: HeldEffect, moment: Invocation, bonus: int, damage: int) -> None:
    resolve_bolt(play, Bolt(held.entry.name, bonus, frozenset(), damage=damage), moment.target)


@VOCABULARY.reaction
def siren(play: Play, held: HeldEffect, moment: Invocation, distance: float) -> None:
    for creature in [piece for piece in figures(play) if piece.team == WILD and piece is not moment.target]:
        if creature.position and moment.target.position:
            lead(play, creature, mover_for(play, creature, distance).approach(moment.target.body), "drawn")


@VOCABULARY.reaction
def teleport_at_random(play: Play, held: HeldEffect, moment: Invocation, plus: int) -> None:
    transport(play, moment.target, scatter_to(play, moment.target, play.roll("distance", D20) + plus), "teleport")


@VOCABULARY.reaction
def slip_away(play: Play, held: HeldEffect, moment: Invocation, needed: int) -> None:
    piece = moment.target
    if not _avoids(play, held, piece, "will", needed):
        play.add_effect(Effect(definition=held.entry.id, memory={"spot": asdict(moment.spot)}), piece)
        piece.position = None


@VOCABULARY.reaction
def slip_back(play: Play, held: HeldEffect, moment: Moment, needed: int) -> None:
    piece = held.piece
    if piece.position or not stat_roll(play, piece, "will", needed, held.entry.name):
        piece.position = piece.position or free_spot(play, piece, marked_spot(play, held))
        play.end_effect(held, quiet=True)
        play.emit(Appeared(piece=piece.ref, square=play.board.square_name(piece.position.point)))


@VOCABULARY.reaction
def fling(play: Play, held: HeldEffect, moment: Invocation, needed: int, distance: float) -> None:
    piece = moment.target
    if not _avoids(play, held, piece, "will", needed):
        resolve_bolt(play, Bolt(held.entry.name, 0, frozenset()), piece)
        if piece.position:
            shove(play, piece, play.direction("thrown"), distance, "thrown", past_figures=True)


@VOCABULARY.reaction
def mislead(play: Play, held: HeldEffect, moment: Invocation, needed: int, distance: float) -> None:
    """Let an opponent move the victim. The sensible way is out from the middle, or for a carrier, toward it."""
    piece, middle = moment.target, at(play.board.width / 2, play.board.depth / 2)
    if _avoids(play, held, piece, "will", needed):
        return
    choices = {
        "inward": text_key("frostgrave.toward-the-middle"),
        "outward": text_key("frostgrave.away-from-the-middle"),
    } | {way: way for way in _COMPASS}
    sensible = "inward" if carried(play, piece) else "outward"
    question = Question(topic=LEADING.name, choices=choices, sensible=sensible, facts={"about": piece.name})
    rivals = (each.controller for each in figures(play) if each.controller and each.is_enemy_of(piece))
    way, mover = play.ask(next(rivals, None), question), mover_for(play, piece, distance)
    if way in _COMPASS:
        goal = offset(piece.body.position.point, 45 * _COMPASS.index(way), distance)
        path = mover.toward(at(*play.board.clamp(goal, piece.radius)))
    else:
        path = mover.toward(middle) if way == "inward" else mover.away_from(middle.point)
    lead(play, piece, path, "drawn")
