"""Steps that change which spells a figure knows, or name one."""

from typing import Annotated, Literal

from pydantic import Field

from rules.core.content.script import Named
from rules.core.effects.nodes import Step, report
from rules.core.language.lasting import THIS
from rules.core.language.on_figures import OnFigures
from rules.core.model.base import Syntax
from rules.core.state.pieces import Piece
from rules.frostgrave.effects.scopes import CHOSEN, Playing, choice_of
from rules.frostgrave.events import Noted
from rules.frostgrave.figures import SPELL, counted
from rules.frostgrave.profiles import SpellProfile
from rules.frostgrave.state import View

RANDOM, ALL = "random", "all"
_CORE: Syntax = "Core Rules"


def _core_spells(view: View) -> list[str]:
    spells = [entry.id for entry in view.content.of_kind("spell") if entry.book == _CORE]
    return [spell for spell in spells if view.content.profile(spell, SpellProfile).in_game]


def _tell(scope: Playing, spell: str) -> None:
    detail = f"{scope.name}: {scope.world.content[spell].name}"
    scope.world.emit(Noted(what="mutation-settled", piece=scope.held.piece.ref, detail=detail))


class Learn(Step, word="learn"):
    """The bearer knows a spell for as long as it has this effect. If it knew it already, the better number counts."""

    cost = 10
    spell: Annotated[str, Named("entry", among=("spell",), also=(RANDOM, ALL))] = Field(alias="learn")
    """`random` is any core spell that it does not know, and `all` every core spell that is cast in a game."""
    number: int | None = Field(default=None, ge=1, le=40)
    """Its Casting Number, if not the spell's own."""

    def run(self, scope: Playing) -> bool:
        play, piece, spell = scope.world, scope.held.piece, self.spell
        if spell == RANDOM:
            if not (unknown := [each for each in _core_spells(play) if each not in counted(piece, SPELL)]):
                return False
            _tell(scope, spell := play.pick("random-spell", unknown))
        for each in _core_spells(play) if spell == ALL else [spell]:
            self._learn(scope, each)
        return True

    def _learn(self, scope: Playing, spell: str) -> None:
        play, piece = scope.world, scope.held.piece
        number = self.number or play.content.profile(spell, SpellProfile).casting
        before = piece.counters.get(SPELL + spell, 0)
        scope.memory.setdefault(SPELL + spell, before)
        piece.counters[SPELL + spell] = min(before or number, number)


class NameSpell(Step, word="name-spell"):
    """This effect names a spell, which `casting` then knows as `named`.

    One that is named between games is kept for good, except by an item that comes with a spell of its own.
    """

    cost = 10
    among: Literal["core", "known", "chosen"] = Field(default="core", alias="name-spell")
    """A random core spell, a random one that the bearer knows, or the one that was chosen."""

    def run(self, scope: Playing) -> bool:
        if self.among == CHOSEN:
            content, chosen = scope.world.content, choice_of(scope) or ""
            if fits := chosen in content and content[chosen].kind == "spell":
                scope.memory["spell"] = chosen
            return fits
        spells = _core_spells(scope.world) if self.among == "core" else _known(scope.world, scope.held.piece)
        if spells:
            spell = scope.memory["spell"] = scope.world.pick("random-spell", spells)
            _tell(scope, spell)
        return bool(spells)


def _known(view: View, piece: Piece) -> list[str]:
    return [spell for spell in counted(piece, SPELL) if spell in view.content]


class LoseSpell(OnFigures, word="lose-spell"):
    """A figure no longer knows a spell, for the rest of this game."""

    cost = 10
    reports = False
    spell: Annotated[str, Named("entry", among=("spell",), also=(THIS, RANDOM))] = Field(
        default=THIS, alias="lose-spell"
    )

    def apply(self, scope: Playing, piece: Piece) -> bool:
        play, known = scope.world, _known(scope.world, piece)
        spell = scope.held.entry.id if self.spell == THIS else self.spell
        if spell == RANDOM and known:
            spell = play.pick("random-spell", known)
        if spell not in known:
            return False
        report(scope)
        del piece.counters[SPELL + spell]
        play.state.unprepared = [each for each in play.state.unprepared if each != (piece.id, spell)]
        play.emit(Noted(what="spell-lost", piece=piece.ref, detail=play.content[spell].name))
        return True
