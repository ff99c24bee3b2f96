"""Finds a witness for each removal that lacks one: `python -m tests.support.witnesses.search frostgrave [tries]`.

It keeps those that still hold, tries the hand-written scenarios, and then guesses at scenes. A scene that it cannot
guess may be added to the fixture by hand.
"""

import argparse
import sys
import traceback
from collections import Counter, defaultdict
from functools import lru_cache
from random import Random

from data.loader import load_content
from tests.support.witnesses import by_hand, ledger
from tests.support.witnesses.scene_ideas import Ideas

_BORROWED = 10


class Search:
    def __init__(self, game_id):
        self.game_id, self.wanted = game_id, ledger.wanted(game_id)
        self.found = ledger.read(game_id)
        self.faults = {}
        self.take = lru_cache(64)(self._take)

    def _take(self, witness, entry_id):
        try:
            return ledger.take_of(self.game_id, witness, entry_id)
        except Exception:  # A guess may be nonsense, or may have found a fault.
            self.faults.setdefault(traceback.format_exc(limit=-1), (entry_id, witness))
            return None

    def notices(self, witness, key):
        take = self.take(witness, key[0])
        try:
            return bool(take) and self.wanted[key].is_noticed_by(take)
        except Exception:
            self.faults.setdefault(traceback.format_exc(limit=-1), (key, witness))
            return False

    def left(self):
        return ledger.unwitnessed(self.game_id, self.found)

    def drop_stale(self):
        self.found = {key: witness for key, witness in self.found.items() if self.notices(witness, key)}

    def try_by_hand(self):
        written = defaultdict(list)
        for name, (entry, *_) in by_hand.scenarios(self.game_id).items():
            written[entry].insert(0, name)
            for other in take.in_play() - {entry} if (take := self.take(name, entry)) else ():
                written[other].append(name)
        for suffix in ("", ledger.LISTING):
            open_rules = {self.wanted[key].rule for key in self.left()}
            for key, each in self.wanted.items():
                for name in written[key[0]][: 2 if suffix else _BORROWED]:
                    if each.rule in open_rules and self.notices(name + suffix, key):
                        self.found[key] = name + suffix
                        open_rules.remove(each.rule)

    def guess(self, tries, seed):
        content, scenes_of, by_label = load_content(self.game_id), defaultdict(list), defaultdict(Counter)

        def note(key, scene):
            self.found[key] = scene
            if not ledger.is_by_hand(scene):
                scenes_of[key[0]] += [scene] * (scene not in scenes_of[key[0]])
                by_label[content[key[0]].kind, key[1]][scene] += 1

        for key, scene in list(self.found.items()):
            note(key, scene)
        for key in self.left():
            rng, own = Random(f"{key}{seed}"), scenes_of[key[0]]
            borrowed = [scene for scene, _ in by_label[content[key[0]].kind, key[1]].most_common(_BORROWED)]
            if scene := next((each for each in (*own[::-1], *borrowed) if self.notices(each, key)), None):
                note(key, scene)
                continue
            ideas = Ideas(content, self.wanted[key].removal, rng)
            guesses = (ideas.scene(own) for _ in range(tries))
            if scene := next((each for each in guesses if self.notices(each, key)), None):
                note(key, self.shortened(scene, key))

    def shortened(self, scene, key):
        cues = scene.split("; ")
        for index in reversed(range(len(cues))):
            without = cues[:index] + cues[index + 1 :]
            if without and self.notices("; ".join(without), key):
                cues = without
        return "; ".join(cues)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("tries", type=int, nargs="?", default=100, help="guesses for each removal")
    parser.add_argument("--seed", default="")
    parser.add_argument("--only-guess", action="store_true", help="trust the fixture, and skip the scenarios")
    given = parser.parse_args()
    search = Search(given.game)
    try:
        if not given.only_guess:
            search.drop_stale()
            search.try_by_hand()
        if given.game == "frostgrave" and given.tries:
            search.guess(given.tries, given.seed)
    finally:
        ledger.write(given.game, search.found)
    faults = [f"{where}\n{fault}" for fault, where in search.faults.items()]
    left = [f"{entry}: {label}" for entry, label in search.left()]
    sys.stdout.write("\n".join([*faults, *left, f"{len(left)} left\n"]))


if __name__ == "__main__":
    main()
