"""Counting treasure, and whatever else comes in after a game."""

import re
from collections.abc import Iterable, Sequence
from functools import partial

from rules.core.context.game_dice import GameDice
from rules.core.model.base import Frozen
from rules.core.model.names import slug
from rules.core.model.text_keys import Text, text_key
from rules.core.offers.intent import Arguments
from rules.core.offers.parameters import ChoiceParameter, Parameter
from rules.core.tables.in_content import TABLE, roll_pinned
from rules.core.tables.table import RollTable
from rules.frostgrave.battle.rolls import D20
from rules.frostgrave.battle.treasure import CENTRAL
from rules.frostgrave.home.moments import AfterGame, TreasureFound
from rules.frostgrave.postgame.events import Befell, GoldCounted, HaulFound
from rules.frostgrave.postgame.rules_play import announce, collect, for_this_game
from rules.frostgrave.postgame.treasure_rolls import Find, read_haul
from rules.frostgrave.rosters.catalogue import item_name
from rules.frostgrave.rosters.faults import WarbandFault
from rules.frostgrave.rosters.vault import shop_price
from rules.frostgrave.sitting.change import Choice, pay
from rules.frostgrave.sitting.state import HIRING, TREASURE, SittingPlay, SittingView, household

CORE = "treasure"

_MARKET_ROLLS = 4
_CAPTAINS_SHARE = 10
_MARKUP = re.compile(r"[\[\]{}]")


class TableUse(Frozen):
    """The profile of a table. With `treasure`, tokens are rolled on it."""

    treasure: bool = False
    swaps: int = 1
    """How many tokens of one game may be."""
    every_token: bool = False
    """It takes the core table's place, with its re-roll and its choices of two."""


def _use(table: RollTable) -> TableUse:
    return TableUse.model_validate(table.profile)


def treasure_tables(view: SittingView) -> dict[str, RollTable]:
    """The core table, then those of the other books in use."""
    entries = [each for each in view.content.of_kind(TABLE) if view.state.options.allows(each)]
    tables = {slug(entry.name): view.content.profile(entry.id, RollTable) for entry in entries}
    return {CORE: tables[CORE]} | {key: table for key, table in tables.items() if _use(table).treasure}


def _open_tables(view: SittingView) -> dict[str, RollTable]:
    """The treasure tables that the next token may use.

    A game is set in one place, so its tokens use one other book's table at most.
    """
    interlude, tables = view.state.warband.interlude, treasure_tables(view)
    others = [] if interlude.strayed else interlude.swaps or tables
    return {key: table for key, table in tables.items() if key == CORE or key in others}


def may_choose_table(view: SittingView) -> bool:
    return len(_open_tables(view)) > 1


def open_token(play: SittingPlay, table: str = CORE) -> None:
    """Roll for the next treasure token.

    The central token, and one that a spell gives two rolls, wait for the player's choice.
    """
    interlude = play.state.warband.interlude
    interlude.table = None if table == CORE else table
    if interlude.true_gold:
        interlude.true_gold = False
        _test_for_true_gold(play)
    elif interlude.tokens[0] == CENTRAL:
        interlude.faces = [play.roll("treasure", D20)]
    elif interlude.report.secrets_revealed:
        interlude.report.secrets_revealed -= 1
        interlude.faces = list(play.roll_many("treasure", 2, D20))
    else:
        _take_token(play, table)


def _test_for_true_gold(play: SittingPlay) -> None:
    interlude, (one, other) = play.state.warband.interlude, play.roll_many("treasure", 2, D20)
    if one == other:
        interlude.tokens.pop(0)
        play.emit(Befell(what="false-gold", name=text_key("frostgrave.true-gold"), detail=str(one)))
    else:
        interlude.faces = [one, other]


def _waiting_table(view: SittingView) -> str:
    """The table that the waiting faces are for. Its book may have been switched off since."""
    table = view.state.warband.interlude.table
    return table if table and table in treasure_tables(view) else CORE


def _take_token(play: SittingPlay, table: str, faces: Iterable[int] = ()) -> None:
    interlude = play.state.warband.interlude
    token, interlude.faces = interlude.tokens.pop(0), []
    source = text_key("frostgrave.central-treasure") if token == CENTRAL else treasure_tables(play)[table].name
    haul = collect(play, treasure_tables(play)[table], source, faces)
    interlude.found += haul.gold
    announce(play, TreasureFound(items=tuple(haul.items), gold=haul.gold))


