"""Autocomplete for the named verbs with no game."""

import re
from collections.abc import Mapping
from itertools import chain, zip_longest

from bot.registry import TITLES
from bot.service.autocomplete.suggestions import Pairs
from bot.service.rolls.quick_rolls import MAX_OPTION, option_values, words_known
from renderers.actions import DETAIL
from rules.core.content.entries import Content
from rules.core.game.quick_rolls import QuickOptions
from rules.core.model.names import fold, matches
from rules.core.rosters.roster import Roster

_UP_TO_LAST_SIDE = re.compile(r".*\s(?:vs?\.?|versus|against|shoots(?: at)?|on)\s+", re.IGNORECASE)


def quick_suggestions(
    verb: str,
    option: str,
    others: QuickOptions,
    typed: str,
    rosters: Mapping[str, Roster | None],
    contents: Mapping[str, Content],
) -> Pairs:
    """An option's values, from the games that best know the names so far, in turn.

    In `knight vs th`, the last is sought.
    """
    typed = typed[:MAX_OPTION]
    lead = found[0] if (found := _UP_TO_LAST_SIDE.match(typed)) else ""
    values = {
        game_id: option_values(verb, game_id, roster, contents.get(game_id)) for game_id, roster in rosters.items()
    }
    known = {game_id: words_known(others._replace(**{option: lead}), each) for game_id, each in values.items()}
    fitting = [
        [(name, game_id) for name in _fitting(typed[len(lead) :], list(each.get(option, ())))]
        for game_id, each in values.items()
        if known[game_id] == max(known.values())
    ]
    games: dict[str, list[str]] = {}
    for name, game_id in filter(None, chain(*zip_longest(*fitting))):
        games.setdefault(lead + name, []).append(TITLES[game_id])
    # Names that begin with what was typed come before those with a later word that does.
    ranked = sorted(games.items(), key=lambda pair: not fold(pair[0]).startswith(fold(typed)))
    pairs = [(f"{value}{DETAIL}{', '.join(titles)}", value) for value, titles in ranked]
    # Enter picks the first choice, so that must be what was typed.
    exact = [pair for pair in pairs if fold(pair[1]) == fold(typed)] or [(typed.strip(), typed.strip())]
    return [*exact, *pairs]


def _fitting(typed: str, names: list[str]) -> list[str]:
    wanted = f" {fold(typed)}"
    return [name for name in dict.fromkeys(names) if wanted in f" {fold(name)}"] or matches(typed, names, _own)


def _own(name: str) -> tuple[str]:
    return (name,)
