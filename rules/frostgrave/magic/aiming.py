"""One figure about to cast or use one entry."""

from contextlib import suppress
from dataclasses import dataclass
from typing import cast

from rules.core.content.clauses import Amend, Permit
from rules.core.content.entries import Entry
from rules.core.content.script import Script
from rules.core.effects.held_effect import HeldEffect
from rules.core.effects.moments import Moment
from rules.core.geometry.space import Body, Position, bearing
from rules.core.model.lazy import lazy
from rules.core.model.refusals import NoSight, OutOfRange
from rules.core.model.text_keys import Text
from rules.core.offers.intent import Arguments
from rules.core.state.effect import Effect
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.contact import check_range, check_sight
from rules.frostgrave.battle.items import is_a_figure
from rules.frostgrave.figures import figures
from rules.frostgrave.magic.castings import castings
from rules.frostgrave.magic.purposes import Purpose, aim_of, purpose_of
from rules.frostgrave.moments import Invoked
from rules.frostgrave.profiles import Aimed, ItemProfile, SpellProfile
from rules.frostgrave.refusals import Unable
from rules.frostgrave.state import View

FACING = "facing"
"""What a marker on a wall remembers: the bearing straight out from it."""


def is_true_of(view: View, entry: Entry, conditions: Script, user: Piece, subject: Piece) -> bool:
    """Whether an entry's conditions hold of a figure, as though `user` bore the entry."""
    if not conditions:
        return True
    held = HeldEffect(Effect(definition=entry.id, source=user.id), entry, user)
    return view.holds(conditions, held, Moment(piece=subject, other=user))


def _faces(eye: HeldEffect, target: Piece | Body) -> bool:
    """Whether a Wizard Eye faces the target: it sees only the half of the board in front of its wall."""
    facing, body = eye.effect.memory.get(FACING), target.body if isinstance(target, Piece) else target
    way = bearing(eye.piece.body.position.point, body.position.point)
    return not isinstance(facing, int | float) or abs((way - facing + 180) % 360 - 180) <= 90


@dataclass(frozen=True)
class Aiming:
    view: View
    user: Piece
    entry: Entry

    @lazy
    def profile(self) -> Aimed:
        usual = aim_of(self.view.content, self.entry.id)
        if not self.view.clauses(f"amends {self.entry.id}", Amend, self.user):
            return usual
        entry, _ = self.view.amended(self.entry, Invoked(piece=self.user, entry=self.entry.id))
        return type(usual).model_validate((entry.profile.get("use") or {}) if is_a_figure(entry) else entry.profile)

    @property
    def as_spell(self) -> SpellProfile:
        return cast(SpellProfile, self.profile)

    @property
    def purpose(self) -> Purpose:
        return purpose_of(self.view.content, self.entry.id)

    @property
    def as_item(self) -> ItemProfile:
        return cast(ItemProfile, self.profile)

    def check_user(self) -> None:
        if not is_true_of(self.view, self.entry, self.profile.needs, self.user, self.user):
            raise Unable(self.user.name, "just-now", f"{self.entry.name}: {self.entry.text}")

    def check_not_barred(self) -> None:
        """Refuse a spell of a sort that something forbids its user."""
        for category in self.view.content.profile(self.entry.id, SpellProfile).categories:
            if held := self.view.forbidder(f"cast:{category}", self.user):
                raise Unable(self.user.name, "spell-barred", held.name)
        if self.view.clauses("forbids casting", Permit, self.user) and (
            held := self.view.forbidder("casting", Invoked(piece=self.user, entry=self.entry.id))
        ):
            raise Unable(self.user.name, "spell-barred", held.name)

    def check_reaches(self, target: Piece | Body, name: Text) -> None:
        body = target.body if isinstance(target, Piece) else target
        check_range(self.user.body, body, self._range, name)
        self.check_sees(target, name)

    def check_sees(self, target: Piece | Body, name: Text) -> None:
        """Refuse a target that the user cannot see. A spellcaster may look through its Wizard Eye instead."""
        if isinstance(target, Piece) and target.id == self.user.id:
            return
        for held in self._eyes:
            with suppress(NoSight, OutOfRange):
                if held.bearer and held.bearer.position and _faces(held, target):
                    check_sight(self.view, self.user, target, name, eye=held.bearer.body)
                    return
        for lookout in self._lookouts:
            with suppress(NoSight, OutOfRange):
                check_sight(self.view, self.user, target, name, eye=lookout.body)
                return
        check_sight(self.view, self.user, target, name)

    @lazy
    def _lookouts(self) -> list[Piece]:
        """The figures from which the user may take its line of sight."""
        view, user = self.view, self.user
        others = figures(view) if view.clauses("grants looks-through", Permit, user) else []
        return [
            each for each in others if view.has(Invoked(piece=user, other=each, entry=self.entry.id), "looks-through")
        ]

    @lazy
    def _range(self) -> float | None:
        limit = self.profile.range
        return limit and self.view.value("range", Invoked(piece=self.user, entry=self.entry.id), limit)

    @lazy
    def _eyes(self) -> list[HeldEffect]:
        return castings(self.view, "wizard-eye", self.user) if self.entry.kind == "spell" else []

    def invocation(self, arguments: Arguments) -> Invoked:
        """The choices that were made, with their pieces taken from this view."""
        values = [arguments.get("target"), arguments.get("to")]
        pieces = [self.view.piece(value.id) for value in values if isinstance(value, Piece)]
        places = [value for value in values if isinstance(value, Position)]
        return Invoked(
            piece=self.user,
            entry=self.entry.id,
            other=pieces[0] if pieces else None,
            partner=pieces[1] if len(pieces) > 1 else None,
            place=places[0] if places else None,
            second_place=places[1] if len(places) > 1 else None,
            choice=next((value for value in values if isinstance(value, str)), None),
        )
