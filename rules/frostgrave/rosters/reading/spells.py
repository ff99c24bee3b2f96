"""A description's school and spells, and what its Casting Numbers say about them."""

from rules.core.content.entries import Content
from rules.core.model.refusals import OverLimit
from rules.core.model.text_keys import text_key
from rules.frostgrave.profiles import SpellProfile
from rules.frostgrave.rosters.catalogue import playable
from rules.frostgrave.rosters.reading.description import MAX_SPELLS, Description, SpellMention
from rules.frostgrave.rosters.reading.resolving import Resolver
from rules.frostgrave.rosters.starting_spells import starting_spell_problems
from rules.frostgrave.rosters.warband import EASIEST_CASTING, STARTING_SPELLS, Warband

_APPRENTICES_PENALTY = 2


def add_spells(warband: Warband, description: Description, resolver: Resolver) -> dict[str, SpellMention]:
    """Give the warband its spells and its school.

    The school is left empty unless it is given or only one would allow these spells.
    """
    if len(description.spells) > MAX_SPELLS:
        raise OverLimit(text_key("frostgrave.spells-in-a-warband"), MAX_SPELLS)
    mentions: dict[str, SpellMention] = {}
    for mention in description.spells:
        found = resolver.entry(mention, ("spell",), "spell")
        if found and mentions.setdefault(found.entry.id, mention) is not mention:
            resolver.note("twice", mention, found.entry.name)
    warband.spells = dict.fromkeys(mentions, 0)
    if description.school:
        found = resolver.entry(description.school, ("school",), "school")
        warband.school = found.entry.id if found else ""
    elif len(schools := _possible_schools(warband, resolver.content)) == 1:
        warband.school = schools[0]
        resolver.note("school-deduced", name=resolver.content[warband.school].name)
    return mentions


def _possible_schools(warband: Warband, content: Content) -> list[str]:
    if len(warband.spells) != STARTING_SPELLS:
        return []
    trials = (warband.model_copy(update={"school": school.id}) for school in playable(content, "school"))
    return [trial.school for trial in trials if not any(starting_spell_problems(trial, content))]


def apply_casting_numbers(warband: Warband, mentions: dict[str, SpellMention], resolver: Resolver) -> None:
    """Apply the stated Casting Numbers. A veteran's lower numbers are improvements. Anybody else's are mistakes."""
    content = resolver.content
    if not warband.school:
        if warband.games and (given := [each for each in mentions.values() if each.numbers or each.improved]):
            resolver.lose("casting-needs-school", given[0])
        return
    printed = {spell: content.profile(spell, SpellProfile).casting for spell in mentions}
    own = {spell: warband.casting_number(spell, content) for spell in mentions}
    numbered = [spell for spell, each in mentions.items() if len(each.numbers) == 1 and each.improved is None]
    penalised = [spell for spell in numbered if own[spell] > printed[spell]]
    # Some lists copy the numbers from the spell cards, without the penalties.
    as_printed = len(penalised) > 1 and all(mentions[spell].numbers[0] <= printed[spell] for spell in penalised)
    if as_printed and warband.games:
        resolver.note("without-penalties")
    for spell, mention in mentions.items():
        usual = printed[spell] if as_printed else own[spell]
        unremarkable = {usual, own[spell]}
        if len(mention.numbers) > 1 or not warband.games:
            unremarkable |= {printed[spell]}
        if own[spell] in mention.numbers:
            unremarkable |= {own[spell] + _APPRENTICES_PENALTY}
        stated = min((number for number in mention.numbers if number not in unremarkable), default=None)
        improved = usual - (stated or usual) if mention.improved is None else mention.improved
        if warband.games and 0 < improved <= own[spell] - EASIEST_CASTING:
            warband.spells[spell] = improved
        if (stated := usual - improved if stated is None else stated) != usual - warband.spells[spell]:
            resolver.note("casting", mention, content[spell].name, stated, warband.casting_number(spell, content))
