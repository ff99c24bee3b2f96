"""A warband in BattleScribe's or New Recruit's tree of selections, as the community's catalogues lay it out."""

import re

from data.battlescribe import Selection
from rules.core.model.names import fold
from rules.frostgrave.profiles import STATS
from rules.frostgrave.rosters.reading.description import Description, FigureMention, Mention, SpellMention
from rules.frostgrave.rosters.reading.index import FIGURES, HOLDINGS, ITEMS, Found, NameIndex
from rules.frostgrave.rosters.reading.words import COLUMNS

_ORNAMENT = re.compile(r"^(?:\d+ ?(?=<))?[\s<>.*-]*|[\s<>*]+$")
"""The catalogues sort their menus with such marks, as in "2 < School of Magic >"."""
_NUMBER = re.compile(r"[+-]?\d{1,5}")
_ADVANCE = re.compile(r"(?:\+?1 |improved? |increased? )?(fight|shoot|will|health)(?: \+?1| increase| stat)?")
_IMPROVEMENT = re.compile(r"improv|reduc|lower|^1\b|casting number|\bb?cn\b")
_GOLD = re.compile(r"starting fund|\d ?gc\b|^gc\b|\bgold\b(?! of)")
_HEADING = re.compile(r"(?:wizard |warband )?(?:attributes|school|information|spells|items|injuries|weapons|stats)")
_HOLDERS = ("scroll", "grimoire")


def describe_roster(roster: Selection, index: NameIndex) -> Description:
    # A catalogue that has a starting fund counts it as points, and all that is spent as negative ones.
    counts_gold = roster.cost is not None and any("starting fund" in fold(each.name) for each in roster.walk())
    reader = _Reader(index, counts_gold=counts_gold)
    reader.description.title = roster.custom_name or roster.name
    for child in roster.children:
        reader.read(child, None, "")
    if counts_gold and roster.cost is not None:
        reader.description.numbers["gold"] = roster.cost
    return reader.description


