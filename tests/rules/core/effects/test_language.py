"""The words that every game shares, and the limits on a rule, tried in a Frostgrave skirmish."""

import pytest

from data.faults import BadContent
from data.loader import load_content, read_entries
from data.words import worded
from rules.core.game.content_check import BadEntry, check_content
from rules.core.model.base import GM
from rules.core.orders.reading import read_action
from rules.core.state.effect import Effect
from rules.core.state.events import RuleStopped
from rules.frostgrave.game import GAME
from tests.support.frostgrave import FOE, MARK, ME, PAL, act, duel, end_turn, observe
from tests.support.playtest import Playtest

BUILT_IN = load_content("frostgrave")


def content_with(rules, more=""):
    entries = read_entries(
        f'book = "B"\nlevel = "auto"\n[[trait]]\nname = "Odd"\n{rules}\n{more}', "pack", base=BUILT_IN
    )
    content = BUILT_IN.plus(entries)
    check_content(GAME, content, entries)
    return content


def with_rule(rules, *figures, more=""):
    return duel(Playtest(GAME, content_with(rules, more)), *(figures or (ME.but("odd"), PAL, MARK)))


def on_activating(steps, *faces, more=""):
    play = with_rule(f'react = [{{ on = "activation-start", do = [{steps}] }}]', more=more)
    act(play, "Me: move S 1", *faces)
    return play


def losses(play):
    return [observe(play, name)["lost"] for name in ("Me", "Pal", "Mark")]


@pytest.mark.parametrize(
    ("steps", "faces", "lost"),
    [
        # Pal is a friend 2" from Me, and Mark an enemy 6" off.
        ('{ damage = 2, to = { figures = "others", within = 6 } }', (), [0, 2, 2]),
        ('{ damage = 2, to = { figures = "enemies", within = 5.5 } }', (), [0, 0, 0]),
        ('{ damage = 2, to = { figures = "others", order = "nearest", count = 1 } }', (), [0, 2, 0]),
        ('{ each = { figures = "side", within = 3 }, do = [{ damage = { distance = "it" } }] }', (), [0, 2, 0]),
        ('{ damage = "2d6+1" }', (3, 4), [8, 0, 0]),
        ('{ damage = { divide = { sum = [9, "round"], minus = 3 }, by = 2, rounds = "up" } }', (), [4, 0, 0]),
        ('{ if = { has = "undead" }, then = [{ damage = 1 }], else = [{ damage = 2 }] }', (), [2, 0, 0]),
        ('{ repeat = 3, do = [{ once = "only", do = [{ damage = 1 }] }, { damage = 2 }] }', (), [7, 0, 0]),
        ('{ damage = 1 }, "stop", { damage = 5 }', (), [1, 0, 0]),
        ("{ chance = [11, 20], then = [{ damage = 1 }], else = [{ damage = 2 }] }", (10,), [2, 0, 0]),
        (
            '{ roll = "d6", rows = [{ on = [1, 3], do = [] }, { on = [4, 6], do = [{ damage = "rolled" }] }] }',
            (5,),
            [5, 0, 0],
        ),
        ('{ test = "fight", against = 12, failed = [{ damage = "shortfall" }] }', (6,), [4, 0, 0]),
        ('{ test = "fight", against = 12, passed = [{ damage = "margin" }] }', (13,), [3, 0, 0]),
        (
            '{ test = "fight", against = { stat-roll = "fight" }, failed = [{ damage = "shortfall" }] }',
            (9, 6),
            [3, 0, 0],
        ),
        ('{ pay = 3, then = [{ damage = 1, to = { figures = "friends", within = 3 } }] }', (), [3, 1, 0]),
        ("{ pay = 30, then = [{ damage = 1 }] }", (), [0, 0, 0]),
        (
            '{ remember = "n", number = "d6" }, { damage = { remembered = "n" } }, { damage = { remembered = "n" } }',
            (4,),
            [8, 0, 0],
        ),
        (
            '{ choose = [{ option = "A", when = "injured", do = [] }, { option = "B", do = [{ damage = 2 }] }] }',
            (),
            [2, 0, 0],
        ),
        (
            '{ pick = { figures = "others", within = 6 }, prefer = { distance = "it" }, do = [{ damage = 2 }] }',
            (),
            [0, 0, 2],
        ),
    ],
)
def test_steps(steps, faces, lost):
    assert losses(on_activating(steps, *faces)) == lost


