"""Making figures, and reading what they carry and know.

A figure's `counters` hold its Health, each spell's Casting Number as `spell:heal`, and its potions and scrolls as
`pack:poison` and `scroll:heal`, so that a GM can edit any of them. Gear, traits and magic items are its effects.
"""

from collections.abc import Iterable
from copy import deepcopy

from rules.core.content.clauses import CLAUSES
from rules.core.content.entries import Content, Entry
from rules.core.content.script import listed
from rules.core.model.base import SeatId
from rules.core.state.effect import Effect
from rules.core.state.pieces import Piece
from rules.frostgrave.profiles import STATS, FigureProfile, GearProfile, ItemProfile
from rules.frostgrave.rosters.books import TITLES
from rules.frostgrave.rosters.borne import AT_HOME, effects_for_a_game, worn_boosts
from rules.frostgrave.rosters.naming import roles
from rules.frostgrave.rosters.warband import CAPTAIN, Item, Lasts, Member, Warband
from rules.frostgrave.state import View

WIZARD, APPRENTICE, SOLDIER, CREATURE = FIGURES = ("wizard", "apprentice", "soldier", "creature")
CASTERS = (WIZARD, APPRENTICE)
TREASURE = "treasure"
SIGN = "sign"
"""The kind of a rune, a spawn point, or anything else that only marks a spot."""
MUTATION = "mutation"
WILD = "wild"
"""The side of every uncontrolled creature."""

SPELL, PACK, SCROLL = "spell:", "pack:", "scroll:"
WOUNDED_AT = 4

_BOOK_WORDS = frozenset((*TITLES, "red", "wild"))
_MOST_COPIES = 10
_LARGE_HEIGHT = 2.0
_TRAIT_KINDS = ("trait", "minor-demonic-attribute", "major-demonic-attribute")


def make_figure(content: Content, entry: Entry, owner: SeatId | None = None, side: str = WILD) -> Piece:
    # A supplement's entry may lack a number or carry one that only its text explains.
    known = {name: value for name, value in entry.profile.items() if name in FigureProfile.model_fields}
    profile = FigureProfile.model_validate(content[WIZARD].profile | {"label": ""} | known)
    piece = Piece(
        kind=entry.id if entry.id in CASTERS else SOLDIER if entry.id == CAPTAIN else entry.kind,
        name=entry.name,
        label=profile.label or entry.name[:2],
        profile=entry.id,
        owner=owner,
        side=side,
        stats={stat: getattr(profile, stat) for stat in STATS},
        counters={"health": profile.health} | {SPELL + spell: number for spell, number in profile.spells.items()},
        effects=[effect for trait in profile.traits for effect in _trait(content, trait)],
    )
    piece.effects += _reactions(content, profile.spells)
    if entry.clauses:  # Rules that it shares with no other figure.
        piece.effects.append(Effect(definition=entry.id))
    if "large" in profile.traits:
        piece.height = _LARGE_HEIGHT
    for gear in profile.gear:
        if found := _identify(content, gear, ("gear",)):
            give(content, piece, Item(id=found))
    return piece


def _reactions(content: Content, spells: Iterable[str]) -> list[Effect]:
    """Whoever knows a Reaction spell bears it, so that it hears the moment at which it can be cast."""
    entries = [content[spell] for spell in spells if spell in content]
    return [
        Effect(definition=entry.id)
        for entry in entries
        if "reaction" in listed(entry.profile.get("categories")) and any(each.on != "invoked" for each in entry.react)
    ]


def _identify(content: Content, name: str, kinds: tuple[str, ...]) -> str | None:
    """The id of a trait or gear that a profile names without the word for its book that starts the id."""
    if name in content:
        return name
    return next(
        (each.id for kind in kinds for each in content.of_kind(kind) if each.id.partition("-")[2] == name), None
    )


def profile_names(content: Content, what: str) -> list[str]:
    """Every way in which a figure's profile may name a `trait`, or its `gear`."""
    kinds = {"trait": _TRAIT_KINDS, "gear": ("gear",)}.get(what, ())
    ids = [entry.id for kind in kinds for entry in content.of_kind(kind)]
    names = [*ids, *(short for book, _, short in (each.partition("-") for each in ids) if book in _BOOK_WORDS)]
    if what == "trait":
        immunities = (f"immune-to-{spell.id}" for spell in content.of_kind("spell"))
        stacking = [each for each in ids if any(clause.stacks for clause in content[each].modify)]
        copies = (f"{each}-{number}" for each in stacking for number in range(1, _MOST_COPIES + 1))
        borne = (entry.id for kind in ("condition", "mutation") for entry in content.of_kind(kind))
        return [*names, *immunities, *copies, *borne]
    return [*names, *(entry.id for kind in ("item", "potion") for entry in content.of_kind(kind))] if kinds else []


def _trait(content: Content, trait: str) -> list[Effect]:
    """The effects for a trait that a profile names.

    `elemental-resistance-2` is two copies of one trait, and `immune-to-curse` is a trait that names a spell.
    """
    stem, _, number = trait.rpartition("-")
    if found := _identify(content, trait, _TRAIT_KINDS):
        return [Effect(definition=found)]
    if number.isdecimal() and stem in content:
        return [Effect(definition=stem) for _ in range(int(number))]
    spell = trait.removeprefix("immune-to-")
    return [Effect(definition="immune-to-spell", memory={"spell": spell})] if spell in content else []


