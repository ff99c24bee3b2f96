"""Frostgrave with one of the packs in tests/fixtures/frostgrave in force."""

from functools import cache
from pathlib import Path

from data.loader import load_content
from data.packs import read_pack
from rules.core.game.actions import Conclude
from rules.core.game.content_check import check_content
from rules.core.game.definition import CALLED
from rules.frostgrave.game import GAME
from rules.frostgrave.rosters.warband import Warband
from rules.frostgrave.workshop.game import WORKSHOP
from tests.support.frostgrave import duel
from tests.support.playtest import Playtest
from tests.support.postgame import sit, to_battle

_PACKS = Path(__file__).parents[1] / "fixtures" / "frostgrave"


@cache
def _content_with(name):
    base = load_content("frostgrave")
    entries = read_pack((_PACKS / name).read_bytes(), name, base, GAME)
    check_content(GAME, whole := base.plus(entries), entries)
    return whole


class WithPack:
    def __init__(self, name):
        self._name = name

    def content(self):
        return _content_with(self._name)

    def board(self, *figures, **more):
        return duel(Playtest(GAME, self.content()), *figures, **more)

    def sits(self, warband, *faces, **options):
        return sit(warband, *faces, play=Playtest(WORKSHOP, self.content()), books="all", **options)

    def fights(self, warband, **options):
        return to_battle(warband, Playtest(GAME, self.content()), table=24, encounters=False, books="all", **options)


def home_from(play):
    play.run(Conclude(ending=CALLED))
    return Warband.model_validate(play.state.outcome.rosters["p1"])
