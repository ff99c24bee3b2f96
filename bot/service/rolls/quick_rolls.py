"""The named verbs with no game: what was typed goes through the same rules that games use."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from bot.registry import TITLES, game_for, presenter_for, wording_for
from bot.service.common.messages import MAX_TEXT, Post
from bot.service.common.notices import Worded
from data.loader import load_content
from renderers.markdown import Markdown, clip, plain
from renderers.pictures.card import draw_card
from renderers.presenter import Viewpoint
from renderers.reports import event_lines, fit
from renderers.text import wording
from rules.core.content.entries import Content
from rules.core.context.context import Context
from rules.core.dice.source import ImpossibleFace
from rules.core.game.quick_rolls import OptionValues, QuickOptions, Unplayed
from rules.core.game.scratch import blank, scratch_dice
from rules.core.model.names import MAX_NAME, fold
from rules.core.model.refusals import OverLimit, Refusal
from rules.core.rosters.roster import Roster

MAX_OPTION = 300


class NoQuickRoll(Refusal):
    verb: str
    title: str
    others: tuple[str, ...]


class WhichGame(Refusal):
    titles: tuple[str, ...]


class _Played(NamedTuple):
    context: Context[Any]
    unplayed: Unplayed | None
    unused_faces: list[int]


def games_with(verb: str, named: str | None, last_used: str | None) -> list[str]:
    """The game named, or else every one that has the verb, the last used first."""
    if named and verb in game_for(named).quick_rolls:
        return [named]
    able = [game_id for game_id in TITLES if verb in game_for(game_id).quick_rolls]
    if named:
        raise NoQuickRoll(verb, TITLES[named], tuple(TITLES[game_id] for game_id in able))
    return sorted(able, key=lambda game_id: game_id != last_used)


def option_values(verb: str, game_id: str, roster: Roster | None, content: Content | None = None) -> OptionValues:
    return game_for(game_id).quick_rolls[verb].values(content or load_content(game_id), roster)


def words_known(options: QuickOptions, values: OptionValues) -> int:
    """How many of the words typed belong to one of a game's names, spelt in full."""
    words = fold(" ".join(text[:MAX_OPTION] for text in options)).split()
    names = {fold(name) for listed in values.values() for name in listed if not any(map(str.isdigit, name))}
    spans = [range(start, min(start + length, len(words))) for start in range(len(words)) for length in range(1, 6)]
    return len({at for span in spans if " ".join(words[span.start : span.stop]) in names for at in span})


@dataclass(frozen=True)
class QuickRoll:
    verb: str
    options: QuickOptions
    faces: Sequence[int] = ()
    contents: Mapping[str, Content] = field(default_factory=dict)
    """Of the games that have packs here."""

    def resolve(self, rosters: Mapping[str, Roster | None], last_used: str | None, rng: Random) -> tuple[str, Post]:
        """Makes the roll, and returns the game that it was for and the reply.

        `rosters` has the roller's own for each game that might be meant, likeliest first.
        """
        if any(len(text) > MAX_OPTION for text in self.options):
            raise OverLimit("characters in an option", MAX_OPTION)
        known = {
            game_id: words_known(self.options, option_values(self.verb, game_id, roster, self.contents.get(game_id)))
            for game_id, roster in rosters.items()
        }
        # If the last game knows every word, or there are none, another game's answer would be a surprise.
        if last_used and known.get(last_used) == len(fold(" ".join(self.options)).split()):
            known = {last_used: known[last_used]}
        played: dict[str, _Played] = {}
        refusals: dict[str, Refusal] = {}
        for game_id in sorted(known, key=lambda game_id: -known[game_id]):
            if played and (last_used in played or known[game_id] < known[next(iter(played))]):
                break
            try:
                played[game_id] = self._play(game_id, rosters[game_id], rng)
            except Refusal as refusal:
                refusals[game_id] = refusal
        if not played:
            raise self._refused(refusals, told_apart=last_used in known or any(known.values()))
        game_id, *others = played
        if others and known[game_id]:
            raise WhichGame(tuple(TITLES[each] for each in played))
        return game_id, self._post(game_id, played[game_id], [TITLES[each] for each in others])

    def _play(self, game_id: str, roster: Roster | None, rng: Random) -> _Played:
        game, dice_supply = game_for(game_id), scratch_dice(rng, self.faces)
        context = blank(game, self.contents.get(game_id) or load_content(game_id), dice_supply)
        unplayed = game.quick_rolls[self.verb].roll(context, self.options, roster)
        if dice_supply.misfit:
            raise ImpossibleFace(*dice_supply.misfit)
        return _Played(context, unplayed, list(dice_supply.supplied))

    def _refused(self, refusals: Mapping[str, Refusal], *, told_apart: bool) -> Worded:
        """The likeliest game's reason; or, with nothing to tell the game by, what each game would take."""
        usages = {TITLES[each]: wording_for(each).say_or(f"quick_{self.verb}", "") for each in refusals}
        game_id, refusal = next(iter(refusals.items()))
        words, title = wording_for(game_id), TITLES[game_id]
        if len(refusals) > 1 and not told_apart:
            return Worded(words.say("quick_unknown", usages))
        return Worded(words.say("quick_refused", title, words.refusal(refusal), usages[title]))

    def _post(self, game_id: str, played: _Played, others: Sequence[str]) -> Post:
        words, presenter = wording(game_id, sides=False), presenter_for(game_id)
        events = [told.event for told in played.context.told]
        aims = [clip(text, MAX_NAME) for text in played.unplayed or Unplayed()]
        foot = words.say("quick_footer", TITLES[game_id], list(self.faces), played.unused_faces, *aims, others)
        lines = event_lines(words, events)
        said = f" {fold(' '.join([*self.options, *(plain(line.text) for line in lines)]))} "
        packs = {each.pack for each in played.context.content.entries if each.pack and f" {fold(each.name)} " in said}
        foot = Markdown("\n".join(filter(None, [foot, words.say("pack_credit", sorted(packs))])))
        text, _ = fit(words, lines, MAX_TEXT - len(foot) - 1)
        viewpoint = Viewpoint(played.context, events)
        cards = [
            draw_card(presenter.card(viewpoint, piece), presenter.theme) for piece in presenter.introduced(viewpoint)
        ]
        return Post(Markdown(f"{text}\n{foot}"), cards)
