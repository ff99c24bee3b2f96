"""Effects that last: putting them on, throwing them off, and cancelling them."""

from pydantic import TypeAdapter

from rules.core.effects.moments import AfterMove, Moment
from rules.core.effects.vocabulary import HeldEffect
from rules.core.geometry.space import Position, at
from rules.core.model.tally import Tally
from rules.core.model.text_keys import text_key
from rules.core.state.effect import Control, Effect, Until
from rules.core.state.pieces import Piece
from rules.frostgrave.battle import activation
from rules.frostgrave.battle.damage import hurt
from rules.frostgrave.battle.rolls import chance_roll, stat_roll
from rules.frostgrave.battle.scenario import scenario
from rules.frostgrave.figures import CREATURE, figures, is_caster
from rules.frostgrave.magic.aim_parameters import AMMUNITION, spells_in_play
from rules.frostgrave.magic.casting import resists, spell_tags
from rules.frostgrave.magic.conditions import castings
from rules.frostgrave.moments import VOCABULARY, Invocation, Targeting
from rules.frostgrave.state import Play

_FADES_IN_SOLO = 10

_POSITION = TypeAdapter(Position)


def new_effect(play: Play, invocation: Invocation, definition: str = "") -> Effect:
    """A new effect for a spell or item.

    A spell's remembers its Casting Roll, and has a key by which it is cancelled.
    """
    effect = Effect(definition=definition or invocation.entry, source=invocation.user.id)
    if play.content[effect.definition].kind == "spell":
        effect.memory = {"key": play.state.next_id("casting"), "roll": invocation.to_resist, "turn": play.state.round}
    return effect


def marked_spot(play: Play, held: HeldEffect) -> Position:
    """The place that an effect remembers. One that the GM put on has none, and takes its bearer's."""
    if "spot" in held.effect.memory:
        return _POSITION.validate_python(held.effect.memory["spot"])
    return held.piece.position or at(play.board.width / 2, play.board.depth / 2)


def lay_on(play: Play, effect: Effect, bearer: Piece) -> None:
    """Put an effect on a figure, in place of any copy that is already there."""
    for held in play.effects_on(bearer):
        if (held.effect.definition, held.effect.slot) == (effect.definition, effect.slot):
            play.end_effect(held, quiet=True)
    play.add_effect(effect, bearer)


def keep_only(play: Play, invocation: Invocation, most: int) -> None:
    """End the user's oldest castings of this spell, to leave room for one more."""
    own = castings(play, invocation.entry, invocation.user)
    for held in own[: max(0, len(own) - most + 1)]:
        play.end_effect(held)


@VOCABULARY.reaction
def bestow(
    play: Play,
    held: HeldEffect,
    moment: Invocation,
    effect: str = "",
    until: str = "",
    count: int = 1,
    sole: bool = False,
) -> None:
    """Give the target, or else the user, this entry or another `effect`. With `sole`, its earlier casting ends."""
    if sole:
        keep_only(play, moment, 1)
    made = new_effect(play, moment, effect)
    if until:
        made.until = Until(moment=until, piece=None if until.startswith("round-") else moment.target.id, count=count)
    if not moment.target.out:
        lay_on(play, made, moment.target)


@VOCABULARY.reaction
def afflict(play: Play, held: HeldEffect, moment: Invocation, large_bonus: int = 0, stunning: bool = False) -> None:
    """As `bestow`, unless the target passes a Will Roll."""
    extra = Tally().plus(text_key("frostgrave.large"), large_bonus * play.has(moment.target, "large"))
    if not resists(play, moment, moment.target, extra):
        bestow(play, held, moment)
        if stunning:
            bestow(play, held, moment, "stunned", "activation-end")


@VOCABULARY.reaction
def treat_weapon(play: Play, held: HeldEffect, moment: Invocation, ammunition: str = "") -> None:
    """Put the entry on one weapon; or if a single arrow was chosen, put the effect `ammunition` on its owner."""
    single = moment.choice == AMMUNITION
    made = new_effect(play, moment, ammunition if single else "")
    made.slot = None if single else moment.choice
    lay_on(play, made, moment.target)


@VOCABULARY.reaction
def pervade(play: Play, held: HeldEffect, moment: Invocation, most: int = 1, sole: bool = False) -> None:
    """Put the entry on the whole board, `most` times over, naming the spell that was chosen if there is one."""
    if sole:
        keep_only(play, moment, 1)
    if sole or len(castings(play, moment.entry)) < most:
        made = new_effect(play, moment)
        made.memory |= {"spell": moment.choice} if moment.choice else {}
        play.add_effect(made)


@VOCABULARY.reaction
def dominate(play: Play, held: HeldEffect, moment: Invocation) -> None:
    if not resists(play, moment, moment.target):
        keep_only(play, moment, int(play.value("thralls", moment, 1)))
        take_control(play, moment, moment.target, moment.entry)


