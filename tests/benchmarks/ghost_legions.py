"""Ghost Legions' balance and soundness: `python -m tests.benchmarks.ghost_legions balance|random GAMES [SEED]`."""

import sys
from collections import Counter
from itertools import cycle, islice, permutations
from random import Random

from data.loader import load_content
from rules.core.engine.flow import advance
from rules.core.engine.referee import Referee
from rules.core.engine.referee_state import RefereeState
from rules.core.rosters.roster import Entrant
from rules.core.simulation.playing import Policy, play_game
from rules.ghost_legions.game import GAME
from tests.support.legions import FormationWatch


def balance(content, games, seed):
    """Every ready army meets every other equally often, from both seats."""
    wins, played, pairings = Counter(), Counter(), Counter()
    for number, pair in enumerate(islice(cycle(permutations(GAME.rosters.ready(content), 2)), games)):
        armies = dict(zip(("p1", "p2"), pair, strict=True))
        entrants = [Entrant(seat=seat, roster=army.model_dump(mode="json")) for seat, army in armies.items()]
        referee_state = RefereeState(seed=Random(f"{seed}:{number}").randbytes(32).hex(), automatic=list(armies))
        referee = Referee.begin(GAME, content, referee_state, GAME.options_type(), entrants)
        while not referee.state.outcome:
            advance(referee)
        played.update(army.name for army in pair)
        for seat in referee.state.outcome.winners:
            wins[armies[seat].name] += 1
            pairings[armies[seat].name, armies[referee.state.opponent(seat)].name] += 1
    for name, count in played.items():
        beaten = ", ".join(f"{other} {pairings[name, other]}" for other in played if other != name)
        print(f"{name}: won {wins[name]} of {count} ({wins[name] / count:.0%}); beat {beaten}")


def random(content, games, seed):
    """Random armies, options and orders, with every formation checked after every step."""
    endings = Counter()
    for number in range(games):
        played = play_game(GAME, content, Random(f"{seed}:{number}"), Policy.RANDOM, {}, watch=FormationWatch())
        endings[played.referee.state.outcome.ending] += 1
        if endings.total() % 50 == 0 or endings.total() == games:
            print(f"{endings.total()} battles, no errors, no illegal formations: {dict(endings)}", flush=True)


if __name__ == "__main__":
    mode, count, *seeds = sys.argv[1:]
    {"balance": balance, "random": random}[mode](load_content(GAME.id), int(count), seeds[0] if seeds else 0)
