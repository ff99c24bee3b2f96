"""Setting any stat, counter or status, a piece's name or owner, and the game's own numbers."""

from enum import StrEnum
from typing import Any, NamedTuple

from rules.core.content.entries import Level
from rules.core.context.context import Context
from rules.core.edits.amounts import read_amount
from rules.core.edits.effects import effect_entries
from rules.core.edits.gm_view import announce, find_in_gm_view, gm_piece, hidden_from_others, leader_of, with_followers
from rules.core.edits.notices import CannotBeGiven, GmGavePiece, GmMarked, GmSet, IsAnEffect, NoMaximum, RoundNotBegun
from rules.core.effects.vocabulary import Vocabulary
from rules.core.game.actions import Edit
from rules.core.game.definition import Game
from rules.core.model.base import GM, Number, SeatId, Syntax
from rules.core.model.names import clean_name, find, fold, resembling
from rules.core.model.ranges import field_ranges
from rules.core.model.refusals import OverLimit
from rules.core.model.text_keys import text_key
from rules.core.state.game_state import GameState
from rules.core.state.pieces import MAX_LABEL, Piece, stat_names

OWNER = "owner"
MAX_VALUES = 60
"""Stats, counters and statuses on one piece."""

_SWITCH = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}


class Sort(StrEnum):
    COUNTER = "counter"
    STAT = "stat"
    STATUS = "status"
    TEXT = "text"


class Setting(NamedTuple):
    """Something on a piece that can be set. `typed` is the name that a GM uses for it."""

    typed: Syntax
    sort: Sort
    key: str
    current: Number | str | None
    made_up: bool = False


def settings_of(piece: Piece) -> list[Setting]:
    """Everything on a piece that can be set.

    Where a counter runs down from a stat of the same name, the stat is its `max`.
    """
    return [
        *(Setting(key, Sort.COUNTER, key, value) for key, value in piece.counters.items()),
        *(Setting(f"max {k}" if k in piece.counters else k, Sort.STAT, k, value) for k, value in piece.stats.items()),
        *(Setting(status, Sort.STATUS, status, "on") for status in piece.statuses),
        Setting("name", Sort.TEXT, "name", piece.name),
        Setting("label", Sort.TEXT, "label", piece.label),
    ]


def _lacking(vocabulary: Vocabulary, piece: Piece) -> list[Setting]:
    """Statuses and counters that the rules would read if it had them."""
    read = vocabulary.adjustable(piece)
    return [
        *(Setting(key, Sort.STATUS, key, None) for key in read.statuses if key not in piece.statuses),
        *(Setting(key, Sort.COUNTER, key, None) for key in read.counters if key not in piece.counters),
    ]


def game_numbers(state: GameState) -> dict[str, int]:
    """The round, and whatever else a game counts for all its players."""
    return {name: getattr(state, name) for name in field_ranges(type(state))}


