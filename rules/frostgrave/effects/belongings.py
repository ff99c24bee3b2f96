"""Steps for what a figure carries: weapons, items and treasure."""

from typing import Annotated, Literal

from pydantic import Field

from rules.core.content.clauses import Permit
from rules.core.content.script import EntryName, Named, Some
from rules.core.effects.nodes import ASelection, Step, report
from rules.core.effects.scope import Scope
from rules.core.language.chance import put_to
from rules.core.language.conditions import OfFigure
from rules.core.language.lasting import THIS, Giving, effect_of
from rules.core.language.on_figures import OnFigures
from rules.core.language.roles import IT
from rules.core.language.scopes import dice_of
from rules.core.state.effect import Effect
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.encounters import take_up
from rules.frostgrave.battle.items import destroy_weapon
from rules.frostgrave.battle.treasure import drop, has_room, secure
from rules.frostgrave.effects.scopes import Playing, Seeing, choice_of
from rules.frostgrave.events import Noted
from rules.frostgrave.figures import MUTATION, PACK, SCROLL, TREASURE, carried, counted, figures, is_carried, weapons
from rules.frostgrave.magic.aim_parameters import AMMUNITION
from rules.frostgrave.moments import Invocation, Situation
from rules.frostgrave.state import Play

_BRAND = "mystic-brand"
_DULLED = "dulled"


class TreatWeapon(Giving, word="treat-weapon"):
    """Put this entry on the weapon that was chosen. Its clauses apply only while that is in use."""

    moments = (Invocation,)
    ammunition: EntryName | None = None
    """The entry that its owner bears instead, if a single arrow or bolt was chosen."""

    def effect(self, scope: Seeing) -> Effect:
        if choice_of(scope) == AMMUNITION:
            return effect_of(scope, self.ammunition or THIS)
        effect = effect_of(scope)
        effect.slot = choice_of(scope)
        return effect


class BreakWeapon(OnFigures, word="break-weapon"):
    """A figure loses a weapon for this game, unless it is magic or a part of its body."""

    cost = 10
    which: Literal["in-use", "chosen", "random", "all"] = Field(default="in-use", alias="break-weapon")
    even_magic: bool = False
    dulls: bool = False
    """A magic one is an ordinary weapon for the rest of the game, though it still does not break."""

    def apply(self, scope: Playing, piece: Piece) -> bool:
        play, named = scope.world, choice_of(scope) if self.which == "chosen" else scope.moment.slot
        held = [each for each in weapons(play, piece) if each == named or self.which in ("random", "all")]
        for weapon in [play.pick("stolen-item", held)] if held and self.which == "random" else held:
            self._break(scope, piece, weapon)
        return bool(held)

    def _break(self, scope: Playing, piece: Piece, weapon: str) -> None:
        play = scope.world
        wielding = Situation(piece=piece, slot=weapon, tags=frozenset(("melee",)))
        magic = play.has(wielding, "magic-weapon") or any(each.memory.get(_DULLED) == weapon for each in piece.effects)
        if self.dulls and not self.even_magic and _dull(play, wielding, weapon):
            play.emit(Noted(what="weapon-dulled", piece=piece.ref, detail=play.content[weapon].name))
        elif play.content[weapon].kind == MUTATION or (magic and not self.even_magic):
            play.emit(Noted(what="weapon-holds", piece=piece.ref, detail=play.content[weapon].name))
        else:
            destroy_weapon(play, piece, weapon)


def _dull(play: Play, wielding: Situation, weapon: str) -> bool:
    """Empty whatever makes a weapon magic of its clauses. The effects stay, so that an item still goes home."""
    found = [held for held, _ in play.applying("grants magic-weapon", Permit, wielding)]
    found = [held for held in found if held.bearer is wielding.piece and held.entry.kind != MUTATION]
    for held in found:
        held.effect.inline = held.entry.changed(modify=(), permit=(), react=(), amend=())
        held.effect.memory[_DULLED] = weapon
    return bool(found)


class Discard(Step, word="discard"):
    """The bearer loses this item for good."""

    cost = 10

    def run(self, scope: Playing) -> bool:
        piece, own = scope.held.piece, scope.held.effect
        if not any(each is own for each in piece.effects):
            return False
        piece.effects = [each for each in piece.effects if each is not own]
        scope.world.emit(Noted(what="item-gone", piece=piece.ref, detail=scope.name))
        return True


