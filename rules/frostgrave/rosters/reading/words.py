"""The words that players use in a warband's list, besides the books' own names. All are as `fold` leaves them."""

from rules.core.model.base import Syntax


def _by_word(**groups: Syntax) -> dict[str, str]:
    return {word.strip(): key for key, words in groups.items() for word in words.split(",")}


LABELS = _by_word(
    title="warband name, band name, title",
    name="name",
    school="school, school of magic, magic school, discipline, school is",
    spells="""spell, spells, spell list, spellbook, spell book, known spells, spells known, starting spells, my spells,
        spells are, my spells are""",
    soldiers="""soldier, soldiers, standard soldiers, specialists, specialist soldiers, henchmen, troops, crew, members,
        spellcasters, spell caster, spell casters, casters, warband, the warband, roster, figures, hirelings, followers,
        additional members, mercenaries, companions""",
    items="""item, items, item slots, gear, equipment, weapon, weapons, magic items, carried, carries, wargear,
        selections, potions""",
    injuries="injury, injuries, permanent injury, permanent injuries",
    mutations="mutation, mutations",
    tricks="trick, tricks, tricks of the trade",
    vault="vault, the vault, wizards vault, in the vault, vault items, stash, storage, loot, inventory",
    base="""base, home base, location, base location, base type, resource, resources, base resource, base resources,
        base upgrades, upgrades, base and base resources""",
    dead="fallen, the fallen, the dead, casualties, graveyard, dead or dismissed",
    notes="note, notes, background, backstory, description, rules, categories, player, campaign, date",
    unowned="wishlist, wish list, shopping list, plans, next purchases, to buy, to hire, to learn",
)
"""Each says what follows it."""

WIZARD_TYPE: Syntax = "Wizard"
"""What a list would have called a wizard that it only implies."""

UNOWNED: frozenset[Syntax] = frozenset(
    """want wanted wish plan planned planning next future later maybe considering considered alternatives sold former
    opponent opponents enemy enemies""".split()  # noqa: SIM905
)
"""One of these in a heading says that the warband does not have what follows."""

STATES = _by_word(
    dead="dead, killed, died, deceased, dismissed, rip",
    absent="injured, wounded, badly wounded, recovering, absent, misses next game, misses the next game",
    nobody="none, no, n a, nil, empty, nothing, none yet, not hired, without",
)
CIRCUMSTANCES = frozenset(("in", "by", "on", "during", "after", "last", "game", "vs", "until"))
"""They lead from a state to how it came about, as in "killed by a troll"."""

FILLERS = frozenset(
    _by_word(
        sorts="""standard, specialist, active, alive, yes, each, stats, class, type, own, own school, aligned,
        aligned school, aligned schools, allied, neutral, neutral school, neutral schools, opposed, primary""",
        spells="""line of sight, los, self only, touch, area effect, out of game, out of game a, out of game b, cn, tn,
        casting number, base cn, reaction""",
        owners="his, her, their",
        headings="""frostgrave, frostgrave warband, frostgrave 2e, 2e, 2nd edition, second edition, wizard sheet,
        warband sheet, warband roster, warband list, attributes, warband information, warband starting fund,
        created with battlescribe, https battlescribe net""",
    )
)
"""They add nothing to what the books already say."""

COLUMNS = _by_word(
    name="name, names, character, character name, soldier name, model name, figure name, custom name",
    type="type, class, role, soldier, soldiers, soldier type, unit, unit type, figure, model, profession, member, job",
    count="count, number, qty, quantity, amount",
    row="#, no, slot, id",
    cost="cost, costs, price, gc, pts, points, cost gc, hire cost",
    gold="gold, gold crowns, treasury",
    move="move, m, mv, mov, movement",
    fight="fight, f",
    shoot="shoot, s",
    armour="armour, armor, a, ar, arm",
    will="will, w",
    health="health, h, hp, max health",
    level="level, lvl, lv",
    experience="experience, xp, exp",
    school="school, school of magic",
    spell="spell, spells, spell name",
    casting="casting number, casting, cn, tn, target, target number, cast, casting no, difficulty, final cn, base cn",
    items="item, items, gear, equipment, weapon, weapons, item slot, item slots, magic item, magic items",
    injuries="injury, injuries, permanent injuries",
    notes="notes, note, status, comments, comment, special",
    vault="vault",
    base="base",
    chosen="known, chosen, selected, select, picked, pick, learnt, learned, taken",
    reference="category, range, description, effect, effects, relation, alignment, penalty, current health",
)
"""The headings of a grid's columns."""

PLURALS = {
    "man": "men",
    "thief": "thieve",
    "wolf": "wolve",
    "infantryman": "infantrymen",
    "crossbowman": "crossbowmen",
    "marksman": "marksmen",
    "staff": "stave",
    "apothecary": "apothecarie",
}
"""The irregular ones, without any final s."""

SYNONYMS = {"armor": "armour", "dmg": "damage", "theif": "thief", "2": "two"} | {
    plural: singular for singular, plural in PLURALS.items()
}
"""For single words, once any final s is gone."""

ALIASES: dict[str, tuple[Syntax, ...]] = {
    "necromancer": ("necro",),
    "imp-spell": ("summon imp",),
    "war-hound": ("warhound", "hound", "war dog", "wardog"),
    "infantryman": ("infantry", "infantry man", "infantrywoman"),
    "crossbowman": ("crossbow man", "xbowman", "crossbowwoman"),
    "marksman": ("markswoman",),
    "man-at-arms": ("woman at arms", "maa"),
    "hand-weapon": ("sword", "axe", "mace", "club", "hammer", "spear", "handweapon", "one handed weapon", "hw"),
    "two-handed-weapon": (
        *("2h weapon", "2hw", "2h", "two handed", "two hander", "great weapon", "greatsword", "great sword"),
        *("two handed sword", "two handed axe", "halberd"),
    ),
    "dagger": ("knife",),
    "crossbow": ("xbow",),
    "staff": ("quarterstaff",),
    "light-armour": ("leather armour",),
    "heavy-armour": ("mail armour",),
}
"""Other names for entries, by id. The rules themselves count a sword or an axe as a hand weapon."""

FIRST_EDITION_SPELLS: tuple[Syntax, ...] = (
    *("Bind Demon", "Create Grimoire", "Forget Spell", "Monstrous Form"),
    *("Restore Life", "Reveal Death", "Reveal Invisible", "Will Power"),
)

NUMBER_WORDS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8}
NAME_LINKS = frozenset(("the", "of", "de", "von", "van", "der", "du", "la", "le", "al", "ap", "ibn"))
"""The words of a name that take no capital."""

BUDGETS = (400, 500)
"""What a new wizard has to spend, in the second edition and in the first."""