class SetValue(Edit, tag="core.set_value"):
    """Sets something on a piece.

    `on` and `off` set a status. A name that means nothing in the game makes a new status or counter, as a note.
    """

    piece: str
    name: str
    to: str

    def change(self, game: Game[Any], context: Context[Any]) -> None:
        piece = gm_piece(game, context, self.piece)
        setting = self._counted_entry(game, context, piece) or self._setting(game, context, piece)
        if setting.current is None and len(settings_of(piece)) >= MAX_VALUES:
            raise OverLimit(text_key("core.stats-counters-and-statuses-on-a-piece"), MAX_VALUES)
        note = setting.made_up and not game.any_stats
        if setting.sort is Sort.STATUS:
            on = _SWITCH[find(self.to, _SWITCH, lambda word: (word,))]
            piece.set_status(setting.key, on)
            announce(context, GmMarked(piece=piece.ref, status=setting.key, on=on, note=note))
            return
        before = piece.ref
        named = setting.sort is Sort.TEXT
        now = self._rename(context, piece, setting) if named else self._count(game.vocabulary, piece, setting)
        announce(context, GmSet(piece=before, name=setting.typed, was=setting.current, now=now, note=note))

    def _counted_entry(self, game: Game[Any], context: Context[Any], piece: Piece) -> Setting | None:
        """The setting for a counter that names an entry, if this is one.

        A counter such as `spell:heal` must name something that the game can play.
        """
        stem, colon, name = self.name.partition(":")
        prefix = fold(stem) + colon
        if prefix not in game.counted_kinds or self.name in piece.counters:
            return None
        entries = context.content.of_kind(game.counted_kinds[prefix])
        playable = [entry for entry in entries if entry.level in (Level.AUTO, Level.PROMPTED)]
        exact = [entry for entry in playable if entry.id == name]
        key = prefix + (exact[0] if exact else find(name, playable, lambda entry: (entry.name, entry.id))).id
        return Setting(key, Sort.COUNTER, key, piece.counters.get(key))

    def _setting(self, game: Game[Any], context: Context[Any], piece: Piece) -> Setting:
        switched, wanted = fold(self.to) in _SWITCH, fold(self.name)
        settings = [*settings_of(piece), *_lacking(game.vocabulary, piece)]
        # Where a status and a counter share a name, the value says which is meant.
        known = {each.typed: each for each in sorted(settings, key=lambda each: (each.sort is Sort.STATUS) == switched)}
        effects = [entry for entry in effect_entries(context) if fold(entry.name) == wanted]
        if effects and switched and wanted not in map(fold, known):
            raise IsAnEffect(effects[0].name)
        if resembling(self.name, known, stat_names) or not wanted:
            return known[find(self.name, known, stat_names)]
        name = clean_name(self.name).lower()
        return Setting(name, Sort.STATUS if switched else Sort.COUNTER, name, None, made_up=True)

    def _count(self, vocabulary: Vocabulary, piece: Piece, setting: Setting) -> Number:
        amount, key = read_amount(self.to), setting.key
        if setting.sort is Sort.STAT:
            if amount.most is not None:
                raise NoMaximum(setting.typed)
            piece.stats[key] = amount.applied_to(setting.typed, piece.stats[key], vocabulary.stat_range(key))
            return piece.stats[key]
        allowed, was = vocabulary.counter_range(key), piece.counters.get(key, 0)
        if amount.relative and key in piece.stats and allowed.least == 0:
            # A blow for more than is left empties a track, as it does in play.
            amount = amount._replace(number=max(amount.number, -was))
        piece.counters[key] = int(amount.applied_to(key, was, allowed))
        if amount.most is not None:
            vocabulary.ranges.get(key, allowed).check(
                text_key("core.most-of", name=key), amount.most, piece.stats.get(key)
            )
            piece.stats[key] = amount.most
        return piece.counters[key]

    def _rename(self, context: Context[Any], piece: Piece, setting: Setting) -> str:
        text = clean_name(self.to) or str(setting.current)
        if setting.key == "label" and len(text) > MAX_LABEL:
            raise OverLimit(text_key("core.characters-in-a-label"), MAX_LABEL)
        setattr(piece, setting.key, text)
        context.distinguish(piece)
        return str(getattr(piece, setting.key))


class GivePiece(Edit, tag="core.give_piece"):
    """Gives a piece to another seat.

    It joins the side of its new owner's other pieces. With no owner it keeps to a side of its own.
    """

    piece: str
    owner: SeatId | None

    def change(self, game: Game[Any], context: Context[Any]) -> None:
        piece = leader_of(context, find_in_gm_view(game, context, self.piece))
        if self.owner and not game.vocabulary.adjustable(piece).commanded:
            raise CannotBeGiven(piece.name)
        sides = (other.side for other in context.state.pieces.values() if other.owner == self.owner and other.side)
        side = next(sides, self.owner or GM)
        for each in with_followers(context, piece):
            each.owner, each.side = self.owner, each.side and side
            each.seen_by = each.seen_by and hidden_from_others(each)
        announce(context, GmGavePiece(piece=piece.ref, owner=self.owner))


class SetGameNumber(Edit, tag="core.set_game_number"):
    name: str
    to: str

    def change(self, game: Game[Any], context: Context[Any]) -> None:
        state = context.state
        numbers = game_numbers(state)
        name = find(self.name, numbers, lambda key: (key.replace("_", " "),))
        if name == "round" and not state.round:
            raise RoundNotBegun
        amount = read_amount(self.to)
        if amount.most is not None:
            raise NoMaximum(name)
        now = int(amount.applied_to(name, numbers[name], field_ranges(type(state))[name]))
        setattr(state, name, now)
        announce(context, GmSet(piece=None, name=name, was=numbers[name], now=now))
