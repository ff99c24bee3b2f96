"""Steps that work spells and bring creatures on to the table."""

from dataclasses import replace

from rules.core.effects.moments import Moment
from rules.core.effects.vocabulary import HeldEffect
from rules.core.geometry.space import Position, at, offset
from rules.core.state.effect import Control
from rules.frostgrave.battle.damage import remove
from rules.frostgrave.battle.encounters import EDGES, release, roll_creatures
from rules.frostgrave.figures import WILD
from rules.frostgrave.magic.casting import LEAST_TO_RESIST, casting_bonus, roll_to_cast
from rules.frostgrave.magic.conditions import failed_test, live_effects
from rules.frostgrave.magic.conjuring import VANISHED, beside, conjure, vanish
from rules.frostgrave.magic.lasting import take_control
from rules.frostgrave.moments import VOCABULARY, Attempted, Invocation, Invoked
from rules.frostgrave.mutations.conditions import ACTIVE
from rules.frostgrave.mutations.lasting_steps import passing_effect
from rules.frostgrave.mutations.steps import Touch, step
from rules.frostgrave.profiles import SpellProfile
from rules.frostgrave.state import Play

_PORTAL_DICE = 3


@step
def cast(play: Play, touch: Touch, spell: str, roll: int = LEAST_TO_RESIST, natural: bool = False) -> None:
    """Have the bearer cast a spell, at whatever its power was aimed at."""
    if touch.bearer.position:
        invocation = _as_spell(touch, spell, roll)
        play.invoke(spell, Attempted(**vars(invocation)))
        _work(play, invocation, natural=natural)


@step
def attempt(play: Play, touch: Touch, spell: str, number: int, empowering: int | None = None) -> None:
    invocation = _as_spell(touch, spell, 0)
    if roll_to_cast(play, invocation, number, casting_bonus(play, invocation), empowering) and touch.bearer.position:
        _work(play, invocation)


@step
def bespell(play: Play, touch: Touch, spell: str, roll: int = LEAST_TO_RESIST, natural: bool = False) -> None:
    """Put the subject under a spell, if it is a fit target."""
    piece, only = touch.piece, play.content.profile(spell, SpellProfile).only
    unfit = piece is not touch.bearer and failed_test(play, play.content[spell], only, touch.bearer, piece)
    if piece.position and not unfit:
        _work(play, Invoked(piece=touch.bearer, other=piece, entry=spell, result=roll), natural=natural)


def _as_spell(touch: Touch, spell: str, roll: int) -> Invoked:
    aimed = touch.moment if isinstance(touch.moment, Invoked) else Invoked(piece=touch.bearer, entry=spell)
    return replace(aimed, entry=spell, result=roll)


def _work(play: Play, invocation: Invoked, *, natural: bool = False) -> None:
    """Work a spell's effects. What is `natural` has no key, so nothing that cancels spells can find it."""
    target = invocation.other
    if target and (target.out or play.has(Invocation(piece=target, entry=invocation.entry), "spell-proof")):
        return
    play.invoke(invocation.entry, invocation)
    if natural and (effect := invocation.target.effect(invocation.entry)):
        effect.memory.pop("key", None)


@step
def enthral(play: Play, touch: Touch, roll: int) -> None:
    if touch.piece.position:
        invocation = Invocation(piece=touch.bearer, entry="mind-control", result=roll)
        take_control(play, invocation, touch.piece, invocation.entry)


@step
def reveal(play: Play, touch: Touch) -> None:
    if report := play.state.reports.get(touch.bearer.owner or ""):
        report.secrets_revealed += 1


@step
def transform(play: Play, touch: Touch, creature: str) -> None:
    """Put a creature in the subject's place.

    The figure leaves the board unhurt, and so is its old self after the game.
    """
    if touch.piece.position:
        remove(play, touch.piece, VANISHED)
        conjure(play, creature, touch.origin.position, maker=touch.piece)


@step
def spawn(play: Play, touch: Touch, creature: str, where: str = "here") -> None:
    spot = touch.origin.position
    if where == "edge":
        spot = _on_the_edge(play)
    elif where == "nearby":
        far = sum(play.roll_many("distance", _PORTAL_DICE))
        spot = at(*play.board.clamp(offset(spot.point, play.direction("scatter"), far), 0.5))
    conjure(play, creature, spot, maker=touch.bearer)


@step
def call_encounter(play: Play, touch: Touch) -> None:
    creatures, spot = roll_creatures(play), _on_the_edge(play)
    for creature in creatures:
        release(play, creature, spot)


def _on_the_edge(play: Play) -> Position:
    board, edge = play.board, play.pick("table-edge", EDGES)
    anywhere = play.roll("along-the-edge", int(board.width)), play.roll("along-the-edge", int(board.depth))
    return at(*board.clamp(offset(anywhere, edge, board.width + board.depth), 0.5))


@step
def recruit(play: Play, touch: Touch, creature: str, parting: str = "stay", replacing: bool = False) -> None:
    """Give the bearer a creature, one at a time.

    When its master leaves the table it will `stay`, `stray` off wild, or `vanish`.
    """
    master = touch.bearer
    bond = touch.held.entry.id + ACTIVE, master.id
    earlier = [held for held in live_effects(play) if (held.effect.definition, held.effect.source) == bond]
    if not master.position or (earlier and not replacing):
        return
    for held in earlier:
        vanish(play, held, touch.moment)
    spot = touch.focus.position if touch.focus != touch.origin else beside(play, master)
    react = [{"on": "downed", "do": "part-company", "whose": "others", "args": {"parting": parting}}]
    if piece := conjure(play, creature, spot, maker=master, loyal=True):
        play.add_effect(passing_effect(play.content, touch.held, react=react), piece, quiet=True)


@VOCABULARY.reaction
def part_company(play: Play, held: HeldEffect, moment: Moment, parting: str) -> None:
    if moment.piece is None or moment.piece.id != held.effect.source:
        return
    if parting == "vanish":
        vanish(play, held, moment)
    elif parting == "stray":
        play.report(held)
        held.effect.control = Control(seat=None, side=WILD)
