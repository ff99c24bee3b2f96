"""Conditions that ask about the roll, attack, spell or move in hand."""

from typing import Annotated, Literal

from pydantic import Field

from rules.core.content.entries import Entry
from rules.core.content.script import Named, Some, tables_in
from rules.core.effects.moments import AfterMove, Moment
from rules.core.effects.nodes import APlace, Condition, Inches, Selection
from rules.core.geometry.space import gap, within
from rules.core.language import conditions
from rules.core.language.chance import Span
from rules.core.language.roles import BEARER
from rules.frostgrave.battle.forced_moves import STEP
from rules.frostgrave.battle.melee import support
from rules.frostgrave.battle.movement import passes_within
from rules.frostgrave.effects.amounts import WITH_A_DIE, face_of_die
from rules.frostgrave.effects.scopes import Seeing, move_of
from rules.frostgrave.figures import health
from rules.frostgrave.magic.foresight import may_stray
from rules.frostgrave.moments import (
    Blow,
    Clashed,
    Displacing,
    Harm,
    Invocation,
    SettingOut,
    Situation,
    SpellLanding,
    Targeting,
)

NAMED = "named"


def _spell_of(moment: Moment) -> str | None:
    if isinstance(moment, Situation):
        return moment.spell
    return moment.entry if isinstance(moment, Invocation | SpellLanding) else None


class Tagged(Condition, word="tagged"):
    """The attack, roll, damage or forced move has any of these tags."""

    moments = (Situation,)
    tagged: Some[Annotated[str, Named("tag")]]

    def holds(self, scope: Seeing) -> bool:
        return isinstance(scope.moment, Situation) and not scope.moment.tags.isdisjoint(self.tagged)


class Natural(Condition, word="natural"):
    """The moment's d20 shows a number, or one in a span."""

    moments = WITH_A_DIE
    natural: Span
    opposing: bool = False
    """After a fight, the opponent's die instead."""

    def holds(self, scope: Seeing) -> bool:
        theirs = scope.moment.other_face if isinstance(scope.moment, Clashed) else 0
        return self.natural[0] <= (theirs if self.opposing else face_of_die(scope.moment)) <= self.natural[1]


class Wielding(conditions.Using, word="using"):
    """One of these weapons is in use. `this` is the entry itself. Of two magic ones of a kind, the first counts."""

    def holds(self, scope: Seeing) -> bool:
        held, slot = scope.held, scope.moment.slot
        if not super().holds(scope):
            return False
        if held.bearer is None or held.entry.profile.get("replaces") != slot:
            return True
        alike = [each for each in scope.world.effects_on(held.bearer) if each.entry.profile.get("replaces") == slot]
        wielded = next((each.effect for each in alike if _matters_in_use(each.entry)), held.effect)
        return wielded.definition == held.effect.definition


def _matters_in_use(entry: Entry) -> bool:
    clauses = (*entry.modify, *entry.permit, *entry.react)
    return any(Wielding.word in table for clause in clauses for table in tables_in(clause.when.written))


class MetWith(Condition, word="met-with"):
    """The figure that is struck is fighting with one of these."""

    moments = (Situation,)
    weapons: Some[Annotated[str, Named("slot")]] = Field(alias="met-with")

    def holds(self, scope: Seeing) -> bool:
        return isinstance(scope.moment, Situation) and scope.moment.guard in self.weapons


class Casting(Condition, word="casting"):
    """One of these spells is being cast. `named` is the spell that this effect names."""

    moments = (Invocation, SpellLanding, Situation)
    casting: Some[Annotated[str, Named("entry", also=(NAMED,))]] = (NAMED,)

    def holds(self, scope: Seeing) -> bool:
        spell = _spell_of(scope.moment)
        return spell is not None and (
            spell in self.casting or (NAMED in self.casting and spell == scope.memory.get("spell"))
        )


class School(Condition, word="school"):
    """The spell that is being cast is of one of these schools."""

    moments = (Invocation, SpellLanding, Situation)
    school: Some[Annotated[str, Named("entry", among=("school",))]]

    def holds(self, scope: Seeing) -> bool:
        spell = _spell_of(scope.moment)
        return spell is not None and scope.world.content[spell].profile.get("school") in self.school


class Chose(Condition, word="chose"):
    """The spell's caster or the item's user chose this, of its profile's `choices`."""

    chose: Annotated[str, Named("choice")]

    def holds(self, scope: Seeing) -> bool:
        now = scope.moment.choice if isinstance(scope.moment, Invocation) else None
        return scope.memory.get("choice", now) == self.chose


