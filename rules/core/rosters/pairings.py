"""Who plays whom in a campaign's next round."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, permutations
from typing import TypeAlias

Player: TypeAlias = int
Round: TypeAlias = Sequence[Sequence[Player]]
"""A round's games. A player alone in one has a bye."""


def pair(ranked: Sequence[Player], past: Sequence[Round], size: int = 2) -> list[list[Player]]:
    """The next round's games. Neighbours in the standings meet, unless that would be a rematch. `ranked` is best first.

    A player left over has a bye: the lowest of those who have had fewest. Larger games are made even instead.
    """
    games = [game for earlier in past for game in earlier]
    met = Counter(meeting for game in games for meeting in permutations(game, 2))
    byes = Counter(game[0] for game in games if len(game) == 1)
    waiting, resting = list(ranked), []
    if size == 2 and len(waiting) % 2:
        resting = [min(reversed(waiting), key=lambda player: byes[player])]
        waiting.remove(resting[0])
    seated = []
    for games_left in range(-(-len(waiting) // size), 0, -1):
        seats = -(-len(waiting) // games_left)
        game = [waiting.pop(0)]
        while len(game) < seats:
            game.append(min(waiting, key=lambda player: sum(met[player, other] for other in game)))
            waiting.remove(game[-1])
        seated.append(game)
    while _swap_once(seated, met):
        pass
    return [*seated, *filter(None, [resting])]


def mend(games: Round, players: Sequence[Player], played: set[Player], size: int = 2) -> list[list[Player]]:
    """The round after people have come or gone. Those left without an opponent meet each other; nobody else moves."""
    staying = [[player for player in game if player in players or player in played] for game in games]
    standing = [game for game in staying if len(game) > 1 or played.intersection(game)]
    placed = {player for game in standing for player in game}
    free = [player for player in players if player not in placed]
    return [*standing, *(free[first : first + size] for first in range(0, len(free), size))]


def _swap_once(games: list[list[Player]], met: Counter[tuple[Player, Player]]) -> bool:
    """Swap two players to avoid a rematch, nearest the bottom first, and return whether it did.

    Seating from the top can leave old opponents in the last games.
    """

    def rematches(*groups: Sequence[Player]) -> int:
        return sum(met[meeting] for group in groups for meeting in combinations(group, 2))

    for lower, upper in combinations(reversed(games), 2):
        before = rematches(lower, upper)
        for down in reversed(range(len(upper))) if before else ():
            for up in range(len(lower)):
                lower[up], upper[down] = upper[down], lower[up]
                if rematches(lower, upper) < before:
                    return True
                lower[up], upper[down] = upper[down], lower[up]
    return False