def test_a_player_who_has_asked_to_be_asked_chooses():
    options = '{ option = "Mild", do = [{ damage = 1 }] }, { option = "Harsh", do = [{ damage = 4 }] }'
    play = with_rule(f'react = [{{ on = "activation-start", do = [{{ choose = [{options}] }}] }}]')
    play.stand("choosing", "ask")
    act(play, "Me: move S 1")
    play.answer("Harsh")
    assert losses(play) == [4, 0, 0]


def test_steps_that_are_put_off_wait_for_their_moment_and_keep_their_figure():
    put_off = '{ later = [{ damage = 3 }], at = "round-end", count = 2 }'
    play = on_activating(
        f'{{ once = "only", do = [{{ each = {{ figures = "friends", within = 3 }}, do = [{put_off}] }}] }}'
    )
    end_turn(play)
    assert losses(play) == [0, 0, 0]
    act(play, "Me: done")
    end_turn(play)
    assert losses(play) == [0, 3, 0]


def test_a_modifier_can_go_by_an_amount():
    play = with_rule('modify = [{ value = "fight", add = 2, per = { how-many = { figures = "others", within = 6 } } }]')
    assert play.world.stat(play.piece("Me"), "fight") == 2 + 2 * 2


def test_a_use_is_spent_only_if_a_step_did_something():
    reaction = (
        '{ on = "activation-start", spends = true, do = [{ damage = 1, to = { figures = "enemies", within = 1 } }] }'
    )
    play = with_rule(f"uses = 1\nreact = [{reaction}]", ME.but("odd"), PAL.but("odd"), FOE)
    act(play, "Me: done")
    act(play, "Pal: done")
    assert [play.piece(name).effect("odd").spent for name in ("Me", "Pal")] == [0, 1]


PARTS = """
[[part]]
name = "Lash"
takes = { force = "number", whom = "selection" }
do = [{ damage = "$force", to = "$whom" }]
"""


def test_a_part_is_spelt_out_with_its_blanks():
    play = on_activating('{ use = "lash", force = 2, whom = { figures = "enemies", within = 6 } }', more=PARTS)
    assert losses(play) == [0, 0, 2]


def test_an_entry_takes_in_anothers_clauses_on_a_condition():
    figures = ME.but("odd"), PAL.but("odd", lost=1)
    play = with_rule('include = [{ id = "flying", when = "injured" }]', *figures)
    assert [play.world.has(play.piece(name), "flying") for name in ("Me", "Pal")] == [False, True]


@pytest.mark.parametrize(
    ("step", "problem"),
    [
        ('{ use = "lsh", force = 1, whom = "it" }', "the nearest is lash"),
        ('{ use = "lash", forse = 1, whom = "it" }', "the nearest is force"),
        ('{ use = "lash", force = "it", whom = "it" }', "lash needs force"),
        ('{ use = "loop" }', "too deep"),
        ("{ damge = 2 }", "the nearest is damage"),
        ('{ damage = 2, tag = "magic" }', "the nearest is tags"),
        ('{ damage = 2, tags = "magik" }', "the nearest is magic"),
        ('{ if = { number = "d6", above = 3 }, then = [] }', "chance"),
        ("{ add-to-roll = 1 }", "rolling"),
        ('{ later = [{ damage = "face" }] }', "face means nothing"),
        ('{ remember = "on-fire" }, { if = { remembers = "on-fyre" } }', "on-fyre"),
    ],
)
def test_a_fault_in_a_step_is_named(step, problem):
    loop = '[[part]]\nname = "Loop"\ndo = [{ use = "loop" }]'
    with pytest.raises((BadContent, BadEntry)) as refused:
        content_with(f'react = [{{ on = "activation-start", do = [{step}] }}]', PARTS + loop)
    assert problem in worded(refused.value.problem)


def test_a_pack_may_make_up_a_flag_that_it_also_reads():
    rules = 'permit = [{ grants = "blessed" }]\nmodify = [{ value = "fight", add = 1, when = { has = "blessed" } }]'
    play = with_rule(rules)
    assert play.world.stat(play.piece("Me"), "fight") == 3


@pytest.mark.parametrize(
    "clause",
    [
        'permit = [{ grants = "flying", when = { has = "flying" } }]',
        'modify = [{ value = "fight", add = 1, when = { number = { stat = "fight" }, above = 2 } }]',
    ],
)
def test_a_condition_that_turns_on_itself_is_false(clause):
    play = with_rule(clause)
    me = play.piece("Me")
    assert (play.world.has(me, "flying"), play.world.stat(me, "fight")) == (False, 2)


