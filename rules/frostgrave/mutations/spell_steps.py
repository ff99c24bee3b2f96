"""Steps that work spells and bring creatures on to the board."""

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
from rules.frostgrave.mutations.steps import StepSubject, step
from rules.frostgrave.profiles import SpellProfile
from rules.frostgrave.state import Play

_PORTAL_DICE = 3


@step
def cast(play: Play, subject: StepSubject, spell: str, roll: int = LEAST_TO_RESIST, natural: bool = False) -> None:
    """Have the bearer cast a spell, at whatever its power was aimed at."""
    if subject.bearer.position:
        invocation = _as_spell(subject, spell, roll)
        play.invoke(spell, Attempted(**vars(invocation)))
        _work(play, invocation, natural=natural)


@step
def attempt(play: Play, subject: StepSubject, spell: str, number: int, empowering: int | None = None) -> None:
    invocation = _as_spell(subject, spell, 0)
    if roll_to_cast(play, invocation, number, casting_bonus(play, invocation), empowering) and subject.bearer.position:
        _work(play, invocation)


@step
def bespell(play: Play, subject: StepSubject, spell: str, roll: int = LEAST_TO_RESIST, natural: bool = False) -> None:
    """Put the subject under a spell, if it is a fit target."""
    piece, only = subject.piece, play.content.profile(spell, SpellProfile).only
    unfit = piece is not subject.bearer and failed_test(play, play.content[spell], only, subject.bearer, piece)
    if piece.position and not unfit:
        _work(play, Invoked(piece=subject.bearer, other=piece, entry=spell, result=roll), natural=natural)


def _as_spell(subject: StepSubject, spell: str, roll: int) -> Invoked:
    aimed = subject.moment if isinstance(subject.moment, Invoked) else Invoked(piece=subject.bearer, entry=spell)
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
def enthral(play: Play, subject: StepSubject, roll: int) -> None:
    if subject.piece.position:
        invocation = Invocation(piece=subject.bearer, entry="mind-control", result=roll)
        take_control(play, invocation, subject.piece, invocation.entry)


@step
def reveal(play: Play, subject: StepSubject) -> None:
    if report := play.state.reports.get(subject.bearer.owner or ""):
        report.secrets_revealed += 1


@step
def transform(play: Play, subject: StepSubject, creature: str) -> None:
    """Put a creature in the subject's place.

    The figure leaves the board unhurt, and so is its old self after the game.
    """
    if subject.piece.position:
        remove(play, subject.piece, VANISHED)
        conjure(play, creature, subject.origin.position, maker=subject.piece)


@step
def spawn(play: Play, subject: StepSubject, creature: str, where: str = "here") -> None:
    spot = subject.origin.position
    if where == "edge":
        spot = _on_the_edge(play)
    elif where == "nearby":
        far = sum(play.roll_many("distance", _PORTAL_DICE))
        spot = at(*play.board.clamp(offset(spot.point, play.direction("scatter"), far), 0.5))
    conjure(play, creature, spot, maker=subject.bearer)


@step
def call_encounter(play: Play, subject: StepSubject) -> None:
    creatures, spot = roll_creatures(play), _on_the_edge(play)
    for creature in creatures:
        release(play, creature, spot)


def _on_the_edge(play: Play) -> Position:
    board, edge = play.board, play.pick("table-edge", EDGES)
    anywhere = play.roll("along-the-edge", int(board.width)), play.roll("along-the-edge", int(board.depth))
    return at(*board.clamp(offset(anywhere, edge, board.width + board.depth), 0.5))


@step
def recruit(play: Play, subject: StepSubject, creature: str, parting: str = "stay", replacing: bool = False) -> None:
    """Give the bearer a creature, one at a time.

    When its master leaves the board it will `stay`, `stray` off wild, or `vanish`.
    """
    master = subject.bearer
    bond = subject.held.entry.id + ACTIVE, master.id
    earlier = [held for held in live_effects(play) if (held.effect.definition, held.effect.source) == bond]
    if not master.position or (earlier and not replacing):
        return
    for held in earlier:
        vanish(play, held, subject.moment)
    spot = subject.focus.position if subject.focus != subject.origin else beside(play, master)
    react = [{"on": "downed", "do": "part-company", "whose": "others", "args": {"parting": parting}}]
    if piece := conjure(play, creature, spot, maker=master, loyal=True):
        play.add_effect(passing_effect(play.content, subject.held, react=react), piece, quiet=True)


@VOCABULARY.reaction
def part_company(play: Play, held: HeldEffect, moment: Moment, parting: str) -> None:
    if moment.piece is None or moment.piece.id != held.effect.source:
        return
    if parting == "vanish":
        vanish(play, held, moment)
    elif parting == "stray":
        play.report(held)
        held.effect.control = Control(seat=None, side=WILD)
