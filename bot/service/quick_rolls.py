"""The named verbs with no game: a typed line goes through the same rules that games use."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from bot.registry import TITLES, game_for, presenter_for, wording_for
from bot.service.notices import Worded
from bot.service.posts import MAX_TEXT, Post
from data.loader import load_content
from renderers.markdown import Markdown
from renderers.pictures.card import draw_card
from renderers.presenter import Outlook
from renderers.reports import event_lines, fit
from rules.core.dice.source import ImpossibleFace
from rules.core.engine.scratch import blank, scratch_cup
from rules.core.refusals import Refusal
from rules.core.rosters import Roster


class NoQuickRoll(Refusal):
    verb: str
    title: str
    others: tuple[str, ...]


@dataclass(frozen=True)
class QuickRoll:
    verb: str
    line: str
    faces: Sequence[int] = ()

    def games(self, named: str | None, last_used: str | None) -> list[str]:
        """The games to try: the one named, or else every one that has the verb, the last used first."""
        if named and self.verb in game_for(named).quick_rolls:
            return [named]
        able = [game_id for game_id in TITLES if self.verb in game_for(game_id).quick_rolls]
        if named:
            raise NoQuickRoll(self.verb, TITLES[named], tuple(TITLES[game_id] for game_id in able))
        if last_used in able and not self.line:
            # With no words to tell games apart, another game's answer would be a surprise.
            return [last_used]
        return sorted(able, key=lambda game_id: game_id != last_used)

    def resolve(self, game_id: str, roster: Roster | None, rng: Random) -> Post:
        game, words, presenter = game_for(game_id), wording_for(game_id), presenter_for(game_id)
        cup = scratch_cup(rng, self.faces)
        context = blank(game, load_content(game_id), cup)
        try:
            game.quick_rolls[self.verb](context, self.line, roster)
            if cup.misfit:
                raise ImpossibleFace(*cup.misfit)
        except Refusal as refusal:
            usage = words.say_or(f"quick_{self.verb}", "")
            raise Worded(words.say("quick_refused", game.title, words.refusal(refusal), usage)) from refusal
        events = [told.event for told in context.told]
        foot = words.say("quick_footer", game.title, list(self.faces), list(cup.supplied))
        text, _ = fit(words, event_lines(words, events), MAX_TEXT - len(foot) - 1)
        outlook = Outlook(context, events)
        cards = [draw_card(presenter.card(outlook, piece), presenter.theme) for piece in presenter.introduced(outlook)]
        return Post(Markdown(f"{text}\n{foot}"), cards)
