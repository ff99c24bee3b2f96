"""What a spell, potion or item may be pointed at: a parameter for each kind of aim that a profile can name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random

from rules.core.content.clauses import Permit
from rules.core.content.entries import Entry
from rules.core.content.script import Script
from rules.core.context.world import nearest_first
from rules.core.effects.held_effect import HeldEffect
from rules.core.geometry.shapes import gap_to
from rules.core.geometry.space import Body, Position
from rules.core.model.refusals import Refusal
from rules.core.offers.intent import Arguments
from rules.core.offers.parameters import ChoiceParameter, Parameter, PieceParameter, Suggestion
from rules.core.offers.place_parameters import SpotParameter
from rules.core.offers.refusals import UnexpectedWords
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.contact import CONTACT, check_may_endanger, check_range, check_targetable
from rules.frostgrave.battle.treasure import CENTRAL, DISTURBED
from rules.frostgrave.figures import (
    SPELL,
    TREASURE,
    WOUNDED_AT,
    carried,
    counted,
    figures,
    full_health,
    health,
    weapons,
)
from rules.frostgrave.magic import spots
from rules.frostgrave.magic.aiming import Aiming, is_true_of
from rules.frostgrave.magic.castings import can_be_cancelled, castings, live_effects
from rules.frostgrave.magic.foresight import bystanders
from rules.frostgrave.moments import Invocation
from rules.frostgrave.profiles import AimKind, SpellProfile
from rules.frostgrave.refusals import UnfitTarget
from rules.frostgrave.rosters.catalogue import playable
from rules.frostgrave.state import View

AMMUNITION = "ammunition"


@dataclass
class NoAim(Parameter):
    """The parameter where nothing has to be chosen. The user's own name will do too."""

    aiming: Aiming

    def read(self, text: str, arguments: Arguments) -> None:
        user = self.aiming.user
        if text.casefold() not in ("", "self", "me", user.handle, user.name.casefold()):
            raise UnexpectedWords(self.aiming.entry.name, text[:40])

    def suggest(self, arguments: Arguments) -> list[Suggestion]:
        return [Suggestion("", "")]


@dataclass
class AimParameter(Parameter):
    """The parameter `target` or `to`, whose nature depends on the spell or item that was chosen before it."""

    aiming: Callable[[Arguments], Aiming]
    _last: tuple[Arguments, Aiming, Parameter] | None = field(default=None, init=False, repr=False)
    """A listing tries every target with the same earlier choices."""

    def check(self, text: str, arguments: Arguments) -> object:
        aiming, inner = self._chosen(arguments)
        value = inner.check(text, arguments)
        # Finding the bystanders takes lines of sight, and it is seldom that any could matter.
        if self.name == "target" and aiming.view.clauses("forbids endanger", Permit):
            at_risk = bystanders(aiming.view, aiming.invocation(arguments.plus(self.name, value)))
            check_may_endanger(aiming.view, aiming.user, at_risk)
        return value

    def read(self, text: str, arguments: Arguments) -> object:
        return self._inner(arguments).read(text, arguments)

    def suggest(self, arguments: Arguments) -> Sequence[Suggestion]:
        return self._inner(arguments).suggest(arguments)

    def sample(self, arguments: Arguments, rng: Random) -> str:
        inner = self._inner(arguments)
        if rng.random() < 0.8:  # Few targets suit any one spell, so blind tries would leave most spells untested.
            legal = [each.text for each in inner.suggest(arguments) if _accepts(inner, each.text, arguments)]
            if legal:
                return rng.choice(legal)
        return inner.sample(arguments, rng)

    def describe(self, text: str, value: object, arguments: Arguments) -> Suggestion:
        return self._inner(arguments).describe(text, value, arguments)

    def _inner(self, arguments: Arguments) -> Parameter:
        return self._chosen(arguments)[1]

    def _chosen(self, arguments: Arguments) -> tuple[Aiming, Parameter]:
        if (last := self._last) is None or last[0] is not arguments:
            aiming = self.aiming(arguments)
            kind = aiming.profile.target if self.name == "target" else aiming.profile.to
            last = self._last = arguments, aiming, _AIMS[kind](self.name, aiming, arguments)
        return last[1:]


