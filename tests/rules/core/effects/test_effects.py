import pytest

from data.loader import read_entries
from rules.core.content.clauses import Modify, Whose
from rules.core.content.entries import Entry
from rules.core.game.content_check import BadEntry, check_content
from rules.core.geometry.board import Look, Terrain
from rules.core.geometry.shapes import circle
from rules.core.geometry.space import at
from rules.core.offers.refusals import Forbidden
from rules.core.state.effect import Control, Effect, Until
from rules.core.state.events import EffectPrompted
from tests.support import enforcement
from tests.support.playtest import Playtest
from tests.support.tiny.games import WORDS, tower
from tests.support.tiny.tower import CONTENT, TOWER, Loosed, figure


def give(play, name, *effects):
    with play.arrange() as context:
        for effect in effects:
            context.add_effect(
                Effect(definition=effect) if isinstance(effect, str) else effect, context.piece(play.piece(name).id)
            )
    return play


def move_of(play, name="Red Archer"):
    return play.world.stat(play.piece(name), "move")


def next_round(play):
    play.orders("rest: hold")
    play.orders("rest: hold", seat="p2")


@pytest.mark.parametrize(
    ("effects", "move"),
    [
        (["haste"], 16),
        (["haste", "haste"], 16),
        (["mire", "haste"], (12 + 4) / 2),
        (["mire", "haste", "lame"], (6 + 4) / 2),
        (["hobble", "haste"], 3),
        (["haste", "null"], 12),
    ],
)
def test_modifiers_apply_in_the_stated_order_whatever_order_they_came_in(effects, move):
    assert move_of(give(tower(), "Red Archer", *effects)) == move


def test_a_stat_comes_back_when_its_effect_runs_out():
    play = give(tower(), "Red Archer", Effect(definition="haste", until=Until(moment="round-end", count=2)))
    moves = []
    for _ in range(2):
        next_round(play)
        moves.append(move_of(play))
    assert moves == [16, 12]


def test_a_duration_tied_to_a_piece_ignores_everybody_elses_moments():
    play = tower()
    until = Until(moment="activation-end", piece=play.piece("Red Archer").id)
    give(play, "Red Archer", Effect(definition="haste", until=until))
    play.do("Red Captain: done")
    assert move_of(play) == 16
    play.do("Red Archer: done")
    assert move_of(play) == 12


def test_a_roll_shows_each_modifier_by_name():
    play = give(give(tower(), "Red Captain", "banner"), "Blue Archer", "blur")
    play.do("Red Archer: hit Blue Archer", 4)
    assert [(each.name, each.amount) for each in play.last(Loosed).roll.modifiers] == [("Banner", 1), ("Blur", -1)]
    assert "🎲4 +1 Banner -1 Blur = 4" in "".join(play.lines)


def test_an_aura_helps_neither_its_bearer_nor_enemies_nor_distant_allies():
    world = give(tower(), "Red Captain", "banner").world
    aims = {piece.name: world.tally("aim", piece).total for piece in world.on_board("figure")}
    assert {name for name, aim in aims.items() if aim} == {"Red Archer"}


def test_an_area_affects_only_those_in_it():
    play = tower()
    with play.arrange() as context:
        context.add_effect(Effect(definition="mire", area=circle((20, 14), 2)))
    assert (move_of(play), move_of(play, "Red Captain")) == (6, 12)


def test_a_use_is_spent_by_a_roll_and_not_by_a_forecast_and_renews():
    play = give(tower(), "Red Archer", "lucky-arrow")
    play.legal()
    play.do("Red Archer: hit Blue Archer", 1)
    assert play.last(Loosed).roll.total == 3
    assert play.world.tally("aim", play.piece("Red Archer")).total == 0
    next_round(play)
    assert play.world.tally("aim", play.piece("Red Archer")).total == 2


def test_a_reaction_replaces_an_outcome_until_its_uses_are_gone():
    play = give(tower(), "Blue Archer", "ward")
    play.do("Red Archer: hit Blue Archer", 6)
    play.do("Red Captain: hit Blue Archer", 6)
    assert play.piece("Blue Archer").counters["health"] == 1


