"""Applying a mutation that is new to a game, and the reactions that set up its effects."""

from rules.core.effects.moments import Moment
from rules.core.effects.vocabulary import HeldEffect
from rules.core.model.base import Syntax
from rules.core.state.effect import Effect
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.damage import lose_health
from rules.frostgrave.events import Noted
from rules.frostgrave.figures import MUTATION, SPELL, counted, figures, full_health, health
from rules.frostgrave.moments import VOCABULARY, Grown, Slain
from rules.frostgrave.profiles import SpellProfile
from rules.frostgrave.state import Play, View

_GROWN = "grown"
_CORE: Syntax = "Core Rules"


def apply_new_mutations(play: Play) -> None:
    """Apply each mutation that is new to this game: it changes its bearer's Health, and hears `Grown`."""
    for piece in figures(play):
        for held in play.effects_on(piece):
            if held.entry.kind == MUTATION and _GROWN not in held.effect.memory:
                held.effect.memory[_GROWN] = True
                _resize(play, piece, held.effect)
                play.invoke(held.entry.id, Grown(piece=piece))


def _resize(play: Play, piece: Piece, mutation: Effect) -> None:
    """Move a figure's Health with its maximum, though a mutation alone never fells it."""
    now, effects = full_health(play, piece), piece.effects
    piece.effects = [effect for effect in effects if effect is not mutation]
    change = now - full_health(play, piece)
    piece.effects = effects
    piece.counters["health"] = max(1, min(now, health(piece) + change)) if change else health(piece)


def borne(held: HeldEffect) -> Effect:
    """The stored effect. An entry that is invoked is handed a blank one."""
    return held.piece.effect(held.entry.id) or held.effect


def _core_spells(view: View) -> list[str]:
    spells = [entry.id for entry in view.content.of_kind("spell") if entry.book == _CORE]
    return [spell for spell in spells if view.content.profile(spell, SpellProfile).in_game]


@VOCABULARY.reaction
def shrink(play: Play, held: HeldEffect, moment: Moment) -> None:
    held.piece.counters["health"] = min(health(held.piece), full_health(play, held.piece))


@VOCABULARY.reaction
def learn_spell(play: Play, held: HeldEffect, moment: Moment, spell: str, number: int) -> None:
    """Teach the bearer a spell. A figure that knows the spell already keeps the better number."""
    piece, memory = held.piece, borne(held).memory
    before = piece.counters.get(SPELL + spell, 0)
    memory[SPELL + spell] = before
    piece.counters[SPELL + spell] = min(before or number, number)


@VOCABULARY.reaction
def learn_at_random(play: Play, held: HeldEffect, moment: Moment, count: int) -> None:
    for _ in range(count):
        unknown = [spell for spell in _core_spells(play) if spell not in counted(held.piece, SPELL)]
        if unknown:
            spell = play.pick("random-spell", unknown)
            learn_spell(play, held, moment, spell, play.content.profile(spell, SpellProfile).casting)
            _tell(play, held, play.content[spell].name)


@VOCABULARY.reaction
def forget_spells(play: Play, held: HeldEffect, moment: Moment) -> None:
    for key, before in held.effect.memory.items():
        if key.startswith(SPELL):
            held.piece.counters.pop(key, None)
            held.piece.counters |= {key: before} if before and isinstance(before, int) else {}


@VOCABULARY.reaction
def name_a_spell(play: Play, held: HeldEffect, moment: Moment) -> None:
    spell = borne(held).memory["spell"] = play.pick("random-spell", _core_spells(play))
    _tell(play, held, play.content[spell].name)


@VOCABULARY.reaction
def bind_soul(play: Play, held: HeldEffect, moment: Moment) -> None:
    piece = held.piece
    if comrades := [other for other in figures(play) if other.owner == piece.owner and other is not piece]:
        mate = play.pick("soulmate", comrades)
        borne(held).memory["mate"] = mate.id
        _tell(play, held, mate.name)


@VOCABULARY.reaction
def follow_soulmate(play: Play, held: HeldEffect, moment: Slain) -> None:
    if moment.piece and moment.piece.id == held.effect.memory.get("mate"):
        lose_health(play, held.piece, health(held.piece), held.entry.name)


@VOCABULARY.reaction
def pay_bounty(play: Play, held: HeldEffect, moment: Slain, gold: int) -> None:
    killer = moment.other
    if killer and killer.controller != held.piece.owner and killer.controller in play.state.reports:
        play.state.reports[killer.controller].bounty += gold


def _tell(play: Play, held: HeldEffect, choice: str) -> None:
    play.emit(Noted(what="mutation-settled", piece=held.piece.ref, detail=f"{held.entry.name}: {choice}"))
