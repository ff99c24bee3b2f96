"""The supplements' soldiers and creatures have their printed stat lines, and the rules that are theirs alone."""

import pytest

from rules.frostgrave.figures import make_figure
from rules.frostgrave.game import GAME
from rules.frostgrave.profiles import STATS
from tests.support.enforcement import assert_enforced, disabled
from tests.support.frostgrave import FOE, LOSES, MARK, ME, PAL, RIVAL, WINS, hurt, refused, script
from tests.support.frostgrave_bestiary import PRINTED
from tests.support.frostgrave_probes import (
    BOWMAN,
    CONTENT,
    automatic,
    enforce,
    outnumbered,
    scene,
    strikes,
    suffers,
    withstands,
)

AUTOMATIC = sorted(automatic("soldier", "creature"))
ARMOURED = FOE.but(stats={"armour": 13})
SNAKE = scene([BOWMAN], ("Mark: hit Pal", 15, 5), **hurt(Pal=1))

OWN_RULES = {
    "blood-vampire-hunter": suffers(4, "energy-drain"),
    "pacts-assassin": scene([FOE, ME.but(x=22, y=23)], WINS, **hurt(Foe=8)),
    "pacts-mystic-warrior": strikes(4),
    "thaw-bard": scene(
        [ME.but(stats={"will": 0}), RIVAL.but(spells=("steal-health",))],
        ("Rival: cast steal health at Me", 14, 13),
        **hurt(Me=0),
    ),
    "pacts-bile-hound": strikes(5, foe=ARMOURED),
    "pits-hydra": strikes(10),
    "pits-sewer-slime": withstands(5, pal=PAL.but(stats={"armour": 20})),
    "malcor-mantodeus": outnumbered(4),
    "malcor-coal-man": withstands(3),
    "malcor-bog-man": scene([FOE], (*LOSES, 15, 8), pal=PAL.but(health=1), **hurt(Foe=5)),
    "malcor-glass-spider": scene([FOE], (*LOSES, 15, 5), pal=PAL.but(health=1), **hurt(Foe=5)),
    "magazine-shockray": scene([ARMOURED], ("Foe: hit Pal", 5, 12), **hurt(Foe=4)),
    "magazine-floating-orb": suffers(2),
    "magazine-bog-monster": strikes(6),
    "thaw-banshee": scene([FOE], refused("Pal: hit Foe")),
    "dark-vapour-snake-small": SNAKE,
    "dark-vapour-snake-large": SNAKE,
    "dark-hellcrow": strikes(8),
}


def stat_line(piece):
    return tuple(piece.stats[stat] for stat in STATS)


@pytest.mark.parametrize("entry", AUTOMATIC)
def test_an_automatic_figure_takes_the_table_as_printed(entry):
    figure = MARK.but(profile=entry, health=None)
    scenario = script([PAL, figure], "Pal: done", then=lambda play: stat_line(play.piece("Mark")) == PRINTED[entry])
    assert_enforced(GAME, entry, scenario, lambda entry: disabled(entry.changed(modify=(), permit=(), react=())))


def test_every_figure_is_made_with_its_printed_stat_line():
    assert {entry: stat_line(make_figure(CONTENT, CONTENT[entry])) for entry in PRINTED} == PRINTED


def test_an_automatic_figure_has_every_trait_that_it_lists_and_all_of_them_are_automatic():
    for entry in AUTOMATIC:
        borne = [CONTENT[effect.definition] for effect in make_figure(CONTENT, CONTENT[entry]).effects]
        traits = [each for each in borne if each.kind not in ("gear", "soldier", "creature")]
        assert len(traits) >= len(CONTENT[entry].profile.get("traits", ())), entry
        assert {each.level for each in borne} <= {"auto"}, entry


@pytest.mark.parametrize("entry", OWN_RULES)
def test_a_figures_own_rule_is_enforced(entry):
    enforce(entry, OWN_RULES[entry])


def test_no_own_rule_lacks_a_scenario():
    assert {entry for entry in AUTOMATIC if CONTENT[entry].clauses} == set(OWN_RULES)
