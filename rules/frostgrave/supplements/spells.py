"""The supplement spells that the general reactions cannot express."""

import math
from dataclasses import asdict, replace

from rules.core.effects.moments import Moment
from rules.core.effects.vocabulary import HeldEffect
from rules.core.geometry.board import Look, Tag, Terrain
from rules.core.geometry.shapes import circle
from rules.core.geometry.space import Body, at, bearing, offset
from rules.core.model.tally import Tally
from rules.core.model.text_keys import text_key
from rules.core.state.effect import Control, Effect, Until
from rules.core.state.pieces import Piece
from rules.frostgrave.battle import melee
from rules.frostgrave.battle.contact import CONTACT, can_see, near, opponents, within_reach
from rules.frostgrave.battle.damage import heal, hurt, land, lose_health
from rules.frostgrave.battle.encounters import edge_middle
from rules.frostgrave.battle.forced_moves import away, shove, transport_together
from rules.frostgrave.battle.rolls import D20, chance_roll, stat_roll
from rules.frostgrave.battle.shooting import Bolt, resolve_bolt, stray, strike
from rules.frostgrave.battle.treasure import drop_all
from rules.frostgrave.events import ChanceRolled, Noted
from rules.frostgrave.figures import FIGURES, WILD, figures, full_health, health
from rules.frostgrave.magic.casting import resists
from rules.frostgrave.magic.conditions import castings
from rules.frostgrave.magic.conjuring import conjure, summon
from rules.frostgrave.magic.lasting import lay_on, marked_spot, new_effect, take_control
from rules.frostgrave.magic.line_of_fire import caught, lined_up
from rules.frostgrave.magic.spots import face_of
from rules.frostgrave.moments import VOCABULARY, Blow, Invocation, Situation, Thrown
from rules.frostgrave.state import Play
from rules.frostgrave.supplements.consequences import destroy_weapon

_FIERY_SHOT = frozenset(("shot", "magic", "elemental"))
_D6 = 6


def _briefly(piece: Piece, effect: str) -> Effect:
    return Effect(definition=effect, until=Until(moment="activation-end", piece=piece.id))


@VOCABULARY.reaction
def call_from_edge(play: Play, held: HeldEffect, moment: Invocation, creature: str) -> None:
    home = edge_middle(play, play.state.edges.get(moment.user.controller or "", 0))
    summon(play, held, replace(moment, place=home), creature, loyal=True)
    for called in castings(play, moment.entry, moment.user)[-1:]:
        play.add_effect(_briefly(called.piece, "dazed"), called.piece, quiet=True)


@VOCABULARY.reaction
def call_astray(play: Play, held: HeldEffect, moment: Invocation, creature: str) -> None:
    bearing, distance = play.direction("scatter"), play.roll("scatter", D20)
    play.emit(ChanceRolled(name=text_key("frostgrave.scatter"), face=distance))
    point = offset(moment.spot.point, bearing, distance)
    if play.board.clamp(point) == point:
        called = conjure(play, creature, at(*point), maker=moment.user)
        if called and play.state.phase == "creature":
            play.state.activated.append(called.id)


@VOCABULARY.reaction
def shape_servant(play: Play, held: HeldEffect, moment: Invocation, creature: str) -> None:
    if servant := conjure(play, creature, moment.spot, maker=moment.user):
        take_control(play, moment, servant, moment.entry)


@VOCABULARY.reaction
def inhabit(play: Play, held: HeldEffect, moment: Invocation, needed: int) -> None:
    moment = replace(moment, result=needed)
    if not resists(play, moment, moment.target):
        made = new_effect(play, moment)
        made.control = Control(seat=None, side=WILD)
        drop_all(play, moment.target)
        lay_on(play, made, moment.target)


@VOCABULARY.reaction
def hurl_comet(
    play: Play, held: HeldEffect, moment: Invocation, bonus: int, splash: int, damage: int, thrown: float
) -> None:
    target = stray(play, moment.target)
    for piece in [target, *(each for each in near(play, target.body, CONTACT) if each is not target)]:
        before, direct = health(piece), piece is target
        tags = _FIERY_SHOT if direct else _FIERY_SHOT - {"shot"}
        resolve_bolt(
            play, Bolt(held.entry.name, bonus if direct else splash, tags, moment.user, damage), piece, moment.user.body
        )
        if piece.position and health(piece) < before:
            shove(play, piece, play.direction("thrown"), thrown, "thrown", past_figures=True)


