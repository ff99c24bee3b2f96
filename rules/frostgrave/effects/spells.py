"""Steps that cast, teach and cancel spells."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from rules.core.content.script import Named, Some
from rules.core.effects.nodes import AnAmount, ASelection, Foreseen, Step, report
from rules.core.language.amounts import ONE, Exactly
from rules.core.language.on_figures import OnFigures
from rules.core.model.base import Syntax
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.rolls import D20
from rules.frostgrave.effects.scopes import Playing, Seeing, SpellName, choice_of
from rules.frostgrave.events import Noted, SpellRolled
from rules.frostgrave.figures import SPELL, counted
from rules.frostgrave.magic.aim_parameters import spells_in_play
from rules.frostgrave.magic.aiming import is_true_of
from rules.frostgrave.magic.casting import LEAST_TO_RESIST, casting_bonus, roll_to_cast
from rules.frostgrave.magic.castings import can_be_cancelled, cancel, castings
from rules.frostgrave.magic.foresight import workings
from rules.frostgrave.magic.purposes import aim_of
from rules.frostgrave.moments import Attempted, Invocation, Invoked, Prepared
from rules.frostgrave.profiles import SpellProfile
from rules.frostgrave.state import View

RANDOM = "random"
_CORE: Syntax = "Core Rules"
_SUCCESS: Syntax = "Natural 20: "
_FAILURE: Syntax = " Natural 1: "


class Cast(Step, word="cast"):
    """The bearer casts a spell that it need not know, at whatever this rule was aimed at."""

    cost = 30
    spell: SpellName = Field(alias="cast")
    at: ASelection | None = None
    """Each of these that is a fit target instead, at any range."""
    roll: AnAmount = Exactly(exactly=LEAST_TO_RESIST)
    """What its Casting Roll counts as."""
    needs: int | None = None
    """A Casting Number: it makes a real Casting Roll, with all that failing costs."""
    empower: int | None = Field(default=None, ge=0)
    """The most that it spends on that roll. Usually its player is asked."""
    natural: bool = False
    """What it leaves on its target cannot be cancelled."""

    def run(self, scope: Playing) -> bool:
        play, acted = scope.world, False
        for invocation in self._invocations(scope):
            report(scope)
            acted = True
            if self.needs is not None:
                if not roll_to_cast(play, invocation, self.needs, casting_bonus(play, invocation), self.empower):
                    continue
            elif self.at is None:
                play.invoke(self.spell, Attempted(**vars(invocation)))
            if (self.at or invocation.user.position) and _can_affect(play, invocation):
                play.invoke(self.spell, invocation)
                if self.natural and (effect := invocation.target.effect(self.spell)):
                    effect.memory.pop("key", None)
        return acted

    def foresee(self, scope: Seeing, chance: float) -> Iterable[Foreseen]:
        depth = scope.results.get(self.word, 0)  # Spells may cast one another without end.
        odds = 1 if self.needs is None else max(0, min(1, (D20 + 1 - self.needs) / D20))
        for invocation in self._invocations(scope) if depth < 2 else ():
            yield from workings(scope.world, invocation, chance * odds, {self.word: depth + 1})

    def _invocations(self, scope: Seeing) -> Iterator[Invoked]:
        view, caster, roll = scope.world, scope.held.piece, self.roll.whole(scope)
        if self.at is None and caster.position:
            aim = scope.moment if isinstance(scope.moment, Invoked) else Invoked(piece=caster, entry=self.spell)
            yield replace(aim, entry=self.spell, result=roll, landed_on={})
        for piece in self.at.select(scope) if self.at else ():
            only = aim_of(view.content, self.spell).only
            if piece.position and (piece is caster or is_true_of(view, view.content[self.spell], only, caster, piece)):
                yield Invoked(piece=caster, other=piece, entry=self.spell, result=roll)


def _can_affect(view: View, invocation: Invoked) -> bool:
    target = invocation.other
    return not target or not (target.out or view.has(Invocation(piece=target, entry=invocation.entry), "spell-proof"))


class CastInTurn(Step, word="cast-in-turn"):
    """The bearer tries some spells that it knows, as before a game. If every one succeeds, the first takes effect."""

    cost = 30
    spells: Some[SpellName] = Field(alias="cast-in-turn", min_length=1)

    def run(self, scope: Playing) -> None:
        play, wizard, margins = scope.world, scope.held.piece, []
        known = counted(wizard, SPELL)
        for spell in self.spells if wizard.position and all(each in known for each in self.spells) else ():
            roll = casting_bonus(play, Prepared(piece=wizard, entry=spell)).on(play.roll("casting", D20))
            margins.append(int(roll.total - known[spell]))
            name, cast = play.content[spell].name, margins[-1] >= 0
            play.emit(
                SpellRolled(caster=wizard.ref, spell=name, roll=roll, needed=known[spell], cast=cast, before_game=True)
            )
            if not cast:
                return
        if margins:
            first, result = self.spells[0], known[self.spells[-1]] + margins[-1]
            play.invoke(first, Invoked(piece=wizard, entry=first, margin=margins[0], result=result))


class Dispel(OnFigures, word="dispel"):
    """Cancel spells, but for any that made its own bearer."""

    cost = 10
    reports = False
    which: Literal["on-it", "chosen", "all"] = Field(default="on-it", alias="dispel")
    """Those on a figure, the one that the caster chose, or all that are in play."""

    def apply(self, scope: Playing, piece: Piece) -> None:
        play = scope.world
        if self.which == "on-it":
            for held in filter(can_be_cancelled, play.effects_on(piece)):
                play.end_effect(held)
        else:
            for key in filter(None, [choice_of(scope)] if self.which == "chosen" else spells_in_play(play, piece)):
                cancel(play, key)


class LimitCastings(Step, word="limit-castings"):
    """End the bearer's oldest castings of this entry, so that one more will make no more than this many."""

    most: AnAmount = Field(default=ONE, alias="limit-castings")

    def run(self, scope: Playing) -> None:
        own = castings(scope.world, scope.held.entry.id, scope.held.piece)
        for held in own[: max(0, len(own) - self.most.whole(scope) + 1)]:
            scope.world.end_effect(held)


