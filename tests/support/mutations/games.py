"""Whole games between warbands whose figures bear mutations."""

from random import Random

from bot.registry import wording_for
from data.loader import load_content
from rules.core.rosters.roster import Entrant
from rules.core.simulation.playing import play_game
from rules.frostgrave.game import Frostgrave


class _Mutated(Frostgrave):
    """The mutations are dealt out among the figures of whichever warbands come."""

    numbers = ()

    def setup(self, context, entrants):
        warbands = [self.rosters.roster_type.model_validate(entrant.roster) for entrant in entrants]
        members = [member for group in zip(*(each.members for each in warbands), strict=False) for member in group]
        for place, number in enumerate(self.numbers):
            members[place % len(members)].effects.append(f"mutation-{number}")
        mutated = zip(entrants, (each.model_dump(mode="json") for each in warbands), strict=True)
        super().setup(context, [Entrant(seat=each.seat, roster=roster, kept=True) for each, roster in mutated])


def play_with(numbers, policy, seed, **options):
    """A two-player game to its end, with every event worded. Returns the referee."""
    game, words = _Mutated(), wording_for("frostgrave")
    game.numbers = numbers

    def watch(referee, step):
        for told in step.told:
            words.event(told.event)

    options = {"scenario": "standard", "table": 24} | options
    return play_game(game, load_content("frostgrave"), Random(seed), policy, options, 2, watch).referee
