"""A warband's list as people type it, read line by line into a description."""

import re

from rules.core.model.names import MAX_NAME, fold
from rules.core.model.refusals import OverLimit
from rules.core.model.text_keys import text_key
from rules.core.rosters.roster import RosterNote
from rules.frostgrave.profiles import STATS
from rules.frostgrave.rosters.reading.describer import Describer
from rules.frostgrave.rosters.reading.description import (
    Description,
    FigureMention,
)
from rules.frostgrave.rosters.reading.index import FIGURES, ITEMS, NameIndex
from rules.frostgrave.rosters.reading.lines import KINDS_UNDER, Clause, clauses_of, is_name_like, is_plural
from rules.frostgrave.rosters.reading.phrases import Phrase, Sort
from rules.frostgrave.rosters.reading.words import COLUMNS, WIZARD_TYPE

MAX_LINES = 1000
MAX_LINE = 8000
MAX_PHRASES = 2000

_ORNAMENT = re.compile(r"""^(?:[^\w"'(\[+-]|_|[+-](?!\d)|\(?\d{1,2}[.)](?=\s|[A-Z]))+|[\s+=#*_<>~-]+$""")
_SEMICOLON = re.compile(r"""((?:"[^"]*"|\([^()]*\)|[^;])+)""")
_LOOKALIKES = str.maketrans("：，（）−‘’“”<>", ":,()-''\"\"  ")
_SUM = r"\d[\d,]{0,7}(?: ?(?:gc|xp))?"
_WORKING = re.compile(
    rf"""("[^"]*")|(?<![\w,])\+?{_SUM}(?:(?: ?[-+] ?{_SUM}){{1,20}} ?=| ?(?:-+>|=>|→)) ?(?=[-+]?\d)""", re.IGNORECASE
)
"""All but the result of "120 + 50 = 170" or "3 -> 4", unless it is in a quoted name."""
_ARROW = re.compile(r"->|=>|→")
_AMOUNT = re.compile(_SUM, re.IGNORECASE)
_SHORTEST_NUMBERING = 3
_SET_APART = ("dead", "unowned", "notes")
"""The sections that an empty line ends."""
_DETAILS = (Sort.STATS, Sort.COST, Sort.ADVANCE)


def describe(text: str, index: NameIndex) -> Description:
    reader = TypedReader(index)
    for number, line in enumerate(re.split(r"\r\n?|\n", text.lstrip("\ufeff")), 1):
        reader.read(line, number)
    return reader.description


