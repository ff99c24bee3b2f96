"""Warbands, as the shared roster commands see them."""

from collections.abc import Mapping, Sequence
from random import Random
from types import MappingProxyType

from rules.core.content.entries import Content, Entry
from rules.core.model.base import Syntax
from rules.core.model.refusals import Refusal
from rules.core.rosters.roster import EXPERIENCE_WORDS, RosterRules
from rules.frostgrave.home import legality
from rules.frostgrave.profiles import FigureProfile, SchoolProfile, WarbandProfile
from rules.frostgrave.rosters import naming
from rules.frostgrave.rosters.catalogue import cost, playable, recruit, spells_of
from rules.frostgrave.rosters.faults import WarbandFault
from rules.frostgrave.rosters.starting_spells import NEUTRAL_SPELLS, OWN_SPELLS
from rules.frostgrave.rosters.text import read, write
from rules.frostgrave.rosters.warband import (
    MOST_SOLDIERS,
    PURSES,
    STARTING_GOLD,
    Item,
    Member,
    Warband,
    relation,
)

_CASTERS_WEAPONS = ("staff", "hand-weapon", "two-handed-weapon")
_GOLD_WORDS: tuple[Syntax, ...] = (
    "gc",
    "gcs",
    "gp",
    "crown",
    "crowns",
    "gold crown",
    "gold crowns",
    "coins",
    "gold coins",
    "gold pieces",
)


class WarbandRules(RosterRules[Warband]):
    roster_type = Warband
    naming_fields = ("spell",)
    purses = MappingProxyType({purse: purse for purse in PURSES})
    currency_words = MappingProxyType({"gold": _GOLD_WORDS, "experience": EXPERIENCE_WORDS})

    def ready(self, content: Content) -> Sequence[Warband]:
        return [
            self.read_ready(entry, content.profile(entry.id, WarbandProfile).lines, content)
            for entry in content.of_kind("warband")
        ]

    def random(self, content: Content, rng: Random) -> Warband:
        school = rng.choice(playable(content, "school"))
        wizard, apprentice = (
            recruit(content[role], (), items=[Item(id=rng.choice(_CASTERS_WEAPONS))])
            for role in ("wizard", "apprentice")
        )
        spells = dict.fromkeys(random_spells(school.id, content, rng), 0)
        name = content.word("frostgrave.random-warband", school=school.name)
        warband = Warband(name=name, school=school.id, spells=spells, wizard=wizard, apprentice=apprentice)
        warband.gold = STARTING_GOLD - cost(warband, content)
        costs = {entry.id: content.profile(entry.id, FigureProfile).cost or 0 for entry in playable(content, "soldier")}
        for _ in range(MOST_SOLDIERS):
            hired = rng.choice([soldier for soldier, gold in costs.items() if gold <= warband.gold])
            warband.soldiers.append(recruit(content[hired], warband.members))
            warband.gold -= costs[hired]
        naming.give_names(warband, warband.members, content)
        return warband

    def problems(self, roster: Warband, content: Content) -> Sequence[Refusal]:
        return list(legality.problems(roster, content))

    def members(self, roster: Warband) -> Sequence[str]:
        return [member.name for member in roster.members]

    def types(self, roster: Warband, content: Content) -> Sequence[str]:
        return [content[member.profile].name for member in roster.members]

    def roles(self, roster: Warband, content: Content) -> Mapping[str, str]:
        return naming.roles(roster, content)

    def rename(self, roster: Warband, member: str, name: str) -> None:
        # A game's report knows the members by the names that they played under.
        if roster.unsettled or roster.interlude.step:
            raise WarbandFault("unsettled")
        roster.rename(roster.named(member), name)

    def spells(self, roster: Warband, content: Content) -> Sequence[str]:
        return [content[spell].name for spell in roster.spells]

    def write(self, roster: Warband, content: Content) -> str:
        return write(roster, content)

    def read(self, text: str, content: Content, name: str) -> Warband:
        return read(text, content, name)

    def lasting_effects(self, roster: Warband, member: str) -> list[str]:
        return next(each.effects for each in roster.members if each.name == member)

    def own_rules(self, roster: Warband) -> Sequence[Entry]:
        casualties = roster.interlude.casualties
        members = [*roster.members, *roster.fallen, *(each.body for each in casualties if each.body)]
        edits = [edit for report in (*roster.unsettled, roster.interlude.report) for edit in report.edits]
        edits += [edit for each in casualties for edit in each.undo]
        kept = [*(each for member in members for each in member.kept), *(edit.kept for edit in edits)]
        return [each.inline for each in kept if each and each.inline]

    def as_new(self, roster: Warband, content: Content) -> Warband:
        def recruited(member: Member) -> Member:
            items = [Item(id=item.id, spell=item.spell) for item in member.items]
            return Member(name=member.name, profile=member.profile, items=items, record=member.record)

        wizard = recruited(roster.wizard).model_copy(update={"profile": "wizard"})
        new = Warband(name=roster.name, school=roster.school, spells=dict.fromkeys(roster.spells, 0), wizard=wizard)
        for member in roster.members[1:]:
            if member.profile == "apprentice" or content[member.profile].kind == "soldier":
                new.add(recruited(member))
        new.gold = STARTING_GOLD - cost(new, content)
        return new

    def has_history(self, roster: Warband) -> bool:
        return (
            roster.games > 0
            or bool(roster.captain or roster.mutations_rolled or roster.experience)
            or any(member.effects or member.kept for member in roster.members)
        )


def random_spells(school: str, content: Content, rng: Random) -> list[str]:
    """Eight spells that a new wizard of this school may start with."""
    neutral = [entry.id for entry in playable(content, "school") if relation(school, entry.id, content) == "neutral"]
    others = [*content.profile(school, SchoolProfile).aligned, *rng.sample(neutral, NEUTRAL_SPELLS)]
    own = rng.sample(spells_of(content, school), OWN_SPELLS)
    return [spell.id for spell in (*own, *(rng.choice(spells_of(content, other)) for other in others))]