@pytest.mark.parametrize(
    "rules",
    [
        '{ on = "activation-start", do = [{ damage = 1 }, { repeat = 9999, do = [{ heal = 0 }] }] }',
        '{ on = "activation-start", do = [{ damage = 1 }, { repeat = 100, do = [{ summon = "imp" }] }] }',
        '{ on = "activation-start", do = [{ damage = 1 }] }, { on = "hurt", do = [{ heal = 1 }, { damage = 1 }] }',
        '{ on = "activation-start", do = [{ damage = 1 }, { if = %s }] }'
        % ('{ exists = { figures = "all", that = [' * 6 + '"solo"' + "] } }" * 6),
    ],
    ids=["work", "pieces", "depth", "conditions"],
)
def test_a_rule_that_runs_away_is_taken_back_and_the_game_goes_on(rules):
    play = with_rule(f"react = [{rules}]")
    pieces = len(play.state.pieces)
    play.referee.act("p1", read_action(GAME, play.referee.view("p1"), "p1", "Me: move S 1"))
    told = [each for step in play.referee.steps for each in step.told if isinstance(each.event, RuleStopped)]
    assert [(each.event.name, each.audience) for each in told] == [("Odd", (GM,))]
    assert (losses(play), len(play.state.pieces), observe(play, "Me")["y"]) == ([0, 0, 0], pieces, 25)


def test_a_question_after_a_rule_has_run_away_is_asked_once():
    runaway = "{ may = [{ repeat = 9999, do = [{ heal = 0 }] }] }"
    play = with_rule(f'react = [{{ on = "activation-start", do = [{runaway}] }}]', ME, PAL.but("odd"), FOE)
    play.stand("winning", "ask")
    act(play, "Pal: hit Foe", 12, 5)
    play.answer("stay")
    assert (observe(play, "Foe")["lost"], play.referee.questions) == (4, {})
    assert sum(isinstance(event, RuleStopped) for event in play.events) == 1


@pytest.mark.parametrize(("steps", "lost"), [('"cancel"', [0, 0, 0]), ('{ redirect = "other" }', [3, 0, 0])])
def test_a_figure_can_shed_a_spell_or_turn_it_on_its_caster(steps, lost):
    zap = """[[spell]]
name = "Zap"
profile = { school = "witch", casting = 8, target = "enemy" }
react = [{ on = "invoked", do = [{ damage = 1 }, { damage = 2 }] }]"""
    figures = ME, PAL, MARK.but("odd")
    play = with_rule(f'react = [{{ on = "spell-landing", do = [{steps}] }}]', *figures, more=zap)
    with play.arrange() as context:
        context.piece(play.piece("Me").id).counters["spell:zap"] = 8
    act(play, "Me: cast zap at Mark", 15)
    assert losses(play) == lost


def test_a_blow_is_not_struck_if_beginning_the_activation_parts_the_two():
    play = with_rule(
        'react = [{ on = "activation-start", do = [{ push = 3, to = "opponents" }] }]', ME, PAL.but("odd"), FOE
    )
    act(play, "Pal: hit Foe")
    assert (observe(play, "Foe")["y"], observe(play, "Foe")["lost"], observe(play, "Pal")["done"]) == (20, 0, False)


@pytest.mark.parametrize(
    "test", ['{ has = "flying" }', '{ bears = "flying" }', '{ number = { stat = "fight" }, above = 2 }']
)
@pytest.mark.parametrize(("seen_by", "lost"), [(None, 1), ((GM,), 1), (("p1",), 0)])
def test_a_condition_cannot_find_out_a_players_secret(test, seen_by, lost):
    secrets = [Effect(definition=each, seen_by=seen_by) for each in ("flying", "strength")]
    play = with_rule(
        f'react = [{{ on = "activation-start", when = {test}, do = [{{ damage = 1 }}] }}]', ME.but("odd", *secrets)
    )
    act(play, "Me: done")
    assert observe(play, "Me")["lost"] == lost


def test_an_effect_made_up_in_play_can_put_another_to_sleep():
    tough = '[[trait]]\nname = "Tough Hide"\nmodify = [{ value = "armour", add = 3 }]'
    steps = '{ lasting = { permit = [{ forbids = "effect:tough-hide" }] }, to = { figures = "others", within = 3 } }'
    rule = f'react = [{{ on = "activation-start", do = [{steps}] }}]'
    play = with_rule(rule, ME.but("odd"), PAL.but("tough-hide"), MARK, more=tough)
    assert play.world.stat(play.piece("Pal"), "armour") == 13
    act(play, "Me: move S 1")
    assert play.world.stat(play.piece("Pal"), "armour") == 10
    with play.arrange() as context:
        assert context.stat(context.piece(play.piece("Pal").id), "armour") == 10