class Intending(Condition, word="intending"):
    """The figure means to do one of these. `shoot` covers a spell that makes a shooting attack."""

    moments = (Targeting,)
    intending: Some[Literal["charge", "intercept", "shoot", "cast"]]

    def holds(self, scope: Seeing) -> bool:
        view, how = scope.world, scope.moment.how if isinstance(scope.moment, Targeting) else ""
        if how in ("charge", "intercept", "shot") or how not in view.content:
            return how.replace("shot", "shoot") in self.intending
        return "cast" in self.intending or ("shoot" in self.intending and may_stray(view, view.content[how]))


class Passed(Condition, word="passed"):
    """The move came this near, or is about to. A leap or a teleport counts only where it lands."""

    moments = (AfterMove, SettingOut)
    passed: Inches
    near: APlace = BEARER
    """A place, or any piece of a selection."""
    from_outside: bool = False
    """It began further off."""

    def holds(self, scope: Seeing) -> bool:
        move, near = move_of(scope), self.near
        if not (move and move.piece and move.piece.position):
            return False
        found = [scope.body_of(each) for each in near.select(scope)] if isinstance(near, Selection) else []
        bodies, start = list(filter(None, found or [near.locate(scope)])), move.piece.body.moved_to(move.path.start)
        if self.from_outside and any(within(gap(start, body), self.passed) for body in bodies):
            return False
        return any(passes_within(move, body, self.passed) for body in bodies)


class Rolling(Condition, word="rolling"):
    """The stat is wanted for a roll or an attack."""

    def holds(self, scope: Seeing) -> bool:
        moment = scope.moment
        return isinstance(moment, Situation)


class OutOfGame(Condition, word="out-of-game"):
    """The spell is being cast before or after a game."""

    def holds(self, scope: Seeing) -> bool:
        moment = scope.moment
        return isinstance(moment, Invocation) and moment.beforehand


class FromScroll(Condition, word="from-scroll"):
    """The spell is being read from a scroll."""

    moments = (Invocation,)

    def holds(self, scope: Seeing) -> bool:
        return isinstance(scope.moment, Invocation) and scope.moment.from_scroll


class Succeeded(Condition, word="succeeded"):
    """The spell was cast."""

    moments = (Invocation,)

    def holds(self, scope: Seeing) -> bool:
        moment = scope.moment
        return isinstance(moment, Invocation) and not moment.failed


class Untargeted(Condition, word="untargeted"):
    """The spell covers an area."""

    moments = (Invocation,)

    def holds(self, scope: Seeing) -> bool:
        moment = scope.moment
        spell = moment.entry if isinstance(moment, Invocation) and not moment.other else None
        return spell is not None and "reach" in scope.world.content[spell].profile


class Landed(Condition, word="landed"):
    """The attack hit, whether or not it hurt."""

    moments = (Blow,)

    def holds(self, scope: Seeing) -> bool:
        moment = scope.moment
        return isinstance(moment, Blow) and "missed" not in moment.tags


class Wounding(Condition, word="wounding"):
    """The attack took some Health."""

    moments = (Blow,)

    def holds(self, scope: Seeing) -> bool:
        moment = scope.moment
        return isinstance(moment, Blow) and moment.dealt > 0


class Felled(Condition, word="felled"):
    """The attack took its victim's last Health."""

    moments = (Blow,)

    def holds(self, scope: Seeing) -> bool:
        moment = scope.moment
        return isinstance(moment, Blow) and moment.dealt > 0 and moment.other is not None and not health(moment.other)


class Lethal(Condition, word="lethal"):
    """The damage would take the last of its victim's Health."""

    moments = (Harm,)

    def holds(self, scope: Seeing) -> bool:
        moment = scope.moment
        return isinstance(moment, Harm) and moment.piece is not None and moment.damage.total >= health(moment.piece)


class Supported(Condition, word="supported"):
    """The figure has more support in this fight than its opponent."""

    def holds(self, scope: Seeing) -> bool:
        moment = scope.moment
        view, piece, foe = scope.world, moment.piece, moment.other
        return piece is not None and foe is not None and support(view, piece, foe) > support(view, foe, piece)


class Welcome(Condition, word="welcome"):
    """The figure is being moved by its own choice, or by its own side and not by force."""

    moments = (Displacing,)

    def holds(self, scope: Seeing) -> bool:
        moment = scope.moment
        active, piece = scope.world.active, moment.piece
        if not (isinstance(moment, Displacing) and piece):
            return False
        return STEP in moment.tags or (not moment.shoved and active is not None and active.team == piece.team)


class CastThisTurn(Condition, word="cast-this-turn"):
    """This spell was cast, or this item used, in this turn."""

    def holds(self, scope: Seeing) -> bool:
        return scope.memory.get("turn") == scope.world.state.round
