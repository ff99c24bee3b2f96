"""Steps that cast and cancel spells."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from rules.core.content.script import Some, listed
from rules.core.effects.nodes import AnAmount, APlace, ASelection, Foreseen, Step, Steps, foresee, perform, report
from rules.core.geometry.space import Body
from rules.core.language.amounts import ONE, Exactly
from rules.core.language.chance import MOST_OPTIONS, put_to
from rules.core.language.on_figures import OnFigures
from rules.core.language.roles import BEARER
from rules.core.model.base import Syntax
from rules.core.model.refusals import Refusal
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.contact import check_free
from rules.frostgrave.battle.rolls import D20
from rules.frostgrave.effects.conduct import Conduct, is_behaving
from rules.frostgrave.effects.scopes import Playing, Seeing, SpellName, choice_of
from rules.frostgrave.events import Noted, SpellRolled
from rules.frostgrave.figures import SPELL, counted
from rules.frostgrave.magic.aim_parameters import check_figure, spells_in_play
from rules.frostgrave.magic.aiming import Aiming, is_true_of
from rules.frostgrave.magic.casting import LEAST_TO_RESIST, cast, casting_bonus, declare, roll_to_cast
from rules.frostgrave.magic.castings import can_be_cancelled, cancel, castings
from rules.frostgrave.magic.foresight import confirm_all_targets, workings
from rules.frostgrave.magic.purposes import aim_of
from rules.frostgrave.moments import Attempted, Invocation, Invoked, Prepared
from rules.frostgrave.state import View

_SUCCESS: Syntax = "Natural 20: "
_FAILURE: Syntax = " Natural 1: "


class Cast(Step, Conduct, word="cast"):
    """A figure casts a spell that it need not know, at whatever this rule was aimed at.

    At `behave` a creature casts only a spell that it knows or is given `needs` for, and always `properly`.
    """

    cost = 30
    spell: SpellName = Field(alias="cast")
    at: ASelection | None = None
    """Each of these that is a fit target instead, at any range."""
    place: APlace | None = None
    """At this spot instead."""
    by: ASelection = BEARER
    properly: bool = False
    """Only if it could be cast as an action, and only at the first of `at` that is in range and in sight."""
    roll: AnAmount = Exactly(exactly=LEAST_TO_RESIST)
    """What its Casting Roll counts as."""
    needs: Annotated[int, Field(ge=0, le=40)] | Literal["known"] | None = None
    """A Casting Number, or `known` for the caster's own: it makes a real Casting Roll, with all that failing costs."""
    empower: int | None = Field(default=None, ge=0)
    """The most that it spends on that roll. Usually its player is asked."""
    natural: bool = False
    """What it leaves on its target cannot be cancelled."""
    then: Steps = ()
    """Steps for a success. `rolled` is its Casting Roll."""

    def run(self, scope: Playing) -> bool:
        acted = False
        for invocation in self._invocations(scope):
            if self._is_proper(scope) and not confirm_all_targets(scope.world, invocation, self.spell):
                continue
            report(scope)
            acted, succeeded = True, self._cast(scope, invocation)
            self.pay(scope, invocation.user, deed=True)
            if succeeded:
                if self.natural and (effect := invocation.target.effect(self.spell)):
                    effect.memory.pop("key", None)
                perform(self.then, scope.given(rolled=invocation.result))
        return acted

    def _cast(self, scope: Playing, invocation: Invoked) -> bool:
        play = scope.world
        if self._is_known(scope):
            return cast(play, invocation, empowering=self.empower)
        if isinstance(self.needs, int):
            if not declare(play, invocation):
                return False
            if not roll_to_cast(play, invocation, self.needs, casting_bonus(play, invocation), self.empower):
                return False
        elif self.at is None:
            play.invoke(self.spell, Attempted(**vars(invocation)))
        if works := bool(self.at or invocation.user.position) and _can_affect(play, invocation):
            play.invoke(self.spell, invocation)
        return works

    def foresee(self, scope: Seeing, chance: float) -> Iterable[Foreseen]:
        depth = scope.results.get(self.word, 0)  # Spells may cast one another without end.
        for invocation in self._invocations(scope) if depth < 2 else ():
            needs = counted(invocation.user, SPELL)[self.spell] if self._is_known(scope) else self.needs
            odds = max(0, min(1, (D20 + 1 - needs) / D20)) if isinstance(needs, int) else 1
            yield from workings(scope.world, invocation, chance * odds, {self.word: depth + 1})
            yield from foresee(self.then, scope.given(rolled=invocation.result), chance * odds)

    def _is_known(self, scope: Seeing) -> bool:
        return self.needs == "known" or (self.needs is None and is_behaving(scope, self.by.first(scope)))

    def _is_proper(self, scope: Seeing) -> bool:
        return self.properly or is_behaving(scope, self.by.first(scope))

    def _invocations(self, scope: Seeing) -> Iterator[Invoked]:
        caster = self.by.first(scope)
        if not (caster and self.is_able(scope, caster, "cast")):
            return
        for invocation in self._aims(scope, caster):
            if self._is_known(scope) and not (caster.position and self.spell in counted(caster, SPELL)):
                return
            if not self._is_proper(scope):
                yield invocation
            elif _is_allowed(scope.world, invocation):
                yield invocation
                return

    def _aims(self, scope: Seeing, caster: Piece) -> Iterator[Invoked]:
        view, moment, roll = scope.world, scope.moment, self.roll.whole(scope)
        body = self.place.locate(scope) if self.place else None
        if self.place and body is None:
            return
        if self.at is None and caster.position:
            aim = Invoked(piece=caster, entry=self.spell)
            if isinstance(moment, Invoked | Attempted):
                aim = replace(Invoked(**vars(moment)), piece=caster, face=0, failed=False)
            if body:
                aim.other, aim.place, aim.second_place = None, body.position, None
            yield replace(aim, entry=self.spell, result=roll, landed_on={})
        for piece in self.at.select(scope) if self.at else ():
            only, spot = aim_of(view.content, self.spell).only, body.position if body else None
            if piece.position and (piece is caster or is_true_of(view, view.content[self.spell], only, caster, piece)):
                yield Invoked(piece=caster, other=piece, place=spot, entry=self.spell, result=roll)