def member_piece(content: Content, warband: Warband, member: Member, owner: SeatId | None, side: str) -> Piece:
    piece = make_figure(content, content[member.profile], owner, side)
    piece.portrait, piece.role = warband.portraits.get(member.name), roles(warband, content).get(member.name, "")
    piece.effects += effects_for_a_game(warband, member, content)
    fit_out(content, piece, warband, member, "next-game")
    return piece


def fit_out(content: Content, piece: Piece, warband: Warband, member: Member, during: Lasts) -> None:
    """Give a plain figure a member's name, stats, items and spells, and all that rules have kept for it."""
    piece.name = member.name
    for stat, boost in (
        *(warband.wizard if piece.kind in CASTERS else member).boosts.items(),
        *worn_boosts(member, content),
    ):
        piece.stats[stat] += boost
    piece.counters["health"] = int(piece.stats["health"])
    for kept in member.kept:
        if kept.lasts in ("for-good", during) and (kept.inline or kept.definition in content):
            piece.effects.append(Effect(definition=kept.definition, inline=kept.inline))
    for item in member.items:
        give(content, piece, item)
    if piece.kind in CASTERS:
        piece.counters |= {SPELL + spell: warband.casting_number(spell, content) for spell in warband.spells}
        piece.effects += _reactions(content, warband.spells)
    for effect in piece.effects if (memories := warband.memories | member.memories) else ():
        effect.memory = deepcopy(memories.get(effect.definition, {})) | effect.memory


def give(content: Content, piece: Piece, item: Item) -> None:
    entry = content[item.id]
    if entry.kind == "potion" or item.id == "scroll":
        key = SCROLL + item.spell if item.spell else PACK + item.id
        piece.counters[key] = piece.counters.get(key, 0) + 1
        trait = entry.profile.get("while_carried")
        if isinstance(trait, str) and trait in content and not piece.effect(trait):
            piece.effects.append(Effect(definition=trait, inline=_while_carrying(content[trait], item.id)))
        return
    ordinary = (
        content.profile(item.id, GearProfile).in_melee
        if entry.kind == "gear"
        else content.profile(item.id, ItemProfile).replaces
    )
    if ordinary and not piece.effect(ordinary):
        piece.effects.append(Effect(definition=ordinary))
    piece.effects.append(
        Effect(definition=item.id, spent=item.spent, memory={"spell": item.spell} if item.spell else {})
    )


def _while_carrying(trait: Entry, potion: str) -> Entry:
    """A potion is only a count, which much can change, so each clause asks after it."""
    written, asks = trait.model_dump(), {"carries": potion, "of": "bearer"}
    clauses = {
        kind: [clause | {"when": [asks, *listed(clause.get("when", []))]} for clause in written.get(kind, ())]
        for kind in CLAUSES
    }
    return trait.changed(**clauses)


def is_carried(effect: Effect) -> bool:
    """Whether an item's effect is that of one which the figure has with it."""
    return AT_HOME not in effect.memory


def counted(piece: Piece, prefix: str) -> dict[str, int]:
    """A figure's spells, potions or scrolls, by entry id."""
    return {key.removeprefix(prefix): n for key, n in piece.counters.items() if key.startswith(prefix) and n > 0}


def figures(view: View) -> list[Piece]:
    return view.on_board(*FIGURES)


def figures_of(view: View, seat: SeatId | None) -> list[Piece]:
    return [piece for piece in figures(view) if piece.controller == seat]


def foes(view: View, piece: Piece) -> list[Piece]:
    team = piece.team
    return [other for other in figures(view) if other.team != team]


def is_caster(piece: Piece) -> bool:
    return piece.kind in CASTERS


def health(piece: Piece) -> int:
    return piece.counters.get("health", 1)


def full_health(view: View, piece: Piece) -> int:
    return int(view.stat(piece, "health"))


def is_wounded(view: View, piece: Piece) -> bool:
    return (
        view.state.options.wounded
        and ((health(piece) <= WOUNDED_AT and health(piece) < full_health(view, piece)) or view.has(piece, "wounded"))
        and not view.has(piece, "never-wounded")
    )


def weapons(view: View, piece: Piece, *, ranged: bool | None = None) -> dict[str, GearProfile]:
    """A figure's weapons by id, most damaging first."""
    content = view.content
    gear = [effect.definition for effect in piece.effects if not effect.inline]
    grown = [(each, content[each].profile.get("strikes")) for each in gear]
    held = [each for each in gear if content[each].profile.get("weapon")]
    found = [(each, GearProfile(weapon=True, damage=damage)) for each, damage in grown if isinstance(damage, int)]
    found += [
        (each, content.profile(each, GearProfile)) for each in held if not view.forbidder(f"effect:{each}", piece)
    ]
    fitting = [pair for pair in found if ranged in (None, pair[1].range is not None)]
    return dict(sorted(fitting, key=lambda pair: -pair[1].damage))


def keeps_its_distance(view: View, piece: Piece) -> bool:
    """Whether a figure would rather not be in a fight, as spellcasters, shooters and treasure carriers would not."""
    return is_caster(piece) or bool(weapons(view, piece, ranged=True)) or bool(carried(view, piece))


def carried(view: View, piece: Piece) -> list[Piece]:
    sources = [effect.source for effect in piece.effects if effect.definition == "carrying-treasure"]
    return [view.piece(token) for token in sources if token and token in view.state.pieces]