def collect_other_income(play: SittingPlay) -> None:
    warband, home = play.state.warband, household(play)
    _count(play, text_key("frostgrave.bounty"), warband.interlude.report.bounty)
    if warband.captain:
        _count(
            play,
            text_key("frostgrave.captains-share", name=warband.captain.name),
            -(warband.interlude.found // _CAPTAINS_SHARE),
        )
    for member in (each for each in warband.members if each.name not in warband.interlude.report.absent):
        _count(play, member.name, home.value("income", member=member))
    for source, gold in home.shares("income"):
        _count(play, source, gold)
    announce(play, AfterGame())
    if play.state.options.black_market:
        warband.interlude.market_rolls = int(len(treasure_tables(play)) > 1)
        for _ in range(_MARKET_ROLLS - warband.interlude.market_rolls):
            _stock_market(play, CORE)


def _count(play: SittingPlay, why: Text, gold: int) -> None:
    if gold:
        pay(play, "gold", gold, for_this_game(play, why))
        play.emit(GoldCounted(why=why, gold=gold))


def _stock_market(play: SittingPlay, table: str) -> None:
    roll = roll_pinned(partial(GameDice, play), play.content, treasure_tables(play)[table])
    price = Find.model_validate(roll.row.profile).price
    items = [item for item in read_haul(roll).items if price or shop_price(item, play.content)]
    if price:
        play.state.warband.interlude.market_price = items[0], price
    play.state.warband.interlude.market += items
    names = tuple(item_name(item, play.content) for item in items)
    play.emit(
        HaulFound(source=text_key("frostgrave.black-market"), face=roll.natural, gold=0, items=names, for_sale=True)
    )


class Open(Choice):
    """Choosing the table for a token. As many tokens as another book allows may be rolled on its table."""

    verb = "open"
    phases = (TREASURE,)

    def check(self) -> None:
        super().check()
        if self.warband.interlude.faces:
            raise WarbandFault("pick-first")

    def parameters(self) -> Sequence[Parameter]:
        return [ChoiceParameter("table", {key: table.name for key, table in _open_tables(self.world).items()})]

    def perform(self, context: SittingPlay, arguments: Arguments) -> None:
        key, interlude = arguments.word("table"), self.warband.interlude
        use = _use(treasure_tables(context)[key])
        interlude.swaps += [key] * (key != CORE)
        if use.every_token:
            open_token(context, key)
        else:
            interlude.strayed = len(interlude.swaps) >= use.swaps
            _take_token(context, key)


class Keep(Choice):
    verb = "keep"
    phases = (TREASURE,)

    def parameters(self) -> Sequence[Parameter]:
        table = treasure_tables(self.world)[_waiting_table(self.world)]
        faces = sorted(self.warband.interlude.faces, reverse=True)
        rows = {str(face): f"{face}: {_MARKUP.sub('', table.row_for(face).text)}" for face in faces}
        return [ChoiceParameter("roll", rows)]

    def perform(self, context: SittingPlay, arguments: Arguments) -> None:
        _take_token(context, _waiting_table(context), [int(arguments.word("roll"))])


class Reroll(Choice):
    verb = "reroll"
    phases = (TREASURE,)

    def check(self) -> None:
        super().check()
        if len(self.warband.interlude.faces) != 1:
            raise WarbandFault("no-reroll")

    def perform(self, context: SittingPlay, arguments: Arguments) -> None:
        _take_token(context, _waiting_table(context))


class Browse(Choice):
    """Making the last of the black market's rolls, which may be on another book's table."""

    verb = "browse"
    phases = (HIRING,)

    def parameters(self) -> Sequence[Parameter]:
        tables = treasure_tables(self.world) if self.warband.interlude.market_rolls else {}
        return [ChoiceParameter("table", {key: table.name for key, table in tables.items()})]

    def perform(self, context: SittingPlay, arguments: Arguments) -> None:
        self.warband.interlude.market_rolls -= 1
        _stock_market(context, arguments.word("table"))