def take_control(play: Play, invocation: Invocation, piece: Piece, spell: str) -> None:
    made = new_effect(play, invocation, spell)
    made.control = Control(seat=invocation.user.controller, side=invocation.user.team or "")
    lay_on(play, made, piece)


@VOCABULARY.reaction
def shake_off(play: Play, held: HeldEffect, moment: Moment) -> None:
    """End the effect if its bearer passes a Will Roll against the Casting Roll."""
    needed = held.effect.memory.get("roll")
    if held.piece.position is None or not isinstance(needed, int):
        return
    if not stat_roll(play, held.piece, "will", needed, held.entry.name, tags=spell_tags(held.entry)):
        play.end_effect(held)


@VOCABULARY.reaction
def fade(play: Play, held: HeldEffect, moment: Moment, up_to: int, brief: bool = False, grace: bool = False) -> None:
    """End the effect on a d20 of `up_to` or less; if `brief`, of 10 or less in solo play.

    `grace` spares its first turn.
    """
    if brief and scenario(play).solo:
        up_to = _FADES_IN_SOLO
    elif grace and held.effect.memory.get("turn") == play.state.round:
        return
    if up_to and chance_roll(play, held.entry) <= up_to:
        play.end_effect(held)


@VOCABULARY.reaction
def wear_off(play: Play, held: HeldEffect, moment: Moment, at_least: int) -> None:
    if chance_roll(play, held.entry) >= at_least:
        play.end_effect(held)


@VOCABULARY.reaction
def end_on_moving(play: Play, held: HeldEffect, moment: AfterMove, how: list[str]) -> None:
    if moment.how in how:
        play.end_effect(held)


@VOCABULARY.reaction
def end_others(play: Play, held: HeldEffect, moment: Moment, effects: list[str]) -> None:
    """End these effects on the target, or on the bearer."""
    piece = moment.target if isinstance(moment, Invocation) else held.piece
    for each in play.effects_on(piece):
        if each.entry.id in effects:
            play.end_effect(each)


@VOCABULARY.reaction
def dispel(play: Play, held: HeldEffect, moment: Invocation) -> None:
    cancel(play, moment.choice)


def cancel(play: Play, key: str | None) -> None:
    for held in list(play.effects()):
        if held.effect.memory.get("key") == key:
            play.end_effect(held)


@VOCABULARY.reaction
def nullify(play: Play, held: HeldEffect, moment: Invocation, needed: int) -> None:
    """End every spell. Every spellcaster must pass a Will Roll or take 1 damage."""
    for key in spells_in_play(play, moment.user):
        cancel(play, key)
    for caster in filter(is_caster, figures(play)):
        if stat_roll(play, caster, "will", needed, held.entry.name):
            hurt(play, caster, 1, ("magic",), cause=held.entry.name)


@VOCABULARY.reaction
def beguile(play: Play, held: HeldEffect, moment: Targeting) -> None:
    """Make a member of a rival warband pass a Will Roll to single out the bearer. It rolls once a turn."""
    piece, needed, turn = moment.piece, held.effect.memory.get("roll"), play.state.round
    if piece is None or piece.kind == CREATURE or not isinstance(needed, int):
        return
    if held.effect.memory.get(piece.id) not in ([turn, True], [turn, False]):
        passed = not stat_roll(play, piece, "will", needed, held.entry.name, tags=("spell",))
        held.effect.memory[piece.id] = [turn, passed]
    moment.allowed &= held.effect.memory[piece.id] == [turn, True]


@VOCABULARY.reaction
def hasten(play: Play, held: HeldEffect, moment: Invocation) -> None:
    moment.target.set_status(activation.HASTENED)


@VOCABULARY.reaction
def finish_turn(play: Play, held: HeldEffect, moment: Invocation) -> None:
    activation.forfeit(play, moment.user)


@VOCABULARY.reaction
def spend_stored_action(play: Play, held: HeldEffect, moment: Moment) -> None:
    """End a stored action once an activation does more than it could have without it."""
    so_far, usual = activation.progress(play, held.piece), activation.actions_allowed(play, held.piece, less=1)
    if so_far.taken > usual or so_far.deeds > max(1, usual - 1):
        play.end_effect(held)


@VOCABULARY.reaction
def strain(play: Play, held: HeldEffect, moment: Invocation, effect: str, damage: int = 0) -> None:
    """Add one more copy of `effect` for each casting in an unbroken run of turns, and hurt if there is one already."""
    earlier = [each for each in moment.user.effects if each.definition == effect]
    made = Effect(definition=effect)
    for each in (*earlier, made):
        each.until = Until(moment="round-end", count=2)
    play.add_effect(made, moment.user, quiet=True)
    if earlier and damage:
        hurt(play, moment.user, damage, ("magic",), cause=held.entry.name)