class _Reader:
    def __init__(self, index: NameIndex, *, counts_gold: bool) -> None:
        self.description = Description()
        self._counts_gold = counts_gold
        self._index = index

    def read(self, selection: Selection, figure: FigureMention | None, within: str) -> None:
        """Reads a selection and those under it. `within` is the folded names of what it stands under."""
        name = _ORNAMENT.sub("", selection.name)
        if selection.notes:
            self.description.leave_out(selection.notes)
        if not selection.number:
            return
        context = fold(" ".join((within, *selection.groups, *(profile.type for profile in selection.profiles))))
        found = None if selection.type in ("force", "category") else self._find(name, figure, selection, context)
        if found is None:
            self._read_unknown(selection, name, figure, within)
            return
        children = selection.children
        if found.entry.kind in FIGURES:
            figure, name = self._add_figure(selection, name, found, context), ""
        elif found.entry.kind == "school":
            self.description.school = self.description.school or Mention(name)
        elif found.entry.kind == "spell":
            children = self._add_spell(selection, name, figure, within)
        elif not (found.entry.profile.get("names_spell") and not found.spell and children):
            children = self._add_belonging(selection, name, found, figure)
        for child in children:
            self.read(child, figure, fold(name))

    def _find(self, name: str, figure: FigureMention | None, selection: Selection, context: str) -> Found | None:
        """The entry that a selection names.

        Shield is a spell in a spellcaster's hands, and Imp is a creature only at the top of the tree.
        """
        casts = figure and self._index.find(figure.text, ("spellcaster",))
        spell_first = (
            "spell" in context.replace("spell caster", "") or any(each in context for each in _HOLDERS) or casts
        )
        kinds = [*(("spell", *ITEMS) if spell_first else (*ITEMS, "spell")), "school", *HOLDINGS, "injury", "trick"]
        if figure is None or selection.type in ("model", "unit"):
            kinds = [*kinds, *FIGURES] if any(each in context for each in _HOLDERS) else [*FIGURES, *kinds]
        return next(iter(self._index.find(name, kinds)), None)

    def _read_unknown(self, selection: Selection, name: str, figure: FigureMention | None, within: str) -> None:
        folded = fold(name)
        is_heading = selection.type in ("force", "category") or _HEADING.fullmatch(folded)
        holds_figures = any(each.type == "model" for child in selection.children for each in child.walk())
        if selection.type == "model" and figure is None and not (holds_figures or is_heading):
            figure = FigureMention(name, names=[selection.custom_name] * bool(selection.custom_name))
            self.description.figures.append(figure)
        elif figure and (advance := _ADVANCE.fullmatch(folded)):
            figure.advances[advance[1]] = figure.advances.get(advance[1], 0) + selection.number
        elif not (selection.children or is_heading or (self._counts_gold and _GOLD.search(folded) and selection.cost)):
            self.description.leave_out(name if selection.number == 1 else f"{selection.number} × {name}")
        for child in selection.children:
            self.read(child, figure, f"{within} {folded}" if figure else folded)

    def _add_figure(self, selection: Selection, name: str, found: Found, context: str) -> FigureMention:
        names = [selection.custom_name] * bool(selection.custom_name)
        figure = FigureMention(name, 0, selection.number, names, dead="dead or dismissed" in context)
        figure.costs = [abs(selection.cost)] if selection.cost else []
        self._read_profiles(selection, figure, is_wizard=found.entry.id == "wizard" and not figure.dead)
        self.description.figures.append(figure)
        return figure

    def _read_profiles(self, selection: Selection, figure: FigureMention, *, is_wizard: bool) -> None:
        for profile in selection.profiles:
            numbers = {
                COLUMNS.get(fold(key), ""): int(number[0])
                for key, value in profile.values.items()
                if (number := _NUMBER.match(value))
            }
            if numbers.keys() >= set(STATS) and not figure.stats:
                figure.stats = {stat: numbers[stat] for stat in STATS}
                progress = {key: numbers[key] for key in ("level", "experience") if numbers.get(key)}
                (self.description.numbers if is_wizard else figure.numbers).update(progress)

    def _add_spell(
        self, selection: Selection, name: str, figure: FigureMention | None, within: str
    ) -> tuple[Selection, ...]:
        """Adds a spell, and returns those of its children that are still to be read."""
        hints = [fold(each) for each in (*(profile.type for profile in selection.profiles), within, *selection.groups)]
        named = ([each for each in _HOLDERS if each in hint] for hint in hints)
        if holder := next((each[0] for each in named if len(each) == 1), None):
            (figure.items if figure else self.description.vault).append(
                Mention(f"{holder.title()} of {name}", 0, selection.number)
            )
        elif figure is None and any(each in hint for hint in hints for each in (*_HOLDERS, "vault")):
            self.description.leave_out(name)
        elif not any(spell.text == name for spell in self.description.spells):
            improvements = [each for each in selection.children if _IMPROVEMENT.search(fold(each.name))]
            self.description.spells.append(SpellMention(name, improved=sum(each.number for each in improvements)))
            return tuple(each for each in selection.children if each not in improvements)
        return selection.children

    def _add_belonging(
        self, selection: Selection, name: str, found: Found, figure: FigureMention | None
    ) -> tuple[Selection, ...]:
        """Adds something that a figure or the warband has, and returns those of its children that are still to be read.

        One may say what a weapon's magic is.
        """
        mention, children = Mention(name, 0, selection.number), selection.children
        if len(children) == 1 and self._index.exact(whole := f"{name} {_ORNAMENT.sub('', children[0].name)}", ITEMS):
            mention.text, children = whole, ()
        if found.entry.kind in HOLDINGS:
            self.description.base.append(mention)
        elif found.entry.kind in ITEMS:
            # The number under two archers is that of both together.
            mention.count = max(1, mention.count // figure.count) if figure else mention.count
            (figure.items if figure else self.description.vault).append(mention)
        elif figure:
            figure.effects.append(mention)
        else:
            self.description.leave_out(name)
        return children
