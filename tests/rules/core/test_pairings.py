from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from rules.core.rosters.pairings import mend, pair


def test_neighbours_in_the_standings_meet_and_the_last_rests():
    assert pair([5, 4, 3, 2, 1], []) == [[5, 4], [3, 2], [1]]


def test_nobody_rests_twice_before_everybody_has_once():
    rounds = []
    for _ in range(5):
        rounds.append(pair([1, 2, 3, 4, 5], rounds))
    assert sorted(games[-1] for games in rounds) == [[1], [2], [3], [4], [5]]


def test_a_rematch_in_the_last_game_is_traded_away():
    assert [3, 4] not in map(sorted, pair([1, 2, 3, 4], [[[3, 4]]]))


def test_four_players_meet_everybody_in_three_rounds():
    rounds = []
    for _ in range(3):
        rounds.append(pair([1, 2, 3, 4], rounds))
    assert sorted(tuple(sorted(game)) for games in rounds for game in games) == list(combinations([1, 2, 3, 4], 2))


@given(st.integers(2, 30), st.integers(3, 8))
def test_larger_games_seat_everybody_evenly(players, size):
    games = pair(range(players), [], size)
    assert sorted(player for game in games for player in game) == list(range(players))
    assert max(map(len, games)) <= min(size, min(map(len, games)) + 1)


def test_mending_a_round_moves_only_those_without_an_opponent():
    games = [[1, 2], [3, 4], [5, 6], [7]]
    assert mend(games, players=[1, 3, 4, 5, 7, 8], played={1, 2}) == [[1, 2], [3, 4], [5, 7], [8]]
