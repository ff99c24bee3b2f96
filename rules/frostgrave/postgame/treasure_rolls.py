"""Reading a roll on a treasure table as gold and items."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from pydantic import Field

from rules.core.model.base import Frozen
from rules.core.tables.rolling import Linked, Quantity, TableRoll
from rules.frostgrave.profiles import ItemName, SpellName
from rules.frostgrave.rosters.warband import Item


class Find(Frozen):
    """The profile of a row that gives treasure, besides whatever the tables that it links to give."""

    gold: int = Field(default=0, ge=0)
    supplies: int = Field(default=0, ge=0)
    dice: Literal["gold", "supplies"] = "gold"
    """What any dice in the row count."""
    item: ItemName | None = None
    spell: SpellName | None = None
    detail: str = ""
    holder: ItemName | None = None
    """The item that is found for each linked row that gives only a `spell` or a `detail`."""
    price: int | None = None
    """On the black market, where this table's is not the item's own."""


@dataclass
class Haul:
    gold: int = 0
    supplies: int = 0
    items: list[Item] = field(default_factory=list)


def read_haul(roll: TableRoll, holder: str | None = None) -> Haul:
    find = Find.model_validate(roll.row.profile)
    rolled = Counter({find.dice: sum(each.total for each in roll.result if isinstance(each, Quantity))})
    haul = Haul(find.gold + rolled["gold"], find.supplies + rolled["supplies"])
    if item := find.item or (holder if find.spell or find.detail else None):
        haul.items.append(Item(id=item, spell=find.spell, detail=find.detail))
    for linked in (each for outcome in roll.result if isinstance(outcome, Linked) for each in outcome.rolls):
        more = read_haul(linked, find.holder or holder)
        haul.gold += more.gold
        haul.supplies += more.supplies
        haul.items += more.items
    return haul
