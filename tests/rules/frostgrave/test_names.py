"""Soldiers' names, the roles that they also answer to, and namesakes."""

from itertools import combinations
from random import Random

import pytest

from data.loader import load_content
from rules.core.geometry.places import PLACE_WORDS
from rules.core.geometry.space import at
from rules.core.model.names import fold, matches
from rules.core.model.refusals import Refusal
from rules.core.offers.binding import bind, own_piece
from rules.core.offers.naming import PieceLandmarks, find_piece
from rules.core.offers.refusals import NotOnBoard
from rules.core.orders.reading import read_action
from rules.frostgrave.battle.damage import remove
from rules.frostgrave.game import GAME
from rules.frostgrave.refusals import Unable
from rules.frostgrave.state import Phase, Slot
from rules.frostgrave.workshop.game import WORKSHOP
from tests.support.playtest import Playtest
from tests.support.postgame import band, member, sit, veterans

CONTENT, RULES = load_content("frostgrave"), GAME.rosters
OURS = CONTENT.word_list("frostgrave.soldier-names")
LINES = """School: Elementalist
Spells: Wall, Elemental Bolt, Elemental Shield, Fleet Feet, Telekinesis, Leap, Bone Dart, Heal
Wizard: Maud (Staff)
Apprentice: Ilka
Soldiers: Knight, Archer, Crossbowman, 3 Thugs, 2 Thieves"""


def names(warband):
    return [each.name for each in warband.members]


def twins(*titles):
    """The same list for each player."""
    return Playtest(GAME).begin(rosters=[RULES.read(LINES, CONTENT, title) for title in titles or ("Mine", "Theirs")])


def face_to_face(seat):
    """Both wizards and both archers in the open, in this seat's share of the Soldier phase."""
    play = twins()
    with play.arrange() as context:
        state = context.state
        state.board = state.board.with_terrain([])
        state.round, state.phase, state.slots, state.order = 1, Phase.SOLDIER, {seat: Slot()}, ["p1", "p2"]
        for label, x, y in (
            ("Wz", 16, 20),
            ("Ap", 18, 20),
            ("Ar", 20, 20),
            ("Wz2", 16, 16),
            ("Ap2", 18, 16),
            ("Ar2", 20, 16),
        ):
            context.piece(play.piece(label).id).position = at(x, y)
    return play


def target(play, seat, text):
    view = play.referee.view(seat)
    return bind(GAME, view, seat, read_action(GAME, view, seat, text)).arguments.piece("target").label


def test_no_name_of_ours_can_be_taken_for_another_word():
    ready = [name for warband in RULES.ready(CONTENT) for name in names(warband)[2:]]
    words = {word for game in (GAME, WORKSHOP) for verb in game.verbs for word in (verb.verb, *verb.aliases)}
    words |= {*PLACE_WORDS, *(each.name for kind in ("soldier", "creature", "spell") for each in CONTENT.of_kind(kind))}
    assert len({*ready, *OURS}) == len(ready) + len(OURS)
    assert [name for name in (*ready, *OURS) if matches(name, words, lambda word: (word,))] == []
    assert all(name.isascii() and name.isalpha() and 3 <= len(name) <= 6 for name in (*ready, *OURS))


def test_every_soldier_of_a_ready_or_random_warband_has_an_initial_of_its_own():
    for warband in (*RULES.ready(CONTENT), *(RULES.random(CONTENT, Random(seed)) for seed in range(10))):
        assert len({name[0] for name in names(warband)}) == 10, names(warband)


def test_an_import_names_only_those_who_had_no_name():
    warband = RULES.read(LINES.replace("2 Thieves", 'Thief: Gisla\nThief: "Thief 7"'), CONTENT, "Mine")
    assert [*names(warband)[:2], *names(warband)[-2:]] == ["Maud", "Ilka", "Gisla", "Thief 7"]
    assert set(names(warband)[2:-2]) <= set(OURS)
    assert len(set(names(warband))) == 10


def test_warbands_that_were_named_apart_seldom_share_a_name():
    bands = [set(names(RULES.random(CONTENT, Random(seed)))) for seed in range(30)]
    # Two runs of about 12 names in a ring of 317 overlap 23 times in 317.
    assert sum(bool(one & other) for one, other in combinations(bands, 2)) < 0.12 * 30 * 29 / 2


def test_a_hireling_is_named_and_answers_to_its_role_in_the_workshop():
    play = sit(veterans(soldiers=[member("Thug")]))
    play.do("hire thug")
    old, new = band(play).soldiers
    assert (old.name, new.name in OURS, play.lines[-1]) == ("Thug", True, f"Hired {new.name}, Thug 2")
    play.do("rename Thug 2 to Bob")
    play.do("name-the-rest")
    first, second = names(band(play))[2:]
    assert (first in OURS, second) == (True, "Bob")