@dataclass
class _Figure(PieceParameter):
    """A parameter for a figure to aim at.

    Anyone that the book allows is legal, but harm is suggested only for enemies, and help only for friends.
    """

    aiming: Aiming

    @property
    def harmful(self) -> bool:
        return self.aiming.purpose.tactic not in (None, "help", "heal", "speed")

    def suggest(self, arguments: Arguments) -> list[Suggestion]:
        user, tactic, hostile = self.aiming.user, self.aiming.purpose.tactic, self.harmful
        suited = {piece.handle for piece in figures(self.world) if not tactic or user.is_enemy_of(piece) == hostile}
        return [each for each in super().suggest(arguments) if each.text in suited]


def aim_parameters(aiming: Callable[[Arguments], Aiming]) -> list[Parameter]:
    return [
        AimParameter("target", aiming, keywords=("at", "on")),
        AimParameter("to", aiming, keywords=("to", "with"), automatic=True),
    ]


def _accepts(parameter: Parameter, text: str, arguments: Arguments) -> bool:
    try:
        parameter.check(text, arguments)
    except Refusal:
        return False
    return True


def check_fit(view: View, entry: Entry, only: Script, user: Piece, target: Piece) -> None:
    """Refuse a target on which the entry cannot work at all, wherever that stands."""
    immune = view.has(Invocation(piece=target, entry=entry.id), "spell-proof")
    if immune or not is_true_of(view, entry, only, user, target):
        raise UnfitTarget(target.name, entry.name, entry.text)


def check_figure(aiming: Aiming, target: Piece) -> None:
    view = aiming.view
    check_fit(view, aiming.entry, aiming.profile.only, aiming.user, target)
    aiming.check_reaches(target, target.name)
    check_targetable(view, aiming.user, target)


def _figures(which: Callable[[Piece, Piece], bool]) -> Callable[[str, Aiming, Arguments], Parameter]:
    def parameter(name: str, aiming: Aiming, arguments: Arguments) -> Parameter:
        user = aiming.user
        fitting = nearest_first(user, [piece for piece in figures(aiming.view) if which(user, piece)])
        fitting.sort(key=lambda piece: piece.id == user.id)
        return _Figure(name, aiming.view, user, fitting, aiming, require=lambda piece, _: check_figure(aiming, piece))

    return parameter


def _partner(name: str, aiming: Aiming, arguments: Arguments) -> Parameter:
    first = arguments.piece("target")

    def check(piece: Piece, _: Arguments) -> None:
        check_figure(aiming, piece)
        check_range(first.body, piece.body, aiming.profile.reach, piece.name)

    others = nearest_first(aiming.user, [piece for piece in figures(aiming.view) if piece.id != first.id])
    return PieceParameter(name, aiming.view, aiming.user, others, require=check)


def _treasure(name: str, aiming: Aiming, arguments: Arguments) -> Parameter:
    def check(token: Piece, _: Arguments) -> None:
        if CENTRAL in token.statuses and DISTURBED not in token.statuses:
            raise UnfitTarget(token.name, aiming.entry.name, aiming.entry.text)
        aiming.check_reaches(token, token.name)

    tokens = nearest_first(aiming.user, aiming.view.on_board(TREASURE))
    return PieceParameter(name, aiming.view, aiming.user, tokens, require=check)


def _loot(name: str, aiming: Aiming, arguments: Arguments) -> Parameter:
    """A parameter for any token, or a figure that carries one."""
    view, user = aiming.view, aiming.user
    found = nearest_first(user, [*view.on_board(TREASURE), *(each for each in figures(view) if carried(view, each))])
    return PieceParameter(name, view, user, found, require=lambda piece, _: check_figure(aiming, piece))


def _weapon(name: str, aiming: Aiming, arguments: Arguments) -> Parameter:
    view, first = aiming.view, arguments.get("target")
    bearer = first if isinstance(first, Piece) else aiming.user
    treated = {effect.slot for effect in bearer.effects if effect.definition == aiming.entry.id}
    held = sorted(weapons(view, bearer).items(), key=lambda pair: pair[1].range is None)
    choices = {key: view.content[key].name for key, _ in held if key not in (*treated, *aiming.profile.spares)}
    if aiming.profile.on_ammunition and weapons(view, bearer, ranged=True):
        choices[AMMUNITION] = aiming.view.content.word("frostgrave.one-arrow-or-bolt")
    return ChoiceParameter(name, choices)


