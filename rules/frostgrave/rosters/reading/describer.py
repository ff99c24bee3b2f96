"""Adding each phrase of a typed list to its description, by what has come before it."""

from rules.core.model.names import fold
from rules.core.model.refusals import OverLimit
from rules.core.model.text_keys import text_key
from rules.core.rosters.roster import RosterNote
from rules.frostgrave.profiles import STATS
from rules.frostgrave.rosters.reading.description import (
    MAX_FIGURES,
    Description,
    FigureMention,
    Mention,
    SpellMention,
    quoted,
)
from rules.frostgrave.rosters.reading.index import EFFECTS, FIGURES, HOLDINGS, ITEMS, NameIndex
from rules.frostgrave.rosters.reading.lines import KINDS_UNDER, Clause, is_plural
from rules.frostgrave.rosters.reading.phrases import Phrase, Sort
from rules.frostgrave.rosters.reading.words import BUDGETS, WIZARD_TYPE
from rules.frostgrave.rosters.warband import CAPTAIN, PENALTIES

_JOINING_SPELLS = ("animal-companion", "animate-construct")
"""Beside a creature, these only say how it came."""
_LEAST_COST = 10
_LEAST_CASTING = 5


class Describer:
    """Builds a description from phrases, in order.

    A label such as "Spells" holds for the lines below it, and a figure takes the details that follow it.
    """

    def __init__(self, index: NameIndex) -> None:
        self.description = Description()
        self.section = ""
        self._index = index
        self._lines = 0
        self._number = 0
        self._figure: FigureMention | None = None
        self._casters: dict[str, FigureMention] = {}
        self._adrift = False
        """The last figure was not understood, so its details are nobody's."""
        self._parted = False
        """An empty line has come since the last figure."""
        self._ended = False
        self._titled_wizard = False
        """The wizard's name came from a first line such as "Maud (Witch)", which may turn out to be the title."""
        self._last: Mention | None = None
        """What a number that comes next is about."""
        self._holder = ""
        """A scroll or the like, while the spells that follow are what it holds."""

    def _open_figure(self, figure: FigureMention, kind: str) -> None:
        """Make this the figure that later details are about.

        A spellcaster may be spoken of twice, as under its own heading. Another wizard begins another warband.
        """
        known = None if figure.dead else self._casters.get(kind)
        if known and kind == "wizard" and self._titled_wizard and figure.names and figure.names != known.names:
            self.description.title, known.names, self._titled_wizard = known.names[0], [], False
        if known and (not known.names or figure.names in ([], known.names)):
            known.names, figure = known.names or figure.names, known
        elif known and kind == "wizard" and not known.dead:
            self._ended = True
            self._note("second-warband", figure.names[0])
        else:
            self.description.figures.append(figure)
            if kind in ("wizard", "apprentice", CAPTAIN) and not figure.dead:
                self._casters[kind] = figure
        if len(self.description.figures) > 2 * MAX_FIGURES:
            raise OverLimit(text_key("frostgrave.figures-in-a-warband"), MAX_FIGURES)
        self._figure = self._last = figure
        self._adrift = self._parted = False

    def _read_phrase(self, phrase: Phrase, clause: Clause) -> None:
        match phrase.sort:
            case Sort.LABEL:
                self.section = phrase.key if phrase.key in (*KINDS_UNDER, "dead") else self.section
            case Sort.ENTRY:
                self._read_entry(phrase, clause)
            case Sort.STATE:
                self._read_state(phrase, clause)
            case Sort.FACT:
                self._read_fact(phrase.key, phrase, clause)
            case Sort.COST:
                self._read_cost(phrase, clause)
            case Sort.STATS | Sort.ADVANCE:
                self._read_stats(phrase)
            case Sort.COUNT | Sort.NUMBER:
                self._read_number(phrase, clause)
            case Sort.TEXT | Sort.QUOTED:
                self._read_text(phrase, clause)
            case Sort.REMARK:
                self._leave_out(phrase.text)

    def _read_entry(self, phrase: Phrase, clause: Clause) -> None:
        found, mention = phrase.found[0], self._mention(phrase)
        if self._holder and any(each.entry.kind == "spell" for each in phrase.found):
            mention.text = f"{self._holder} of {phrase.text}"
            self._add_item(mention)
        elif found.lacks_spell and fold(phrase.text).endswith("s"):
            self._holder = found.entry.name
        elif phrase.is_one_of(*ITEMS):
            self._add_item(mention)
            heads_a_list = "s:" in phrase.text or (":" in phrase.text and self.section == "vault")
            if found.spell and heads_a_list:
                self._holder = found.entry.name
                # In "3 Grimoires: Heal, Fog, Wall" the number is of them all.
                if any(each.is_one_of("spell") for each in clause.phrases[clause.phrases.index(phrase) + 1 :][:1]):
                    mention.count = 1
            elif found.spell:
                self._holder = ""
        elif phrase.is_one_of("spell"):
            self._add_spell(phrase, clause)
        elif phrase.is_one_of("school"):
            self._read_school(phrase, clause)
        elif phrase.is_one_of(*HOLDINGS):
            self.description.base.append(mention)
            self._last = mention
        elif phrase.is_one_of(*EFFECTS) and (bearer := self._bearer(mention.text)):
            bearer.effects.append(mention)
            self._last = mention
        elif phrase.is_one_of(*FIGURES):
            self._leave_out(phrase.text)

    def _add_spell(self, phrase: Phrase, clause: Clause) -> None:
        if clause.figure and clause.figure.is_one_of("creature") and phrase.found[0].entry.id in _JOINING_SPELLS:
            return
        # One or two beside a soldier are more likely cast on it, or part of its name.
        listed = sum(each.is_one_of("spell") for each in clause.phrases) > 2
        if self.section == "vault" or (clause.figure and not clause.figure.is_one_of("spellcaster") and not listed):
            self._leave_out(phrase.text)
            return
        self._last = SpellMention(phrase.text, self._number)
        self.description.spells.append(self._last)

    def _read_school(self, phrase: Phrase, clause: Clause) -> None:
        """Read a school. Beside spells, or above them, it is only theirs."""
        wizards = clause.figure or self.section == "school" or self._last is self._figure is not None
        theirs = self.section == "spells" or any(
            each.is_one_of("spell") or each.key == "spells" for each in clause.phrases
        )
        school = self.description.school
        if theirs and not wizards:
            return
        if school is None:
            self.description.school = self._mention(phrase)
        elif self._index.find(school.text, ("school",))[:1] != phrase.found[:1]:
            self._leave_out(phrase.text)
        self.section = "" if self.section == "school" else self.section

    def _add_item(self, mention: Mention) -> None:
        self._last = mention
        if self.section in ("vault", "base"):
            self.description.vault.append(mention)
        elif bearer := self._bearer(mention.text):
            bearer.items.append(mention)

    def _bearer(self, text: str) -> FigureMention | None:
        """Whom a detail is about. Before any figure is named, that is the wizard."""
        if self._adrift:
            self._leave_out(text)
            return None
        if self._figure is None:
            last = self._last
            self._open_figure(FigureMention(WIZARD_TYPE, self._number), "wizard")
            self._last = last
        figure = self._figure
        if figure and self._parted and len(self.description.figures) > 1:
            self._note("given", text, figure.names[0] if figure.names else figure.text)
        return figure

    def _read_state(self, phrase: Phrase, clause: Clause) -> None:
        if phrase.key == "dead" and phrase is clause.phrases[0] and not clause.figure:
            self.section = "dead"
            if self._figure and not self._parted and len(clause.phrases) == 1:
                self._note(
                    "dead-heading", phrase.text, self._figure.names[0] if self._figure.names else self._figure.text
                )
        elif phrase.key != "nobody" and (figure := self._bearer(phrase.text)):
            figure.dead, figure.absent = figure.dead or phrase.key == "dead", figure.absent or phrase.key == "absent"

    def _read_fact(self, key: str, phrase: Phrase, clause: Clause) -> None:
        numbers, figure, number = self.description.numbers, self._figure, phrase.numbers[0]
        # On a line of its own it is the wizard's, unless that has been given.
        figures_own = key in ("level", "experience") and (clause.figure or key in numbers)
        if figure and figures_own and figure is not self._casters.get("wizard"):
            numbers = figure.numbers
        if numbers.setdefault(key, number) != number:
            self._leave_out(phrase.text)

    def _read_cost(self, phrase: Phrase, clause: Clause) -> None:
        """Read a sum of gold.

        A sum by itself is the warband's gold. That of a base, or of what is in the vault, no longer matters.
        """
        figure, keys = self._figure, {each.key for each in clause.phrases}
        labelled = "cost" in fold(phrase.text) and not (self._parted or self._adrift)
        if "level" in keys and figure is self._casters.get("wizard"):
            self._read_fact("gold", phrase, clause)
        elif figure and (clause.figure or labelled or self._last is figure or self._last in figure.items):
            figure.costs.append(abs(phrase.numbers[0]))
        elif self._lines == 1:
            self._read_fact("budget" if phrase.numbers[0] in BUDGETS else "total", phrase, clause)
        elif self._last is None and keys.isdisjoint(("soldiers", "spells")):
            self._read_fact("gold", phrase, clause)

    def _read_stats(self, phrase: Phrase) -> None:
        """Read some stats. After an item or a spell, as in "Ring of Will (+1 Will)", they say what that does."""
        if self._last not in (None, self._figure) and (phrase.bracketed or phrase.sort is Sort.ADVANCE):
            self._leave_out(phrase.text)
        elif not phrase.key and len(phrase.numbers) < len(STATS):
            self._leave_out(phrase.text)  # There is no telling which are missing.
        elif figure := self._bearer(phrase.text):
            if phrase.sort is Sort.ADVANCE:
                figure.advances[phrase.key] = figure.advances.get(phrase.key, 0) + phrase.numbers[0]
            else:
                stated = dict(zip([phrase.key] if phrase.key else STATS, phrase.numbers, strict=False))
                figure.stats = stated | figure.stats
                if not stated.items() <= figure.stats.items():
                    self._leave_out(phrase.text)

    def _read_number(self, phrase: Phrase, clause: Clause) -> None:
        number, last, figure = phrase.numbers[0], self._last, clause.figure
        if isinstance(last, SpellMention):
            if phrase.text.startswith("-") and -number < _LEAST_CASTING:
                last.improved = -number
            elif not (phrase.text.startswith("+") and number in PENALTIES.values()):
                last.numbers.append(abs(number))
        elif last and phrase.sort is Sort.COUNT:
            last.count = number
            if figure and last is self._figure:
                figure.count = number
        elif figure and self._figure and number % 5 == 0 and not 0 < number < _LEAST_COST:
            self._figure.costs.append(abs(number))
        elif figure and last is self._figure and 0 < number < _LEAST_COST:
            self._read_figures_number(phrase, figure)
        elif last or not (phrase.text.startswith("+") or self._is_numbering(phrase, clause)):
            self._leave_out(phrase.text)

    def _is_numbering(self, phrase: Phrase, clause: Clause) -> bool:
        """Whether a number only numbers a list, as in "3 - Curse" and "Spells (8)"."""
        place = clause.phrases.index(phrase)
        if place == 0:
            return len(clause.phrases) > 1
        before = clause.phrases[place - 1]
        return before.key in ("spells", "soldiers", "items") or (before.sort is Sort.FILLER and phrase.bracketed)

    def _read_figures_number(self, phrase: Phrase, figure: Phrase) -> None:
        """Read a number beside a figure.

        Both "Thugs (2)" and "Thug: 2" are two thugs. "Thug 2" and "2 - Thug" are the second.
        """
        numbering = phrase.text.startswith("#") or phrase.start < figure.start or not phrase.gap
        if self._figure and (is_plural(figure) or not numbering):
            if figure.count in (None, phrase.numbers[0]):
                self._figure.count = figure.count = phrase.numbers[0]
            else:
                self._leave_out(phrase.text)

    def _read_text(self, phrase: Phrase, clause: Clause) -> None:
        """Read text that names nothing known.

        Under a label it is meant as one of that kind, which the builder will say that it is not.
        """
        mention, description = self._mention(phrase), self.description
        if self.section == "school" and description.school is None:
            description.school, self.section = mention, ""
        elif self.section == "spells" and not (isinstance(self._last, SpellMention) and phrase.gap != ","):
            self._last = SpellMention(phrase.text, self._number)
            description.spells.append(self._last)
        elif self.section == "base":
            description.base.append(mention)
            self._last = mention
        elif self.section in ("items", "vault") or (clause.figure and phrase.bracketed):
            self._add_item(mention)
        else:
            self._leave_out(phrase.text if phrase.count is None else f"{phrase.count} {phrase.text}")

    def _mention(self, phrase: Phrase) -> Mention:
        return Mention(phrase.text, self._number, 1 if phrase.count is None else phrase.count)

    def _leave_out(self, text: str) -> None:
        if text:
            self.description.leave_out(text, self._number)

    def _note(self, why: str, text: str, name: str = "") -> None:
        self.description.notes.append(RosterNote(why, quoted(text), self._number, name))