def test_a_wizard_that_was_built_without_a_name_is_given_one():
    play = Playtest(WORKSHOP).begin(rosters=[None])
    for order in ("school witch", "fill", "done"):
        play.do(order)
    assert set(names(band(play))) <= set(OURS)


def test_a_players_names_are_the_same_whoever_else_sits_down():
    ready = RULES.ready(CONTENT)
    for rosters in ([ready[9], ready[0]], [ready[1], ready[2], ready[9], ready[3]]):
        play, seat = Playtest(GAME).begin(rosters=rosters), f"p{rosters.index(ready[9]) + 1}"
        assert [piece.name for piece in play.world.in_play() if piece.owner == seat] == names(ready[9])


@pytest.mark.parametrize(
    ("role", "label", "seat"),
    [("Thug", "Tg", "p1"), ("Thug 2", "Tg2", "p1"), ("Thug 4", "Tg4", "p2"), ("Archer 2", "Ar2", "p2")],
)
def test_roles_are_numbered_across_the_board_as_labels_are(role, label, seat):
    world = twins().world
    found = find_piece(role, world.in_play())
    assert (found.label, found.owner, found.name in OURS) == (label, seat, True)
    assert own_piece(world, seat, role) is found


def test_namesakes_are_called_after_their_warbands():
    play = twins("Mine", "Theirs", "Hedge Court")
    assert [each.name for each in play.world.in_play("wizard")] == [
        "Maud of Mine",
        "Maud of Theirs",
        "Maud of Hedge Court",
    ]
    assert [own_piece(play.world, seat, "maud").owner for seat in play.state.seats] == ["p1", "p2", "p3"]


@pytest.mark.parametrize("title", ["Mine", "W" * 64])
def test_warbands_of_one_name_still_share_no_figures_name(title):
    pieces = twins(title, title).world.in_play()
    assert len({fold(piece.name) for piece in pieces}) == len(pieces)


@pytest.mark.parametrize(
    ("seat", "order", "label"),
    [
        ("p1", "Ilka: cast heal on Maud", "Wz"),
        ("p2", "Ilka: cast heal on Maud", "Wz2"),
        ("p2", "Ilka: cast heal on Maud of Mine", "Wz"),
        ("p1", "Ilka: cast bone dart on Maud", "Wz2"),
        ("p2", "Ilka: cast bone dart on Maud", "Wz"),
        ("p2", "Archer: hit Maud", "Wz"),
        ("p1", "Archer: hit Wizard", "Wz2"),
        ("p1", "Archer: hit Archer", "Ar2"),
        ("p2", "Wizard: cast heal on Archer 2", "Ar2"),
    ],
)
def test_a_shared_name_means_a_friend_to_help_and_an_enemy_to_harm(seat, order, label):
    assert target(face_to_face(seat), seat, order) == label


def test_a_shared_name_as_a_place_means_ones_own():
    play = face_to_face("p2")
    assert PieceLandmarks(play.world, play.piece("Ar2")).exact("Maud") == play.piece("Wz2").body


def test_help_for_a_fallen_figure_does_not_go_to_its_namesake():
    play = face_to_face("p2")
    with play.arrange() as context:
        remove(context, context.piece(play.piece("Wz2").id))
    with pytest.raises(NotOnBoard):
        target(play, "p2", "Ilka: cast heal on Maud")
    with pytest.raises(NotOnBoard):
        own_piece(play.world, "p2", "Maud")
    assert target(play, "p2", "Archer: hit Maud") == "Wz"


def test_a_rivals_fallen_figure_does_not_take_a_role_with_it():
    play = face_to_face("p2")
    with play.arrange() as context:
        for label in ("Wz", "Ar", "Tg"):
            remove(context, context.piece(play.piece(label).id))
    assert [own_piece(play.world, "p2", text).label for text in ("Wizard", "Archer")] == ["Wz2", "Ar2"]
    with pytest.raises(NotOnBoard):
        own_piece(play.world, "p1", "Thug")


def test_a_figure_renamed_in_a_game_still_answers_to_orders_already_written():
    play = twins()
    old = play.piece("Tg2").name
    play.do("rename Thug 2 to Salt and Pepper")
    assert {find_piece(text, play.world.in_play()).label for text in (old, "Thug 2", "Salt and Pepper")} == {"Tg2"}
    assert play.piece("Tg2").name == "Salt and Pepper"
    for taken in ("Maud", "Thug 4", "Wz2", "..."):
        with pytest.raises(Unable):
            play.do(f'rename Thug to "{taken}"')
    with pytest.raises(Refusal):
        play.do("rename Thug 4 to Mud")
