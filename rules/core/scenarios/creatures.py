"""What a scenario can bring on, and the stats and traits that its own creatures can have."""

from typing import Any

from rules.core.content.entries import Content, Entry, Level
from rules.core.context.world import World
from rules.core.edits.effects import effect_entries
from rules.core.edits.placeable import placeables
from rules.core.edits.placing import MARKER
from rules.core.game.definition import Game
from rules.core.model.exact_names import find_exactly
from rules.core.scenarios.scenario import Scenario
from rules.core.state.pieces import REACH, Piece, stat_names


def spawnable_names(game: Game[Any], content: Content, scenario: Scenario) -> list[str]:
    return [*(own.name for own in scenario.creature), *(each.name for each in placeables(game, content))]


def stats_of(piece: Piece) -> list[str]:
    return [REACH] if piece.kind == MARKER else list(dict.fromkeys([*piece.stats, *piece.counters]))


def find_stat(game: Game[Any], piece: Piece, text: str) -> str:
    if game.any_stats and piece.kind != MARKER:
        return text
    return find_exactly(text, stats_of(piece), stat_names)


def traits_for(game: Game[Any], world: World[Any], piece: Piece) -> list[Entry]:
    """The traits that a piece could be given: its own, then others of their kinds, then any effect.

    Where names clash, the earlier is meant.
    """
    own = [held.entry for held in world.effects_on(piece)]
    kinds = dict.fromkeys(entry.kind for entry in own)
    working = (Level.AUTO, Level.PROMPTED)
    similar = [entry for kind in kinds for entry in world.content.of_kind(kind) if entry.level in working]
    others = [entry for entry in effect_entries(world) if entry.kind not in game.battlefield_kinds]
    others.sort(key=lambda entry: entry.kind != "trait")
    return list({entry.id: entry for entry in (*own, *similar, *others)}.values())


def find_trait(game: Game[Any], world: World[Any], piece: Piece, text: str) -> Entry:
    return find_exactly(text, traits_for(game, world, piece), lambda entry: (entry.name, entry.id))