def _is_allowed(view: View, invocation: Invoked) -> bool:
    """Whether a caster's range, sight and state would let it cast a spell as it is aimed."""
    caster = invocation.user
    aiming = Aiming(view, caster, view.content[invocation.entry])
    if not caster.position or view.forbidder("cast", caster):
        return False
    try:
        if not aiming.as_spell.in_combat:
            check_free(view, caster)
        aiming.check_user()
        aiming.check_not_barred()
        if invocation.other:
            check_figure(aiming, invocation.other)
        elif invocation.place:
            aiming.check_reaches(Body(invocation.place, 0, caster.height), "")
    except Refusal:
        return False
    return True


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
    which: Literal["on-it", "by-it", "chosen", "picked", "all"] = Field(default="on-it", alias="dispel")
    """Those on a figure, those that it cast, the one that was aimed at, one that its player now picks, or all."""

    def apply(self, scope: Playing, piece: Piece) -> None:
        play = scope.world
        if self.which == "on-it":
            for held in filter(can_be_cancelled, play.effects_on(piece)):
                play.end_effect(held)
        elif self.which == "by-it":
            for held in [each for each in play.effects() if can_be_cancelled(each) and each.effect.source == piece.id]:
                play.end_effect(held)
        elif self.which == "picked":
            if found := dict([*spells_in_play(play, piece).items()][:MOST_OPTIONS]):
                cancel(play, put_to(scope, piece, found))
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


class TellCritical(Step, word="tell-critical"):
    """Tell the players the spell's own casting critical, which they apply, unless it has `amend` clauses."""

    cost = 100
    moments = (Invocation,)

    def run(self, scope: Playing) -> None:
        play, moment = scope.world, scope.moment
        criticals = play.content.of_kind("casting-critical")
        enforced = {spell for entry in criticals for clause in entry.amend for spell in clause.entries}
        for entry in criticals:
            spells = {*listed(entry.profile.get("spells", []))} - enforced
            if isinstance(moment, Invocation) and moment.entry in spells:
                success, _, failure = entry.text.removeprefix(_SUCCESS).partition(_FAILURE)
                what, detail = ("critical-failure", failure) if moment.failed else ("critical-success", success)
                play.emit(Noted(what=what, piece=moment.user.ref, detail=detail))
