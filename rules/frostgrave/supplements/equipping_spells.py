"""The supplements' spells that equip a figure for one game."""

from collections.abc import Mapping, Sequence

from rules.core.effects.vocabulary import HeldEffect
from rules.core.state.effect import Effect
from rules.core.state.pieces import Piece
from rules.frostgrave.figures import PACK, SCROLL, SOLDIER, counted, figures_of
from rules.frostgrave.magic.lasting import lay_on, new_effect
from rules.frostgrave.moments import VOCABULARY, Invocation
from rules.frostgrave.setup.preparations import choose
from rules.frostgrave.state import Play, View

_BRAND = "mystic-brand"


def _pick(play: Play, moment: Invocation, choices: Mapping[str, str], sensible: str) -> str:
    return choose(play, moment, {sensible: choices[sensible], **choices})


def _pick_figure(play: Play, moment: Invocation, band: Sequence[Piece]) -> Piece:
    fighter = max(band, key=lambda piece: piece.stats["fight"])
    return play.piece(_pick(play, moment, {piece.id: piece.name for piece in band}, fighter.id))


@VOCABULARY.reaction
def bestow_on_one(play: Play, held: HeldEffect, moment: Invocation) -> None:
    if band := [piece for piece in figures_of(play, moment.user.controller) if not piece.effect(moment.entry)]:
        lay_on(play, new_effect(play, moment), _pick_figure(play, moment, band))


@VOCABULARY.reaction
def brand(play: Play, held: HeldEffect, moment: Invocation, usual: str) -> None:
    if band := [piece for piece in figures_of(play, moment.user.controller) if _takes_a_brand(play, piece)]:
        bearer = _pick_figure(play, moment, band)
        mark = _pick(play, moment, {entry.id: entry.name for entry in play.content.of_kind(_BRAND)}, usual)
        # The spell's key lets Dispel find it.
        lay_on(play, Effect(definition=mark, memory=new_effect(play, moment).memory), bearer)


def _takes_a_brand(view: View, piece: Piece) -> bool:
    """Whether a figure is a living, human soldier whose item slot is free."""
    inhuman = any(view.has(piece, flag) for flag in ("animal", "construct", "demon", "undead"))
    laden = any(held.entry.kind in ("item", _BRAND) for held in view.effects_on(piece))
    return piece.kind == SOLDIER and not (inhuman or laden or counted(piece, PACK) or counted(piece, SCROLL))


@VOCABULARY.reaction
def note_enchantment(play: Play, held: HeldEffect, moment: Invocation) -> None:
    """Note an enchantment in the report, so that its caster may make it last, after the game."""
    user = moment.user
    if user.owner in play.state.reports and user.id in play.state.members:
        play.state.reports[user.owner].enchanted.append((play.state.members[user.id], moment.entry))