def _spell(name: str, aiming: Aiming, arguments: Arguments) -> Parameter:
    """A parameter for a spell.

    The spells that somebody here knows come first: the user's own, or for a hostile purpose anyone else's.
    """
    view, hostile = aiming.view, aiming.purpose.tactic == "harm"
    known = [piece for piece in figures(view) if aiming.user.is_enemy_of(piece) == hostile]
    usable = [
        entry.id
        for entry in playable(view.content, "spell", options=view.state.options)
        if view.content.profile(entry.id, SpellProfile).in_game
    ]
    likely = [spell for piece in known for spell in counted(piece, SPELL) if spell in usable]
    taken = {held.effect.memory.get("spell") for held in castings(view, aiming.entry.id)}
    return ChoiceParameter(name, {each: view.content[each].name for each in (*likely, *usable) if each not in taken})


def spells_in_play(view: View, user: Piece) -> dict[str, str]:
    """Each casting that could be cancelled, by its key; those of the user's enemies first."""
    found = [held for held in live_effects(view) if can_be_cancelled(held)]
    sources = view.state.pieces
    found.sort(key=lambda held: not (held.effect.source in sources and user.is_enemy_of(sources[held.effect.source])))
    return {str(held.effect.memory["key"]): label_of(held.entry, held.bearer) for held in found}


def label_of(entry: Entry, bearer: Piece | None) -> str:
    return f"{entry.name} ({bearer.name})" if bearer and bearer.team else entry.name


def _casting(name: str, aiming: Aiming, arguments: Arguments) -> Parameter:
    def check(key: str, _: Arguments) -> None:
        held = next(each for each in live_effects(aiming.view) if each.effect.memory.get("key") == key)
        _check_sees_casting(aiming, held)

    return ChoiceParameter(name, spells_in_play(aiming.view, aiming.user), require=check)


def _check_sees_casting(aiming: Aiming, held: HeldEffect) -> None:
    """Refuse a casting that the user cannot see.

    A spell is seen where its bearer or its terrain is. One that covers the board is seen from anywhere.
    """
    view, user, bearer = aiming.view, aiming.user, held.bearer
    if bearer and bearer.position:
        aiming.check_reaches(bearer, bearer.name)
        check_targetable(view, user, bearer)
    for terrain in (each for each in view.board.terrain if each.id in held.effect.terrain):
        if gap_to(terrain.outline, user.body) > CONTACT:
            aiming.check_reaches(Body(spots.face_of(terrain, user), 0, user.height), terrain.name)


def _health(name: str, aiming: Aiming, arguments: Arguments) -> Parameter:
    """A parameter for any of the user's Health but the last point. The most that leaves it unwounded comes first."""
    own, friend = health(aiming.user), arguments.piece("target")
    useful = range(1, min(own - 1, full_health(aiming.view, friend) - health(friend)) + 1)
    amounts = sorted(useful, key=lambda amount: abs(own - amount - WOUNDED_AT - 1))
    return ChoiceParameter(
        name,
        {str(amount): aiming.view.content.word("frostgrave.amount-of-health", amount=amount) for amount in amounts},
    )


def illusions(view: View) -> dict[str, str]:
    """The soldiers that an illusion can look like, the most fearsome first."""
    kinds = [entry for entry in playable(view.content, "soldier") if entry.id != "apothecary"]
    return {entry.id: entry.name for entry in sorted(kinds, key=lambda entry: entry.id != "barbarian")}


def _nothing(name: str, aiming: Aiming, arguments: Arguments) -> Parameter:
    return NoAim(name, aiming)


def _landing(name: str, aiming: Aiming, arguments: Arguments) -> Parameter:
    return (
        NoAim(name, aiming) if isinstance(arguments.get("target"), Position) else spots.landing(name, aiming, arguments)
    )


_AIMS: dict[AimKind, Callable[[str, Aiming, Arguments], Parameter]] = {
    "nothing": _nothing,
    "figure": _figures(lambda user, piece: True),
    "other": _figures(lambda user, piece: piece.id != user.id),
    "friend": _figures(lambda user, piece: piece.team == user.team),
    "enemy": _figures(Piece.is_enemy_of),
    "partner": _partner,
    "treasure": _treasure,
    "loot": _loot,
    "errand": lambda name, aiming, arguments: SpotParameter(name, aiming.view, arguments.piece("target")),
    "weapon": _weapon,
    "spell": _spell,
    "casting": _casting,
    "health": _health,
    "soldier": lambda name, aiming, arguments: ChoiceParameter(name, illusions(aiming.view)),
    "choice": lambda name, aiming, arguments: ChoiceParameter(name, {way: way for way in aiming.profile.choices}),
    "point": spots.point,
    "space": spots.space,
    "landing": _landing,
    "destination": spots.destination,
    "heading": spots.heading,
    "structure": spots.structure,
}