@VOCABULARY.reaction
def mark_spot(play: Play, held: HeldEffect, moment: Invocation) -> None:
    made = new_effect(play, moment)
    made.memory["spot"] = asdict(moment.spot)
    play.emit(Noted(what="spot-marked", piece=moment.user.ref, detail=play.board.square_name(moment.spot.point)))
    play.add_effect(made, moment.user, quiet=True)


@VOCABULARY.reaction
def meteor_lands(play: Play, held: HeldEffect, moment: Moment, bonus: int, radius: float, thrown: float) -> None:
    centre = Body(marked_spot(play, held), 0, 1)
    play.end_effect(held, quiet=True)
    for piece in caught(play, centre, radius):
        resolve_bolt(play, Bolt(held.entry.name, bonus, frozenset(("shot",)), held.piece), piece, centre)
        if piece.position:
            shove(play, piece, play.direction("thrown"), thrown, "thrown", past_figures=True)


@VOCABULARY.reaction
def beam(play: Play, held: HeldEffect, moment: Invocation, bonus: int) -> None:
    user, start = moment.user, moment.user.body
    for piece in lined_up(play, moment):
        if user.position and piece.position:
            resolve_bolt(play, Bolt(held.entry.name, bonus, _FIERY_SHOT, user), piece, start)


@VOCABULARY.reaction
def bring_down(play: Play, held: HeldEffect, moment: Invocation, bonus: int, radius: float) -> None:
    spot = face_of(play.board.piece(moment.choice), moment.user) if moment.choice else moment.spot
    for piece in near(play, Body(spot), radius):
        resolve_bolt(play, Bolt(held.entry.name, bonus, frozenset(), moment.user), piece)


@VOCABULARY.reaction
def sound_wave(play: Play, held: HeldEffect, moment: Invocation, bonus: int) -> None:
    user, piece, tags = moment.user, stray(play, moment.target), frozenset(("shot",))
    piercing = play.add_effect(Effect(definition="sonic-edge"), user, quiet=True)
    wound = strike(play, Bolt(held.entry.name, bonus, tags, user), piece, user.body)
    play.end_effect(piercing, quiet=True)
    if wound:
        before = health(piece)
        land(play, Situation(piece=user, other=piece, tags=tags), piece, wound)
        if piece.position and health(piece) < before:
            shove(play, piece, away(user, piece), before - health(piece), "thrown", past_figures=True)


@VOCABULARY.reaction
def warp(play: Play, held: HeldEffect, moment: Invocation, radius: float, distance: float) -> None:
    centre, journeys = moment.spot.point, []
    for piece in near(play, Body(moment.spot), radius):
        if (here := piece.position) and not resists(play, moment, piece):
            step = distance if moment.choice == "explode" else -min(distance, math.dist(here.point, centre))
            end = play.board.clamp(offset(here.point, bearing(centre, here.point), step), piece.radius)
            journeys.append((piece, at(*end, here.z)))
    transport_together(play, journeys, "thrown")


@VOCABULARY.reaction
def quake(play: Play, held: HeldEffect, moment: Invocation, radius: float, needed: int, if_large: int) -> None:
    for piece in near(play, moment.user.body, radius):
        target_number = if_large if play.has(piece, "large") else needed
        if piece is not moment.user and stat_roll(play, piece, "move", target_number, held.entry.name):
            lay_on(play, Effect(definition="prone"), piece)


@VOCABULARY.reaction
def raise_column(play: Play, held: HeldEffect, moment: Invocation, radius: float, height: float, burning: bool) -> None:
    """Raise a column of fire or smoke that blocks sight. The entry's own clauses reach whoever is touching it."""
    if not play.admits_terrain(held.entry.name):
        return
    made, point = new_effect(play, moment), moment.spot.point
    made.terrain, made.area = [play.state.next_id("column")], circle(point, radius + CONTACT)
    look = Look.ARCANE if burning else Look.FOG
    outline, name = circle(point, radius), held.entry.name
    play.add_terrain(
        Terrain(
            id=made.terrain[0],
            name=name,
            look=look,
            outline=outline,
            tags=(Tag.OPAQUE,),
            height=height,
            base=moment.spot.z,
        )
    )
    play.add_effect(made, quiet=True)


