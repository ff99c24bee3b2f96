"""A Frostgrave warband that has just played, and its sitting."""

from rules.frostgrave.game import GAME
from rules.frostgrave.rosters.warband import Item, Member, Report, Warband
from rules.frostgrave.workshop.game import WORKSHOP
from tests.support.playtest import Playtest


def member(name, profile="thug", *items, **fields):
    return Member(name=name, profile=profile, items=things(*items), **fields)


def things(*items):
    """Each is `id` or `id:spell`."""
    return [Item(id=key, spell=spell or None) for key, _, spell in (item.partition(":") for item in items)]


def veterans(*spells, report=None, **fields):
    """A Sigilist with 500gc. With a `report`, as a dict, that game is still to be settled."""
    usual = {
        "name": "Band",
        "school": "sigilist",
        "spells": dict.fromkeys(("push", *spells), 0),
        "wizard": member("Wiz", "wizard", "staff"),
        "apprentice": member("App", "apprentice", "staff"),
        "soldiers": [member("Tom"), member("Dick")],
        "gold": 500,
        "games": 1,
        "unsettled": [] if report is None else [Report(**report)],
    }
    return Warband(**usual | fields)


def sit(warband, *faces, play=None, **options):
    return (play or Playtest(WORKSHOP)).begin(rosters=[warband], faces=faces, **options)


def band(play):
    return play.state.warband


def to_battle(warband, play=None, **options):
    return (play or Playtest(GAME)).begin(rosters=[warband, veterans(name="Rivals", **_RIVALS)], **options)


_RIVALS = {"wizard": member("Foe", "wizard", "staff"), "apprentice": None, "soldiers": []}


def sitting(warband, faces, *steps, then):
    def run(play):
        sit(warband, *faces, play=play)
        for step in steps:
            play.do(*((step,) if isinstance(step, str) else step))
        assert then(band(play)), play.lines

    return run


def just_enough(warband, order, face, then):
    return sitting(warband, (), (order, face), then=then)


def has(*items):
    return lambda warband: warband.vault == things(*items)


def stripped(entry):
    kept = {key: value for key, value in entry.profile.items() if key in ("price", "school", "casting", "categories")}
    return entry.changed(modify=(), permit=(), react=(), profile=kept)
