"""The one way from a description to a warband: all that can be kept is, and the rest is noted."""

from collections.abc import Sequence
from math import ceil

from rules.core.model.names import MAX_NAME, clean_name, fold
from rules.core.rosters.roster import Reading
from rules.frostgrave.rosters.catalogue import cost
from rules.frostgrave.rosters.faults import WarbandFault
from rules.frostgrave.rosters.naming import give_names, is_nameless
from rules.frostgrave.rosters.reading.description import Description, FigureMention, Mention
from rules.frostgrave.rosters.reading.index import HOLDINGS, NameIndex
from rules.frostgrave.rosters.reading.members import check_costs, members_of
from rules.frostgrave.rosters.reading.resolving import Resolver
from rules.frostgrave.rosters.reading.spells import add_spells, apply_casting_numbers
from rules.frostgrave.rosters.reading.words import BUDGETS
from rules.frostgrave.rosters.warband import LEVEL, LEVELS_A_GAME, STARTING_GOLD, STARTING_SPELLS, Member, Warband


def build(description: Description, index: NameIndex, name: str, otherwise: str) -> Reading[Warband]:
    """Build a warband from a description. It is called `name`, or else by its title, or else `otherwise`."""
    resolver = Resolver(index, description.notes)
    made = members_of(description.figures, resolver)
    warband = Warband(name=_name(description.title, name, otherwise, resolver), school="", wizard=made[0][0])
    for member, _ in made[1:]:
        warband.add(member)
    spells = add_spells(warband, description, resolver)
    if not (warband.school or spells or any(figure.text for _, figure in made)):
        raise WarbandFault("no-warband")
    warband.vault = resolver.items(description.vault)
    _add_base(warband, description.base, resolver)
    _add_experience(warband, description.numbers, resolver)
    apply_casting_numbers(warband, spells, resolver)
    if warband.games:
        warband.lacks_spells = len(warband.spells) < STARTING_SPELLS
        _check_levels(warband, description.numbers, resolver)
    else:
        check_costs(made, resolver)
    _add_gold(warband, description.numbers, resolver)
    # Last, so that the notes call a figure what its file does.
    unnamed = [
        member for member, figure in made if is_nameless(member, resolver.content) and not _was_given(member, figure)
    ]
    give_names(warband, unnamed, resolver.content)
    return Reading(warband, sorted(resolver.notes, key=lambda note: (not note.line, note.line)))


def _was_given(member: Member, figure: FigureMention) -> bool:
    """Whether its player wrote its name, as in `Thug: Thug 7`. `Thug: Thug` gives none."""
    return member.name in figure.names and member.name[-1].isdecimal()


def _name(title: str, name: str, otherwise: str, resolver: Resolver) -> str:
    if not fold(title):
        return name or otherwise
    if name and fold(name) != fold(title):
        resolver.note("title", Mention(title), name)
    elif len(title) > MAX_NAME:
        resolver.note("shortened", Mention(title), "", MAX_NAME)
    return name or clean_name(title[:MAX_NAME]) or otherwise


def _add_base(warband: Warband, mentions: Sequence[Mention], resolver: Resolver) -> None:
    for mention in mentions:
        found = resolver.entry(mention, HOLDINGS, "base")
        if found and found.entry.kind == "base":
            if warband.base not in (None, found.entry.id):
                resolver.lose("second", mention, "base")
            warband.base = warband.base or found.entry.id
        elif found and found.entry.profile.get("repeats"):
            resolver.count_items(mention.count)
            warband.resources += [found.entry.id] * mention.count
        elif found:
            if found.entry.id in warband.resources or mention.count > 1:
                resolver.note("twice", mention, found.entry.name)
            warband.resources += [found.entry.id] * (found.entry.id not in warband.resources)


def _add_experience(warband: Warband, numbers: dict[str, int], resolver: Resolver) -> None:
    """Give the warband its level, experience and games.

    Anything that only play can give makes it a veteran, which has at least one game.
    """
    content, given = resolver.content, {key: max(0, number) for key, number in numbers.items()}
    earned = given.get("earned", given.get("experience", 0))
    warband.level = given.get("level", earned // LEVEL)
    spent = warband.level * LEVEL
    warband.experience = given.get("unspent", earned - spent if earned >= spent else earned)
    if spent and earned >= spent and "experience" in given and "unspent" not in given:
        resolver.note("experience", None, "", earned, warband.level, warband.experience)
    kinds = [content[effect].kind for member in warband.members for effect in member.effects]
    warband.mutations_rolled = kinds.count("mutation")
    marks = (warband.level, warband.experience, warband.base, warband.resources, warband.vault, warband.wizard.boosts)
    played = any(marks) or "injury" in kinds or any(member.absent or member.experience for member in warband.members)
    warband.games = given.get("games", 0)
    if played and not warband.games:
        warband.games = max(1, ceil(warband.level / LEVELS_A_GAME))
        resolver.note("games", None, "", warband.games)


def _check_levels(warband: Warband, numbers: dict[str, int], resolver: Resolver) -> None:
    """Note a level that does not match the improvements.

    Each level buys one rise in a stat, one point off a Casting Number or one spell.
    """
    learnt = max(0, len(warband.spells) - STARTING_SPELLS)
    bought = sum(warband.wizard.boosts.values()) + sum(warband.spells.values()) + learnt
    if bought and numbers.keys().isdisjoint(("level", "earned", "experience")):
        warband.level = bought
        resolver.note("level-deduced", None, "", bought)
    elif bought != warband.level:
        resolver.note("levels", None, "", warband.level, bought)


def _add_gold(warband: Warband, numbers: dict[str, int], resolver: Resolver) -> None:
    """Give the warband its gold.

    A new warband's own figure stands only if nothing that was misread or mispriced could explain it.
    """
    spent, stated = cost(warband, resolver.content), numbers.get("gold")
    if warband.games:
        warband.gold = stated or 0
        if stated is None:
            resolver.note("no-gold")
        return
    left = warband.gold = STARTING_GOLD - spent
    explained = left < 0 or any(note.lost or note.why == "cost" for note in resolver.notes)
    if (budget := numbers.get("budget", STARTING_GOLD)) != STARTING_GOLD:
        resolver.note("budget", None, "", budget, STARTING_GOLD)
    if (total := abs(numbers.get("total", spent))) not in (spent, STARTING_GOLD):
        resolver.note("total", None, "", total, spent)
    if stated is not None and stated not in (left, spent, STARTING_GOLD):
        if explained or stated in BUDGETS or stated < 0 or budget != STARTING_GOLD:
            resolver.note("gold", None, "", stated, left)
        else:
            warband.gold = stated
            resolver.note("gold-kept", None, "", stated, left)
