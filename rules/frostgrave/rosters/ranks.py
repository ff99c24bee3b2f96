"""How many soldiers a warband may keep, and which of them play."""

from rules.core.content.entries import Content
from rules.frostgrave.profiles import FigureProfile
from rules.frostgrave.rosters.base_perks import apothecaries, perks
from rules.frostgrave.rosters.warband import MOST_SOLDIERS, MOST_SPECIALISTS, Member, Warband


def placed(warband: Warband, content: Content) -> list[Member]:
    """The soldiers who take a place: all but a kennelled hound and its like."""
    exempt = [perk.kennels for _, perk in perks(warband, content)]
    return _without_one_of_each(warband.soldiers, exempt, content)


def specialists(warband: Warband, content: Content) -> list[Member]:
    """The soldiers who take a specialist's place."""
    trained = [each for each in warband.soldiers if content.profile(each.profile, FigureProfile).specialist]
    return _without_one_of_each(trained, [perk.as_standard for _, perk in perks(warband, content)], content)


def _without_one_of_each(soldiers: list[Member], groups: list[tuple[str, ...]], content: Content) -> list[Member]:
    """The soldiers, less one from each group of profiles, and a fit one if there is a choice."""
    for kinds in filter(None, groups):
        fitting = [
            each
            for each in soldiers
            if each.profile in kinds or content.profile(each.profile, FigureProfile).stands_in_for in kinds
        ]
        exempt = min(fitting, key=lambda each: each.absent, default=None)
        soldiers = [each for each in soldiers if each is not exempt]
    return soldiers


def spare_places(warband: Warband, content: Content, among: list[Member]) -> int:
    """How many places there are for soldiers who stay at home.

    A stand-in takes the place of one `among` these who is recovering.
    """
    recovering = sum(soldier.absent for soldier in among) if apothecaries(warband) else 0
    return sum(perk.lodgers + min(perk.stand_ins, recovering) for _, perk in perks(warband, content))


def soldier_limit(warband: Warband, content: Content) -> int:
    counted = placed(warband, content)
    return MOST_SOLDIERS + spare_places(warband, content, counted) + len(warband.soldiers) - len(counted)


def specialists_in_play(warband: Warband, content: Content) -> int:
    legends = any(content.profile(each.profile, FigureProfile).legendary for each in warband.soldiers)
    return MOST_SPECIALISTS - legends + sum(perk.specialists for _, perk in perks(warband, content))


def members_who_play(warband: Warband, content: Content) -> list[Member]:
    """The members who play the next game. With too many fit soldiers, the last on the roster stay at home."""
    counted, trained = placed(warband, content), specialists(warband, content)
    places, special_places = MOST_SOLDIERS, specialists_in_play(warband, content)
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