def test_a_forbidden_verb_is_refused_by_name_and_not_offered():
    play = give(tower(), "Red Archer", "peace")
    with pytest.raises(Forbidden) as refused:
        play.do("Red Archer: hit Blue Archer")
    assert refused.value.by == "Peace"
    assert {intent.actor for intent in play.legal() if intent.verb == "hit"} == {play.piece("Red Captain").handle}


def test_control_pieces_and_terrain_all_end_with_their_effect():
    play = tower()
    with play.arrange() as context:
        imp = context.add(figure("Imp", "p1", 5, 5))
        context.add_terrain(Terrain(id="fog", name="Fog", look=Look.FOG, outline=circle((5, 40), 2)))
    spell = Effect(
        definition="haste",
        control=Control(seat="p1", side="p1"),
        pieces=[imp.id],
        terrain=["fog"],
        until=Until(moment="round-end"),
    )
    give(play, "Blue Archer", spell)
    play.do("Blue Archer: hit Blue Captain", 1)
    next_round(play)
    assert play.piece("Blue Archer").controller == "p2"
    assert (imp.id in play.state.pieces, len(play.state.board.terrain)) == (False, 1)


def test_a_figure_falls_when_the_floor_under_it_is_removed():
    play = tower()
    with play.arrange() as context:
        context.piece(play.piece("Red Archer").id).position = at(30, 30, 6, "keep")
        context.remove_terrain("keep")
    assert play.piece("Red Archer").position == at(30, 30)


def test_a_prompted_entry_is_raised_at_its_moment_without_blocking():
    play = give(tower(), "Red Archer", "trinket")
    next_round(play)
    assert (play.last(EffectPrompted).name, play.referee.waiting_on()) == ("Trinket", ("p1", "p2"))


@pytest.fixture
def harness(monkeypatch):
    monkeypatch.setattr(enforcement, "load_content", lambda _: CONTENT)
    monkeypatch.setattr(enforcement, "Playtest", lambda game, content: Playtest(game, content, WORDS))
    return enforcement.assert_enforced


def test_the_harness_accepts_an_entry_that_changes_the_state(harness):
    harness(TOWER, "ward", lambda play: give(play.begin(2), "Blue Archer", "ward").do("Red Archer: hit Blue Archer", 6))


@pytest.mark.parametrize(
    ("entry", "scenario"),
    [("trinket", next_round), ("lucky-arrow", lambda play: play.do("Red Archer: hit Blue Archer", 6))],
    ids=["only wording differs", "only its own uses differ"],
)
def test_the_harness_rejects_an_entry_that_changes_nothing(harness, entry, scenario):
    with pytest.raises(AssertionError, match="changes nothing"):
        harness(TOWER, entry, lambda play: scenario(give(play.begin(2), "Red Archer", entry)))


@pytest.mark.parametrize(
    ("line", "field"),
    [
        ('modify = [{ value = "speed", add = 1 }]', "modify 1, value"),
        ('modify = [{ value = "move", when = { not = "raining" } }]', "modify 1, when 1, not"),
        ('react = [{ on = "teatime", do = ["remind"] }]', "react 1, on"),
        ('react = [{ on = "round-end", do = ["explode"] }]', "react 1, do 1"),
        ('react = [{ on = "round-end", do = ["give"] }]', "react 1, do 1"),
        ('react = [{ on = "round-end", do = [{ give = "haste", count = "x" }] }]', "react 1, do 1, count"),
        ('react = [{ on = "round-end", do = ["absorb"] }]', "react 1, do 1"),
        ('ruling = "nowhere"', "ruling"),
    ],
)
def test_content_that_the_game_would_not_understand_is_refused_by_entry_and_field(line, field):
    entries = read_entries(f'book = "Pack"\n[[charm]]\nname = "Odd"\n{line}', "pack.toml")
    with pytest.raises(BadEntry) as refused:
        check_content(TOWER, CONTENT.plus(entries))
    assert (refused.value.entry, refused.value.field) == ("Odd", field)


def test_a_view_finds_an_aura_that_was_made_up_in_play():
    clause = Modify(value="nerve", add=3, whose=Whose.ALLIES)
    aura = Entry(id="aura", kind="condition", name="Aura", book="", modify=(clause,))
    play = give(tower(), "Red Captain", Effect(definition=aura.id, inline=aura))
    assert [play.world.stat(play.piece(name), "nerve") for name in ("Red Archer", "Blue Archer")] == [3, 0]
