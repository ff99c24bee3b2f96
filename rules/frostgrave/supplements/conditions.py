"""The conditions that the supplements add."""

from rules.core.effects.moments import Moment
from rules.core.effects.vocabulary import HeldEffect
from rules.core.geometry.space import gap, within
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.contact import can_see, near, opponents
from rules.frostgrave.battle.damage import SUMMONED
from rules.frostgrave.figures import WILD, figures, health
from rules.frostgrave.magic.conditions import castings
from rules.frostgrave.moments import VOCABULARY, Blow, Clashed, Fired, Harm, Invocation
from rules.frostgrave.mutations.conditions import critical_hit
from rules.frostgrave.state import View

SWITCHED_ON = "on"
_ARMOUR = ("light-armour", "heavy-armour")
_AT_THE_EDGE = 0.25


def _counts_as(view: View, piece: Piece | None, sorts: tuple[str, ...]) -> bool:
    """Whether a figure's profile has one of these ids, or says that it `counts_as` one."""
    if piece is None or piece.profile is None or piece.profile not in view.content:
        return False
    others = view.content[piece.profile].profile.get("counts_as")
    return any(sort in sorts for sort in (piece.profile, *(others if isinstance(others, list) else ())))


@VOCABULARY.condition
def switched_on(view: View, held: HeldEffect, moment: Moment) -> bool:
    return bool(held.effect.memory.get(SWITCHED_ON))


@VOCABULARY.condition
def natural(view: View, held: HeldEffect, moment: Moment, least: str, most: str = "") -> bool:
    """Whether the die showed this number, or one in this range."""
    return isinstance(moment, Clashed | Fired | Invocation) and int(least) <= moment.face <= int(most or least)


@VOCABULARY.condition
def drew_blood(view: View, held: HeldEffect, moment: Moment) -> bool:
    return isinstance(moment, Blow) and moment.dealt > 0


@VOCABULARY.condition
def landed(view: View, held: HeldEffect, moment: Moment) -> bool:
    """Whether the attack hit, whether or not it hurt."""
    return isinstance(moment, Blow) and "missed" not in moment.tags


@VOCABULARY.condition
def felled(view: View, held: HeldEffect, moment: Moment) -> bool:
    return isinstance(moment, Blow) and moment.dealt > 0 and moment.other is not None and not health(moment.other)


@VOCABULARY.condition
def critical(view: View, held: HeldEffect, moment: Moment) -> bool:
    return critical_hit(view, held, moment)


@VOCABULARY.condition
def lethal(view: View, held: HeldEffect, moment: Moment) -> bool:
    return isinstance(moment, Harm) and moment.damage.total >= health(held.piece)


@VOCABULARY.condition
def succeeded(view: View, held: HeldEffect, moment: Moment) -> bool:
    return isinstance(moment, Invocation) and not moment.failed


@VOCABULARY.condition
def named(view: View, held: HeldEffect, moment: Moment, *words: str) -> bool:
    return _counts_as(view, moment.piece, words)


@VOCABULARY.condition
def other_named(view: View, held: HeldEffect, moment: Moment, *words: str) -> bool:
    return _counts_as(view, moment.other, words)


@VOCABULARY.condition
def bearer_named(view: View, held: HeldEffect, moment: Moment, *words: str) -> bool:
    return _counts_as(view, held.bearer, words)


@VOCABULARY.condition
def vampire_in_play(view: View, held: HeldEffect, moment: Moment) -> bool:
    return any(_counts_as(view, piece, ("vampire",)) for piece in figures(view))


@VOCABULARY.condition
def of_its_kind(view: View, held: HeldEffect, moment: Moment) -> bool:
    return moment.piece is not None and moment.piece.profile == held.piece.profile


@VOCABULARY.condition
def other_bears(view: View, held: HeldEffect, moment: Moment, *entries: str) -> bool:
    return moment.other is not None and any(map(moment.other.effect, entries))


@VOCABULARY.condition
def bearer_bears(view: View, held: HeldEffect, moment: Moment, *entries: str) -> bool:
    return any(map(held.piece.effect, entries))


@VOCABULARY.condition
def uncontrolled(view: View, held: HeldEffect, moment: Moment) -> bool:
    return moment.piece is not None and moment.piece.team == WILD


@VOCABULARY.condition
def other_uncontrolled(view: View, held: HeldEffect, moment: Moment) -> bool:
    return moment.other is not None and moment.other.team == WILD


@VOCABULARY.condition
def stat_at_most(view: View, held: HeldEffect, moment: Moment, stat: str, most: str) -> bool:
    return moment.piece is not None and view.stat(moment.piece, stat) <= int(most)


@VOCABULARY.condition
def health_under(view: View, held: HeldEffect, moment: Moment, limit: str) -> bool:
    return moment.piece is not None and health(moment.piece) < int(limit)