@VOCABULARY.reaction
def burn_out(play: Play, held: HeldEffect, moment: Moment, up_to: int) -> None:
    if play.roll(held.entry.id, _D6) <= up_to:
        play.end_effect(held)


@VOCABULARY.reaction
def dazzle(play: Play, held: HeldEffect, moment: Invocation, distance: float) -> None:
    user, foes = moment.user, opponents(play, moment.user)
    dazzled = [foe for foe in foes if not resists(play, moment, foe)]
    for foe in dazzled:
        lay_on(play, _briefly(foe, "dazed"), foe)
    if foes and len(dazzled) == len(foes):
        shove(play, user, away(foes[0], user), distance, "step")


@VOCABULARY.reaction
def fight_at_once(play: Play, held: HeldEffect, moment: Invocation) -> None:
    user = moment.user
    if moment.other in within_reach(play, user):
        boost = play.add_effect(Effect(definition=moment.entry), user, quiet=True)
        melee.fight(play, user, moment.target)
        play.end_effect(boost, quiet=True)


@VOCABULARY.reaction
def wager_blood(play: Play, held: HeldEffect, moment: Invocation) -> None:
    user = moment.user
    if (moment.face or chance_roll(play, held.entry)) % 2:
        lose_health(play, user, math.ceil(health(user) / 2), held.entry.name)
    else:
        heal(play, user, full_health(play, user))


@VOCABULARY.reaction
def tempt_fate(play: Play, held: HeldEffect, moment: Moment, fewer: int, more: int) -> None:
    face, piece = chance_roll(play, held.entry), held.piece
    if not fewer < face < more:
        play.add_effect(_briefly(piece, "hindered" if face <= fewer else "quickened"), piece)
    if face in (1, D20):
        play.end_effect(held)


@VOCABULARY.reaction
def roll_twice(play: Play, held: HeldEffect, moment: Thrown, better: bool, twist: str) -> None:
    """Roll a second die for a spell, and keep the better or the worse.

    Should both dice defy the spell, its bearer gains the effect `twist`.
    """
    faces = moment.face, chance_roll(play, held.entry)
    moment.face = max(faces) if better else min(faces)
    play.end_effect(held, quiet=True)
    if moment.face == (1 if better else D20):
        lay_on(play, Effect(definition=twist), held.piece)


@VOCABULARY.reaction
def struggle(play: Play, held: HeldEffect, moment: Moment, needed: int, if_large: int) -> None:
    piece, large = held.piece, play.has(held.piece, "large")
    if not stat_roll(
        play,
        piece,
        "fight",
        needed,
        held.entry.name,
        extra=Tally().plus(text_key("frostgrave.large"), if_large * large),
    ):
        play.end_effect(held)
    elif not large:
        hurt(play, piece, 1, ("magic",), cause=held.entry.name)


@VOCABULARY.reaction
def mend_by_roll(play: Play, held: HeldEffect, moment: Invocation, divisor: int) -> None:
    heal(play, moment.target, math.ceil(moment.result / divisor))


@VOCABULARY.reaction
def purge_undead(play: Play, held: HeldEffect, moment: Invocation, damage: int) -> None:
    user = moment.user
    seen = [piece for piece in figures(play) if play.has(piece, "undead") and can_see(play, user, piece)]
    burnt = [piece for piece in seen if not resists(play, moment, piece)]
    for piece in burnt:
        hurt(play, piece, damage, ("magic",), by=user, cause=held.entry.name)
    if burnt:
        hurt(play, user, len(burnt), ("magic",), cause=held.entry.name)


@VOCABULARY.reaction
def shatter(play: Play, held: HeldEffect, moment: Blow) -> None:
    play.end_effect(held, quiet=True)
    destroy_weapon(play, held.piece, moment.slot or "")


@VOCABULARY.reaction
def take_form(play: Play, held: HeldEffect, moment: Invocation) -> None:
    made = new_effect(play, moment)
    made.memory["choice"] = moment.choice
    lay_on(play, made, moment.user)


@VOCABULARY.reaction
def scorch(play: Play, held: HeldEffect, moment: Moment, bonus: int) -> None:
    if moment.piece and moment.piece.kind in FIGURES:
        resolve_bolt(play, Bolt(held.entry.name, bonus, frozenset(("magic", "elemental"))), moment.piece)