def _core_spells(view: View) -> list[str]:
    spells = [entry.id for entry in view.content.of_kind("spell") if entry.book == _CORE]
    return [spell for spell in spells if view.content.profile(spell, SpellProfile).in_game]


def _tell(scope: Playing, spell: str) -> None:
    detail = f"{scope.name}: {scope.world.content[spell].name}"
    scope.world.emit(Noted(what="mutation-settled", piece=scope.held.piece.ref, detail=detail))


class Learn(Step, word="learn"):
    """The bearer knows a spell for as long as it has this effect. If it knew it already, the better number counts."""

    cost = 10
    spell: Annotated[str, Named("entry", among=("spell",), also=(RANDOM,))] = Field(alias="learn")
    """`random` is any core spell that it does not know."""
    number: int | None = Field(default=None, ge=1, le=40)
    """Its Casting Number, if not the spell's own."""

    def run(self, scope: Playing) -> bool:
        play, piece, spell = scope.world, scope.held.piece, self.spell
        if spell == RANDOM:
            if not (unknown := [each for each in _core_spells(play) if each not in counted(piece, SPELL)]):
                return False
            _tell(scope, spell := play.pick("random-spell", unknown))
        number = self.number or play.content.profile(spell, SpellProfile).casting
        before = piece.counters.get(SPELL + spell, 0)
        scope.memory.setdefault(SPELL + spell, before)
        piece.counters[SPELL + spell] = min(before or number, number)
        return True


class NameSpell(Step, word="name-spell"):
    """This effect names a random core spell, which `casting` then knows as `named`."""

    cost = 10

    def run(self, scope: Playing) -> None:
        spell = scope.memory["spell"] = scope.world.pick("random-spell", _core_spells(scope.world))
        _tell(scope, spell)


class TellCritical(Step, word="tell-critical"):
    """Tell the players the spell's own casting critical, which they apply."""

    cost = 100
    moments = (Invocation,)

    def run(self, scope: Playing) -> None:
        play, moment = scope.world, scope.moment
        for entry in play.content.of_kind("casting-critical"):
            spells = entry.profile.get("spells")
            if isinstance(moment, Invocation) and isinstance(spells, list) and moment.entry in spells:
                success, _, failure = entry.text.removeprefix(_SUCCESS).partition(_FAILURE)
                what, detail = ("critical-failure", failure) if moment.failed else ("critical-success", success)
                play.emit(Noted(what=what, piece=moment.user.ref, detail=detail))
