"""How many soldiers a warband may keep, and which of them play."""

from rules.core.content.entries import Content
from rules.frostgrave.home.household import Household
from rules.frostgrave.profiles import FigureProfile
from rules.frostgrave.rosters.warband import MOST_SOLDIERS, MOST_SPECIALISTS, Member, Warband


def placed(home: Household) -> list[Member]:
    """The soldiers who take a place: all but a kennelled hound and its like."""
    return _less_the_exempt(home, home.warband.soldiers, "placeless")


def specialists(home: Household) -> list[Member]:
    """The soldiers who take a specialist's place."""
    trained = [each for each in home.warband.soldiers if home.content.profile(each.profile, FigureProfile).specialist]
    return _less_the_exempt(home, trained, "standard")


def _less_the_exempt(home: Household, soldiers: list[Member], flag: str) -> list[Member]:
    """The soldiers, less one for each clause that grants a flag, and a fit one if there is a choice."""
    for group in home.grantees(flag, soldiers):
        exempt = min((each for each in group if each in soldiers), key=lambda each: each.absent, default=None)
        soldiers = [each for each in soldiers if each is not exempt]
    return soldiers


def spare_places(home: Household, among: list[Member]) -> int:
    """How many places there are for soldiers who stay at home.

    A stand-in takes the place of one `among` these who is recovering.
    """
    recovering = sum(soldier.absent for soldier in among)
    return home.value("lodgers") + (recovering and min(home.value("stand-ins"), recovering))


def soldiers_in_play(home: Household) -> int:
    return home.value("soldiers", MOST_SOLDIERS)


def has_vacancy(home: Household) -> bool:
    return len(placed(home)) < soldiers_in_play(home)


def soldier_limit(home: Household) -> int:
    counted = placed(home)
    return soldiers_in_play(home) + spare_places(home, counted) + len(home.warband.soldiers) - len(counted)


def specialists_in_play(home: Household) -> int:
    legends = any(home.content.profile(each.profile, FigureProfile).legendary for each in home.warband.soldiers)
    return home.value("specialists", MOST_SPECIALISTS - legends)


def members_who_play(warband: Warband, content: Content) -> list[Member]:
    """The members who play the next game. With too many fit soldiers, the last on the roster stay at home."""
    home = Household(warband, content)
    counted, trained = placed(home), specialists(home)
    places, special_places = max(0, soldiers_in_play(home)), max(0, specialists_in_play(home))
    going = [caster for caster in warband.casters if not caster.absent]
    for soldier in (each for each in warband.soldiers if not each.absent):
        counts, special = soldier in counted, soldier in trained
        if places >= counts and special_places >= special:
            going.append(soldier)
            places, special_places = places - counts, special_places - special
    return going


def may_bond(warband: Warband, caster: str, bond: str) -> bool:
    """Whether a spellcaster, named by its profile, may take a companion.

    Each has one at most, and unclaimed ones are the wizard's first.
    """
    masters = [each.master for each in warband.soldiers if bond in each.effects]
    unattached = [role for role in ("wizard", "apprentice") if role not in masters]
    return caster in unattached[masters.count("") :]
