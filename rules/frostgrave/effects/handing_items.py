"""What a figure carries, and steps that give a figure an item, take one from it, or have it drink one."""

from typing import Annotated

from pydantic import Field

from rules.core.content.script import Named, Some
from rules.core.effects.nodes import ASelection, report
from rules.core.language.chance import MOST_OPTIONS, put_to
from rules.core.language.conditions import OfFigure
from rules.core.language.lasting import MOST_EFFECTS
from rules.core.language.on_figures import OnFigures
from rules.core.state.effect import Effect
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.items import use_item, use_profile
from rules.frostgrave.effects.moment_conditions import NAMED
from rules.frostgrave.effects.scopes import Playing, Seeing
from rules.frostgrave.events import Noted
from rules.frostgrave.figures import PACK, SCROLL, counted, give, is_carried
from rules.frostgrave.moments import Invoked, Used
from rules.frostgrave.rosters.vault import sorts_of
from rules.frostgrave.rosters.warband import Item

_CARRIED = ("potion", "item", "gear")
_USED = "used"


class GiveItem(OnFigures, word="give-item"):
    """A figure has a potion, a scroll, an item or some gear for this game, whether or not it has a slot for it."""

    cost = 20
    item: Annotated[str, Named("entry", among=_CARRIED, also=(_USED,))] = Field(alias="give-item")
    """At the moment `used`, `used` is another of what has just been."""
    spell: Annotated[str, Named("entry", among=("spell",), also=(NAMED,))] | None = None
    """The spell of a scroll, or of an item that names one. `named` is the spell that this effect names."""

    def apply(self, scope: Playing, piece: Piece) -> bool:
        named = scope.memory.get("spell") if self.spell == NAMED else self.spell
        spell = named if isinstance(named, str) and named in scope.world.content else None
        key = scope.moment.entry if self.item == _USED and isinstance(scope.moment, Used) else self.item
        if key not in scope.world.content or scope.world.content[key].kind not in _CARRIED:
            return False
        if len(piece.effects) >= MOST_EFFECTS or (key == "scroll" and not spell):
            return False
        _hand_over(scope, piece, Item(id=key, spell=spell))
        return True


class TakeItem(OnFigures, word="take-item"):
    """A figure gives up one thing that it carries. The bearer's player picks which, if several fit."""

    cost = 20
    reports = False
    sorts: Some[Annotated[str, Named("entry or kind")]] = Field(alias="take-item", min_length=1)
    """Entries, or kinds of entry such as `potion`, `item` and `gear`."""
    receiver: ASelection | None = Field(default=None, alias="for")
    """Who gets it, and takes it home to its vault. With nobody, it is gone."""

    def apply(self, scope: Playing, piece: Piece) -> bool:
        play, content = scope.world, scope.world.content
        receiver = self.receiver.first(scope) if self.receiver else None
        fitting = [each for each in _belongings(scope, piece) if {each.id, content[each.id].kind} & {*self.sorts}]
        found = {f"{each.id}-{each.spell}" if each.spell else each.id: each for each in fitting[:MOST_OPTIONS]}
        if not found or (self.receiver and not (receiver and receiver.position and receiver.side)):
            return False
        item = found[put_to(scope, scope.held.bearer, {key: content[each.id].name for key, each in found.items()})]
        report(scope)
        if effect := next((each for each in piece.effects if _stands_for(scope, each, item)), None):
            piece.effects = [each for each in piece.effects if each is not effect]
        else:
            piece.counters[SCROLL + item.spell if item.spell else PACK + item.id] -= 1
        play.emit(Noted(what="item-given-up", piece=piece.ref, detail=content[item.id].name))
        if receiver:
            _hand_over(scope, receiver, item)
            play.state.handed += [(receiver.id, item)] * (content[item.id].kind != "gear")
        return True


class Drink(OnFigures, word="drink"):
    """A figure uses a potion that it carries, with no action. One that must be aimed is passed over."""

    cost = 50
    reports = False
    potion: Annotated[str, Named("entry", among=("potion",))] = Field(alias="drink")

    def apply(self, scope: Playing, piece: Piece) -> bool:
        play = scope.world
        if self.potion not in counted(piece, PACK):
            return False
        profile = use_profile(play.content, self.potion)
        if not profile.target == profile.to == "nothing":
            return False
        use_item(play, Invoked(piece=piece, entry=self.potion))
        return True


class Carries(OfFigure, word="carries"):
    """A figure has with it a potion, an item or some gear of any of these sorts."""

    sorts: Some[Annotated[str, Named("sort of item")]] = Field(alias="carries", min_length=1)

    def is_true_of(self, scope: Seeing, piece: Piece) -> bool:
        content = scope.world.content
        return any(not sorts_of(item, content).isdisjoint(self.sorts) for item in _belongings(scope, piece))


def _belongings(scope: Seeing, piece: Piece) -> list[Item]:
    content = scope.world.content
    items = [Item(id=each) for each in counted(piece, PACK) if each in content]
    items += [Item(id="scroll", spell=each) for each in counted(piece, SCROLL)]
    for held in scope.world.effects_on(piece):
        if (
            held.entry.kind in ("item", "gear")
            and is_carried(held.effect)
            and not (held.effect.inline or held.effect.seen_by)
        ):
            spell = held.effect.memory.get("spell")
            items.append(Item(id=held.entry.id, spent=held.effect.spent, spell=str(spell) if spell else None))
    return items


def _stands_for(scope: Seeing, effect: Effect, item: Item) -> bool:
    alike = (effect.definition, effect.spent, effect.memory.get("spell")) == (item.id, item.spent, item.spell)
    return alike and is_carried(effect) and scope.world.content[item.id].kind != "potion"


def _hand_over(scope: Playing, piece: Piece, item: Item) -> None:
    give(scope.world.content, piece, item)
    scope.world.emit(Noted(what="item-gained", piece=piece.ref, detail=scope.world.content[item.id].name))
