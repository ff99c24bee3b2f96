"""The spells that a new wizard may start with."""

from collections import Counter
from collections.abc import Iterator

from rules.core.content.entries import Content
from rules.frostgrave.profiles import SchoolProfile, SpellProfile
from rules.frostgrave.rosters.faults import WarbandFault
from rules.frostgrave.rosters.warband import Warband, relation

OWN_SPELLS = 3
NEUTRAL_SPELLS = 2


def starting_spell_problems(warband: Warband, content: Content) -> Iterator[WarbandFault]:
    school = content.profile(warband.school, SchoolProfile)
    known = Counter(content.profile(spell, SpellProfile).school for spell in warband.spells)
    wanted = {warband.school: OWN_SPELLS} | dict.fromkeys(school.aligned, 1)
    for each, count in wanted.items():
        if known[each] != count:
            yield WarbandFault("school-spells", content[each].name, found=known[each], limit=count)
    if school.opposed and known[school.opposed]:
        yield WarbandFault("opposed-spell", content[school.opposed].name)
    neutral = [count for each, count in known.items() if relation(warband.school, each, content) == "neutral"]
    if neutral != [1] * NEUTRAL_SPELLS:
        yield WarbandFault("neutral-spells", found=sum(neutral), limit=NEUTRAL_SPELLS)