@VOCABULARY.condition
def in_sight(view: View, held: HeldEffect, moment: Moment) -> bool:
    """Whether the bearer can see the figure."""
    piece, bearer = moment.piece, held.piece
    return bool(piece and piece.position and bearer.position and can_see(view, bearer, piece))


@VOCABULARY.condition
def enemy_within(view: View, held: HeldEffect, moment: Moment, distance: str) -> bool:
    return any(held.piece.is_enemy_of(piece) for piece in _around(view, held.piece, distance))


@VOCABULARY.condition
def friend_within(view: View, held: HeldEffect, moment: Moment, distance: str) -> bool:
    return any(held.piece.is_ally_of(piece) for piece in _around(view, held.piece, distance))


def _around(view: View, piece: Piece, distance: str) -> list[Piece]:
    return (
        [other for other in near(view, piece.body, float(distance)) if other.id != piece.id] if piece.position else []
    )


@VOCABULARY.condition
def watched_by_source(view: View, held: HeldEffect, moment: Moment, distance: str) -> bool:
    """Whether whoever made the effect can see its bearer, from no further than this."""
    source, bearer = view.state.pieces.get(held.effect.source or ""), held.piece
    if not (source and source.position and bearer.position):
        return False
    return within(gap(source.body, bearer.body), float(distance)) and can_see(view, source, bearer)


@VOCABULARY.condition
def cast_this_turn(view: View, held: HeldEffect, moment: Moment) -> bool:
    return held.effect.memory.get("turn") == view.state.round


@VOCABULARY.condition
def at_edge(view: View, held: HeldEffect, moment: Moment) -> bool:
    piece, board = moment.piece, view.board
    if piece is None or piece.position is None:
        return False
    x, y = piece.position.point
    return min(x, y, board.width - x, board.depth - y) <= piece.radius + _AT_THE_EDGE


@VOCABULARY.condition
def chose(view: View, held: HeldEffect, moment: Moment, choice: str) -> bool:
    return held.effect.memory.get("choice") == choice


@VOCABULARY.condition
def in_force(view: View, held: HeldEffect, moment: Moment, count: str = "1") -> bool:
    """Whether this many castings of the entry are in play, whoever made them."""
    return len(castings(view, held.entry.id)) >= int(count)


def _wears_magic(view: View, piece: Piece | None) -> bool:
    worn = [held.entry for held in view.effects_on(piece)] if piece else []
    return any(entry.id == "enchant-armour" or entry.profile.get("replaces") in _ARMOUR for entry in worn)


@VOCABULARY.condition
def magic_armour(view: View, held: HeldEffect, moment: Moment) -> bool:
    return _wears_magic(view, moment.piece)


@VOCABULARY.condition
def other_magic_armour(view: View, held: HeldEffect, moment: Moment) -> bool:
    return _wears_magic(view, moment.other)


@VOCABULARY.condition
def open_to(view: View, held: HeldEffect, moment: Moment, *spells: str) -> bool:
    """Whether the figure is immune to none of these."""
    return not any(view.has(Invocation(piece=moment.piece, entry=spell), "spell-proof") for spell in spells)


@VOCABULARY.condition
def beast(view: View, held: HeldEffect, moment: Moment) -> bool:
    """Whether the figure is an animal or a rangifer."""
    return moment.piece is not None and (
        view.has(moment.piece, "animal") or _counts_as(view, moment.piece, ("rangifer",))
    )


@VOCABULARY.condition
def unmoved(view: View, held: HeldEffect, moment: Moment) -> bool:
    return moment.piece is not None and moment.piece.id not in view.state.moved


@VOCABULARY.condition
def bearer_activating(view: View, held: HeldEffect, moment: Moment) -> bool:
    return view.state.active == held.piece.id


@VOCABULARY.condition
def outnumbered(view: View, held: HeldEffect, moment: Moment, count: str) -> bool:
    """Whether the figure is fighting at least this many."""
    return moment.piece is not None and len(opponents(view, moment.piece)) >= int(count)


@VOCABULARY.condition
def summoned_imp(view: View, held: HeldEffect, moment: Moment) -> bool:
    """Whether the figure is an imp that the bearer summoned and holds."""
    piece = moment.piece
    bond = piece.effect("control-demon") if piece and piece.profile == "imp" and SUMMONED in piece.statuses else None
    return bond is not None and bond.source == held.piece.id


@VOCABULARY.condition
def commandable(view: View, held: HeldEffect, moment: Moment) -> bool:
    """Whether the figure is an ethereal undead that Control Undead could hold, or anything that a spirit inhabits."""
    piece = moment.piece
    ghost = piece is not None and view.has(piece, "ethereal") and view.has(piece, "undead")
    inhabited = piece is not None and piece.effect("malcor-inhabit") is not None
    return inhabited or (ghost and open_to(view, held, moment, "control-undead"))
