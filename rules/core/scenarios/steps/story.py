"""Steps that tell the table something: a story, a roll on a table, a card."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar

from pydantic import Field

from rules.core.content.entries import Entry
from rules.core.content.script import Named
from rules.core.context.game_dice import GameDice
from rules.core.edits.notices import Narrated
from rules.core.effects.nodes import ASelection, Steps, perform
from rules.core.game.definition import Game
from rules.core.language.chance import Row
from rules.core.language.lasting import effect_of, lay
from rules.core.language.scopes import Acting
from rules.core.model.names import slug
from rules.core.model.refusals import UnknownName
from rules.core.scenarios.fields import Story
from rules.core.scenarios.notices import CardDrawn, ScenarioTableRolled
from rules.core.scenarios.progress import changing_progress, scenario_in
from rules.core.scenarios.steps.waiting import Waiting
from rules.core.tables.in_content import pinned_table
from rules.core.tables.rolling import DeadLink, Linked, Quantity, TableRoll, roll_table
from rules.core.tables.table import RollTable as Table

TableName = Annotated[str, Named("deck")]


class Telling(Waiting):
    cost = 200
    after_the_end = True
    only_in_turn = True


class Narrate(Telling, word="narrate"):
    """Tell the whole table something, word for word."""

    narrate: Annotated[Story, Field(min_length=1)]

    def take(self, game: Game[Any], scope: Acting) -> None:
        scope.world.emit(Narrated(text=self.narrate))


class FromTable(Telling):
    is_deck: ClassVar[bool]

    table: str
    do: Steps = ()
    """Steps afterwards, in which `rolled` is the total."""
    rows: tuple[Row, ...] = ()
    """Steps for some totals, as for `roll`."""
    to: ASelection | None = None
    """For a kind of entry: these figures are given the one that comes up, as an effect."""

    def take(self, game: Game[Any], scope: Acting) -> None:
        total = self._from_table(scope)
        total = self._from_entries(scope) if total is None else total
        rows = (step for row in self.rows if row.on[0] <= total <= row.on[1] for step in row.do)
        perform((*self.do, *rows), scope.given(rolled=total))

    def _from_table(self, scope: Acting) -> int | None:
        context, scenario = scope.world, scenario_in(scope.world.state)

        def find(name: str) -> Table | None:
            return (scenario.own_table(name) if scenario else None) or pinned_table(context.content, name)

        if (table := find(self.table)) is None:
            return None
        table = table.model_copy(update={"repeats": False}) if self.is_deck else table
        with changing_progress(context.state) as progress:
            dice = GameDice(context, "scenario")
            (rolled,) = roll_table(table, lambda _, name: find(name), dice, drawn=progress.drawn)
        context.emit(ScenarioTableRolled(table=table.name, total=rolled.total, text=_result_of(rolled)))
        return rolled.total

    def _from_entries(self, scope: Acting) -> int:
        context, entries = scope.world, scope.world.content.of_kind(slug(self.table))
        if not entries:
            raise UnknownName(self.table, ())
        total, entry = self._drawn(scope, entries) if self.is_deck else context.pick("scenario", _rows(entries))
        context.emit(CardDrawn(name=entry.name, text=entry.text, total=total))
        for piece in self.to.select(scope) if self.to else ():
            if piece.out is None:
                lay(scope, effect_of(scope, entry.id), piece, quiet=True)
        return total

    def _drawn(self, scope: Acting, entries: Sequence[Entry]) -> tuple[int, Entry]:
        with changing_progress(scope.world.state) as progress:
            rows, out = _rows(entries), progress.drawn.setdefault(f"kind:{self.table}", [])
            if all(total in out for total, _ in rows):
                out.clear()
            total, entry = scope.world.pick("scenario", [row for row in rows if row[0] not in out])
            out.extend(each for each, other in rows if other is entry)
        return total, entry


class RollTable(FromTable, word="roll-table"):
    """Roll on one of the scenario's or the game's tables, or among the entries of some kind, and tell the result."""

    is_deck = False
    table: TableName = Field(alias="roll-table")


class Draw(FromTable, word="draw"):
    """As `roll-table`, but as from a deck of cards: none comes up again until all have."""

    is_deck = True
    table: TableName = Field(alias="draw")


def _rows(entries: Sequence[Entry]) -> list[tuple[int, Entry]]:
    """Each total with its entry. Entries that have no rolls are numbered from 1."""
    rolled = [(total, each) for each in entries if each.roll for total in range(each.roll[0], each.roll[1] + 1)]
    return rolled or list(enumerate(entries, 1))


def _result_of(rolled: TableRoll) -> str:
    def text(part: str | Quantity | Linked | DeadLink) -> str:
        if isinstance(part, Linked):
            return ", ".join(map(_result_of, part.rolls))
        return part if isinstance(part, str) else str(part.total) if isinstance(part, Quantity) else part.name

    return ": ".join(filter(None, ("".join(map(text, parts)) for parts in (rolled.result, rolled.detail))))