class TypedReader(Describer):
    """Judges each line as a whole: a title, a name, something unknown, or figures and their details."""

    def __init__(self, index: NameIndex) -> None:
        super().__init__(index)
        self._phrases = 0
        self._names_below = False
        """A spellcaster's name has come on the line below its type."""
        self._just_headed = False
        """The last line was the label of a section that is set apart."""
        self._lacks_number: RosterNote | None = None
        """About the last line, if it was such as "Gold" alone."""
        self._numbered: list[tuple[int, FigureMention]] = []
        """The latest figures, while the numbers before them rise by one."""

    def read(self, text: str, number: int, shown: str = "") -> None:
        """Read one line. `shown` is the line as its author would know it, if `text` was made from it."""
        self._number = number
        if not any(map(str.isalnum, text)):
            self._parted = True
            if self.section in _SET_APART and not self._just_headed:
                self.section = ""
            return
        if len(text) > MAX_LINE:
            raise OverLimit(text_key("frostgrave.characters-in-a-line-of-a-warband"), MAX_LINE)
        *before, now = _ARROW.split(text)
        if before and self.finds_figure(before[-1]) and self.finds_figure(now):
            # In "Thug -> Knight" the one has made way for the other.
            self._leave_out(" ".join(before))
            text = now
        for part in _SEMICOLON.findall(_WORKING.sub(r"\1", text).translate(_LOOKALIKES)):
            self._lines += 1
            if self._lines > MAX_LINES:
                raise OverLimit(text_key("frostgrave.lines-in-a-warband"), MAX_LINES)
            if line := self._with_its_heading(_ORNAMENT.sub("", part)):
                self._read_line(line, shown or line)

    def finds_figure(self, text: str) -> bool:
        return any(clause.figure for clause in clauses_of(text[:MAX_LINE], self._index, "soldiers", first=False))

    def skip_figure(self, shown: str, number: int) -> None:
        """Leave out a figure of no known type, which must not hand its details to the figure above it."""
        self._number, self._adrift = number, True
        self._leave_out(shown)

    def _with_its_heading(self, line: str) -> str:
        """The line, joined to the heading above it if it is that heading's number.

        A number may stand below "Gold" or "Level". Until it comes, that word is listed as not placed.
        """
        heading, self._lacks_number = self._lacks_number, None
        if heading and _AMOUNT.fullmatch(line):
            self.description.notes.remove(heading)
            return f"{fold(heading.text)}: {line}"
        if COLUMNS.get(fold(line)) in ("gold", "level", "experience") and not (
            self.section == "base" and self._index.exact(line)
        ):
            self._leave_out(line)
            self._lacks_number = self.description.notes[-1]
            return ""
        return line

    def _read_line(self, line: str, shown: str) -> None:
        words = fold(line.replace("|", " ")).split()
        if len(words) >= len(STATS) and all(word in COLUMNS for word in words[1:]):
            # The headings of a line of stats, perhaps after whose they are.
            line = "" if words[0] in COLUMNS else line.split()[0]
        clauses = clauses_of(line, self._index, self.section, first=self._lines == 1)
        phrases = [phrase for clause in clauses for phrase in clause.phrases]
        self._phrases += len(phrases)
        if self._phrases > MAX_PHRASES:
            raise OverLimit(text_key("frostgrave.phrases-in-a-warband"), MAX_PHRASES)
        alone = len(phrases) == 1 and not any(clause.names for clause in clauses)
        if (self.section == "unowned" or self._just_headed) and phrases and _begins_afresh(phrases[0]):
            self.section = ""
        # "Dead" just below a figure heads nothing beyond the next empty line.
        self._just_headed = alone and phrases[0].key in _SET_APART and (phrases[0].sort is Sort.LABEL or self._parted)
        if self._ended:
            self._leave_out(shown)
        elif phrases and phrases[0].key in ("notes", "unowned"):
            self.section = phrases[0].key if alone else self.section
            self._leave_out("" if alone else shown)
        elif self.section == "unowned":
            self._leave_out(shown)
        elif phrases and not self._read_opening(clauses[0], line):
            if self._is_foreign(clauses, phrases):
                self._leave_out_line(phrases, shown)
            else:
                self._read_clauses(clauses, line, shown)

    def _read_opening(self, clause: Clause, line: str) -> bool:
        """Takes a title or a name from the start of a line. True if nothing is left of the line."""
        while len(clause.phrases) > 1 and clause.phrases[0].sort is Sort.FILLER and self._lines == 1:
            del clause.phrases[0]
        first, *rest = clause.phrases
        titled = first.key == "title" or (first.key == "soldiers" and "warband" in fold(first.text))
        if first.sort is Sort.LABEL and rest and rest[0].gap and (titled or first.key == "name") and not clause.figure:
            if first.key != "soldiers" or rest[0].sort in (Sort.TEXT, Sort.QUOTED):
                self._take_name(rest[0].text, titled=titled)
                clause.phrases = rest[1:]
        elif clause.figure is None and first.sort in (Sort.TEXT, Sort.QUOTED, Sort.PROSE) and first.count is None:
            self._read_unlabelled_name(clause, line)
        elif clause.figure is None and first.is_one_of("school") and rest and self.section != "spells":
            self._read_wizard_by_school(clause, next((each for each in rest if each.sort is not Sort.FACT), rest[0]))
        return not clause.phrases

    def _read_unlabelled_name(self, clause: Clause, line: str) -> None:
        first, *rest = clause.phrases
        figure, name_like = self._figure, first.sort is Sort.QUOTED or is_name_like(first.text)
        awaited = figure and not figure.names and figure.count == 1 and self.section in ("", "soldiers")
        # Below a bare "Apprentice" it is more likely a misspelt soldier, unless the wizard was named in this way.
        likely = rest or first.sort is Sort.QUOTED or self._names_below or len(self._casters) == 1
        if figure and awaited and likely and name_like and figure in self._casters.values() and self._last is figure:
            figure.names, clause.phrases, self._names_below = [first.text], rest, True
            if not rest and first.sort is not Sort.QUOTED:
                self._note("named", first.text, figure.text)
        elif any(each.is_one_of("school") for each in rest) and not any(each.key == "soldiers" for each in rest):
            self._read_wizard_by_school(clause, first)
        if first in clause.phrases and self._lines == 1 and not any(each.is_one_of("spell", *ITEMS) for each in rest):
            plain = [each for each in clause.phrases if each.sort in (Sort.TEXT, Sort.PROSE)]
            whole = len(plain) == len(clause.phrases)
            # "Exported: today" and a row of several cells are no titles.
            if rest and ((whole and "|" in line) or (rest[0].gap in (":", ",") and not whole and not rest[0].found)):
                return
            title = line[first.start :] if whole else first.text
            if (
                len(title) <= MAX_NAME
                and not title.endswith((".", "?", ":", ","))
                and not any(each.sort is Sort.STATS for each in rest)
            ):
                self.description.title, clause.phrases = title, [] if whole else rest

    def _read_wizard_by_school(self, clause: Clause, name: Phrase) -> None:
        """Read a wizard who is named by school, as in "Witch: Maud" and "Maud, level 6 Witch"."""
        wizard = self._casters.get("wizard")
        spoken = name.sort is Sort.QUOTED or (name.sort is Sort.TEXT and is_name_like(name.text))
        heads_spells = self.section == "spells" or any(each.is_one_of("spell") for each in clause.phrases[:3])
        if spoken and not heads_spells and not (wizard and wizard.names):
            self._open_figure(FigureMention(WIZARD_TYPE, self._number, names=[name.text]), "wizard")
            self._titled_wizard = self._lines == 1
            clause.phrases.remove(name)

    def _take_name(self, name: str, *, titled: bool) -> None:
        if not titled and self._figure and not self._figure.names:
            self._figure.names = [name]
        elif not self.description.title and (titled or not self.description.figures):
            self.description.title = name
        else:
            self._leave_out(name)

    def _is_foreign(self, clauses: list[Clause], phrases: list[Phrase]) -> bool:
        """Whether a line begins with something unknown, on which whatever else it says depends."""
        first = clauses[0].phrases[0]
        if first.sort is Sort.PROSE or (self.section == "notes" and first.sort is Sort.TEXT):
            return True
        listed = sum(phrase.is_one_of("spell", *FIGURES) for phrase in phrases) > 1
        expected = self.section in KINDS_UNDER and self.section != "soldiers" and not clauses[0].figure
        has_stats = any(phrase.sort is Sort.STATS for phrase in phrases)
        unknown = first.sort in (Sort.TEXT, Sort.QUOTED) and not clauses[0].names
        return unknown and not listed and (has_stats or not expected or first.sort is Sort.QUOTED)

    def _leave_out_line(self, phrases: list[Phrase], shown: str) -> None:
        self._leave_out(shown)
        if any(each.sort in (*_DETAILS, Sort.QUOTED) or each.is_one_of(*ITEMS) for each in phrases[1:]):
            self._adrift = self._adrift or phrases[0].sort is not Sort.PROSE
        self._last = None

    def _read_clauses(self, clauses: list[Clause], line: str, shown: str) -> None:
        phrases = [phrase for clause in clauses for phrase in clause.phrases]
        outer, self._last = self.section, None
        self._holder = self._holder if phrases and phrases[0].is_one_of("spell") else ""
        for clause in clauses:
            if clause.figure:
                self._label_before(clause)
                self._add_figure(clause, clause.figure, line)
            if self._ended:
                self._leave_out(shown)
                return
            for phrase in clause.phrases:
                if phrase.sort is Sort.PROSE or (phrase.sort is Sort.LABEL and phrase.key in ("notes", "unowned")):
                    self._leave_out(line[phrase.start :] if phrase is not phrases[-1] or phrase.parts else "")
                    return
                if phrase is not clause.figure:
                    self._read_phrase(phrase, clause)
        if len(phrases) > 1:
            self._holder = ""
            # A label with its value beside it heads no list.
            if self.section in ("school", "items", "injuries", "mutations", "tricks") and self.section != outer:
                self.section = ""

    def _label_before(self, clause: Clause) -> None:
        first = clause.phrases[0]
        if first is not clause.figure and first.key in ("dead", "soldiers"):
            self.section = first.key
        elif self.section not in ("dead", "soldiers"):
            self.section = ""

    def _add_figure(self, clause: Clause, phrase: Phrase, line: str) -> None:
        others = [each for each in clause.phrases if each is not phrase and each.sort not in (Sort.COST, Sort.FILLER)]
        denied = len(others) == 1 and others[0].key == "nobody" and not clause.names
        if denied and (others[0].start < phrase.start or phrase.is_one_of("spellcaster", "captain")):
            self._last, clause.phrases = None, []
            return
        count = phrase.count if phrase.count is not None else max(1, len(clause.names))
        figure = FigureMention(phrase.text, self._number, count, clause.names, dead=self.section == "dead")
        self._open_figure(figure, phrase.found[0].entry.id)
        if clause.guessed and clause.names:
            self._note("named", ", ".join(clause.names), phrase.found[0].entry.name)
        if phrase.written:
            self._note("corrected", phrase.written, phrase.found[0].entry.name)
        counted = phrase.count is not None or any(each.sort in (Sort.COUNT, Sort.NUMBER) for each in others)
        if is_plural(phrase) and phrase.is_one_of("soldier") and not (counted or clause.names):
            self._note("how-many", phrase.text)
        self._follow_numbering(figure, phrase, line)

    def _follow_numbering(self, figure: FigureMention, phrase: Phrase, line: str) -> None:
        """Tell a list's numbering from counts.

        Lines such as "1 Thug", "2 Thug" and "3 Thief" are numbered, which shows only at the third.
        """
        number = phrase.count
        if number is None or is_plural(phrase) or not line.startswith(f"{number} {phrase.text}"):
            self._numbered = []
            return
        follows = self._numbered and self._numbered[-1][0] == number - 1
        self._numbered = [*(self._numbered if follows else ()), (number, figure)]
        if len(self._numbered) == _SHORTEST_NUMBERING:
            self._note("numbering", f"{number} {phrase.text}")
        if len(self._numbered) >= _SHORTEST_NUMBERING:
            for _, each in self._numbered:
                each.count = 1


def _begins_afresh(first: Phrase) -> bool:
    return first.sort in (Sort.LABEL, Sort.FACT) or any(each.entry.id == "wizard" for each in first.found)