class LoseItem(OnFigures, word="lose-item"):
    """A figure loses a random potion, scroll or magic item for good."""

    cost = 10
    to: ASelection = Field(default=IT, alias="lose-item")

    def apply(self, scope: Playing, piece: Piece) -> bool:
        play = scope.world
        stock = [key for key, number in piece.counters.items() if key.startswith((PACK, SCROLL)) and number > 0]
        stock = [key for key in stock if key.rpartition(":")[2] in play.content]
        worn = [
            held.effect.definition
            for held in play.effects_on(piece)
            if held.entry.kind == "item" and is_carried(held.effect)
        ]
        if not (stock or worn):
            return False
        taken = play.pick("stolen-item", [*stock, *worn])
        if taken in stock:
            piece.counters[taken] -= 1
        else:
            piece.effects.remove(next(each for each in piece.effects if each.definition == taken and is_carried(each)))
        play.emit(Noted(what="robbed", piece=piece.ref, detail=play.content[taken.rpartition(":")[2]].name))
        return True


class GiveRandom(Giving, word="give-random"):
    """Give a figure one of some entries, at random."""

    among: Some[Annotated[str, Named("entry or kind")]] = Field(alias="give-random", min_length=1)
    """Entries, or kinds of entry such as `minor-demonic-attribute`."""

    def effect(self, scope: Seeing) -> Effect:
        content, play = scope.world.content, dice_of(scope)
        ids = [key for name in self.among for key in [each.id for each in content.of_kind(name)] or [name]]
        return effect_of(scope, play.pick(scope.held.entry.id, ids) if play else ids[0])


class PickUp(OnFigures, word="pick-up"):
    """A figure with room for it takes a loose treasure token, from wherever that lies, with no action."""

    cost = 20
    reports = False
    tokens: ASelection = Field(alias="pick-up")
    """The first of these that is loose."""

    def apply(self, scope: Playing, piece: Piece) -> bool:
        token = next((each for each in self.tokens.select(scope) if each.kind == TREASURE and each.position), None)
        if token is None or not has_room(scope.world, piece) or scope.world.forbidder("take", piece):
            return False
        report(scope)
        take_up(scope.world, piece, token)
        return True


class Unladen(OfFigure, word="unladen"):
    """A figure carries no potion, scroll or magic item, and bears no brand."""

    of: ASelection = Field(default=IT, alias="unladen")

    def is_true_of(self, scope: Seeing, piece: Piece) -> bool:
        laden = any(
            held.entry.kind in ("item", _BRAND) and is_carried(held.effect) for held in scope.world.effects_on(piece)
        )
        return not (laden or counted(piece, PACK) or counted(piece, SCROLL))


class Brand(Giving, word="brand"):
    """A figure takes a mystic brand that the bearer's player chooses. Cancelling this spell removes it."""

    usual: Annotated[str, Named("entry", among=(_BRAND,))] = Field(alias="brand")
    """The sensible choice."""

    def effect(self, scope: Seeing) -> Effect:
        brands = {entry.id: entry.name for entry in scope.world.content.of_kind(_BRAND)}
        mark, play = self.usual, dice_of(scope)
        if play:
            acting = Scope(play, scope.held, scope.moment, scope.it, scope.firing)
            mark = put_to(acting, scope.held.bearer, {mark: brands[mark]} | brands)
        return Effect(definition=mark, memory=effect_of(scope).memory)


class Drop(OnFigures, word="drop"):
    """A figure drops all its treasure, or a token is dropped by whoever carries it."""

    cost = 10
    on_tokens = True
    off_board = True
    to: ASelection = Field(default=IT, alias="drop")

    def apply(self, scope: Playing, piece: Piece) -> bool:
        found = _carriers(scope, piece)
        for carrier, token in found:
            drop(scope.world, carrier, token)
        return bool(found)


class Secure(OnFigures, word="secure"):
    """A carried token leaves the game: as its carrier's warband's, or lost to everybody."""

    cost = 10
    on_tokens = True
    off_board = True
    to: ASelection = Field(default=IT, alias="secure")
    """Tokens, or figures for all that they carry."""
    lost: bool = False

    def apply(self, scope: Playing, piece: Piece) -> bool:
        play, found = scope.world, _carriers(scope, piece)
        for carrier, token in found:
            if self.lost:
                drop(play, carrier, token)
                secure(play, token, None)
            else:
                secure(play, token, carrier.controller, carrier)
        return bool(found)


def _carriers(scope: Seeing, piece: Piece) -> list[tuple[Piece, Piece]]:
    """Each figure and token that a piece stands for: a carrier with all its tokens, or a token with its carrier."""
    view = scope.world
    return [(each, token) for each in figures(view) for token in carried(view, each) if piece.id in (each.id, token.id)]
