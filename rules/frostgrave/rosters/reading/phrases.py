"""One typed line as its phrases: names from the books, labels, numbers, and text that is none of those."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import pairwise

from rules.core.model.names import fold
from rules.frostgrave.profiles import STATS
from rules.frostgrave.rosters.reading.index import FIGURES, ITEMS, Found, NameIndex
from rules.frostgrave.rosters.reading.words import CIRCUMSTANCES, COLUMNS, FILLERS, LABELS, NUMBER_WORDS, STATES


class Sort(Enum):
    ENTRY = auto()
    LABEL = auto()
    STATE = auto()
    FILLER = auto()
    TEXT = auto()
    PROSE = auto()
    REMARK = auto()
    """It is about the figure before it, and changes nothing."""
    QUOTED = auto()
    FACT = auto()
    """One of a description's `numbers`."""
    COST = auto()
    STATS = auto()
    ADVANCE = auto()
    COUNT = auto()
    NUMBER = auto()


@dataclass
class Phrase:
    """One phrase of a line.

    `gap` is the separator before it: "" for a space, "," in a list, ":", ".", "-", or a bracket.
    """

    sort: Sort
    start: int
    end: int
    key: str = ""
    numbers: list[int] = field(default_factory=list)
    found: list[Found] = field(default_factory=list)
    text: str = ""
    gap: str = ""
    bracketed: bool = False
    count: int | None = None
    parts: list["Phrase"] = field(default_factory=list)
    """Those of a text, some of which may be known on their own."""
    written: str = ""
    """All that was typed, where `text` is only the part of it that is understood."""

    def is_one_of(self, *kinds: str) -> bool:
        return bool(self.found) and self.found[0].entry.kind in kinds


_WORDY = (Sort.ENTRY, Sort.LABEL, Sort.STATE, Sort.FILLER, Sort.TEXT)
_LONGEST_NAME = 9
_SHORTEST_PROSE = 7

_SEPARATOR = re.compile(
    r"""(?P<open>[(\[{])|(?P<close>[)\]}])|(?P<colon>[:=]|(?:called|named)\b)
    |(?P<list>[,|&/·•\t]|\ {3,}|\++(?!\d)|(?:and|plus)\b(?![-']))
    |(?P<stop>\.(?=\ ))
    |(?P<dash>[–—@~→]|[-.!]+(?!\w)|-(?=[^\W\d])|(?:armed\ with|equipped\ with|with|carrying|w/)(?![\w-]))
    |\ """,
    re.VERBOSE | re.IGNORECASE,
)
_GAPS = {"open": "(", "close": ")", "colon": ":", "list": ",", "stop": ".", "dash": "-"}
_WORD = re.compile(r"[+-]?[^\s()\[\]{}:=,|&/·•–—@~→+]+?(?=[-.!]*(?:[\s()\[\]{}:=,|&/·•–—@~→+]|$)|-\d)|\S")
_WITHIN_NAME = re.compile(r"(?:[ (:/]|- |– |,(?= ?\+))*")
_PARTED = re.compile("[(:]| [-–] ")
_QUOTED = re.compile(r""""(?P<double>(?:[^"]|"")+)"(?!\w)|'(?P<single>[^']+)'(?!\w)""")

_IS = r"[ \t]*(?:[:=|,–—]|-(?= ))?[ \t|]*"
_END = r"(?![\w]|[.,]\d)"
_SMALL = r"(?P<n>\d{1,3})(?:\.0+)?"
_LARGE = r"(?P<n>-?(?:\d{1,3}(?:[,.']\d{3})(?!\d)|\d{1,6}))(?:[.,]00?)?"
_SPACED = r"(?P<n>-?(?:\d{1,3}(?:[,.' ]\d{3})(?!\d)|\d{1,6}))(?:[.,]00?)?"
_COINS = r"(?:gold crowns?|gold|crowns?|gcs?|gp|g|pts?|points)"
_LEFT = (
    r"(?:left over|leftover|left|remaining|unspent|spare|saved|banked|in (?:the )?(?:treasury|bank|vault|reserve|hand))"
)
_PURSE = r"(?:gold crowns|gold|crowns|gc|treasury|funds|cash|money|purse|bank|balance)"
_TOTAL = rf"(?:(?:grand )?total(?: cost| spent| {_COINS})?|(?:{_COINS} )?spent|warband cost)"
_XP = r"(?:experience|exp|xp)(?: points)?"
_STAT_WORDS = "|".join(word for word, key in COLUMNS.items() if key in STATS)
_STAT = r"[+-]?\d{1,2}(?:\.0+)?\"?(?:/[+-]?\d{1,2}\b| ?\([+-]?\d{1,2}\))?"
_PATTERNS = [
    (sort, key, re.compile(pattern + _END, re.IGNORECASE))
    for sort, key, pattern in (
        (Sort.FACT, "level", rf"(?:current )?(?:level|lvl|lv)\.?{_IS}{_SMALL}"),
        (Sort.FACT, "level", rf"{_SMALL}(?:st|nd|rd|th)[ -]level"),
        (Sort.FACT, "unspent", rf"(?:(?:unspent|banked|spare) {_XP}|{_XP} \(?{_LEFT}\)?){_IS}{_SPACED}"),
        (Sort.FACT, "unspent", rf"{_LARGE} ?(?:{_XP} {_LEFT}|unspent {_XP})"),
        (Sort.FACT, "earned", rf"(?:total {_XP}|{_XP} (?:total|earned)){_IS}{_SPACED}"),
        (Sort.FACT, "experience", rf"(?:current )?{_XP}{_IS}{_SPACED}(?: ?{_XP})?"),
        (Sort.FACT, "experience", rf"{_LARGE} ?{_XP}(?! ?[:=]? ?\d)"),
        (Sort.FACT, "games", rf"games(?: played)?{_IS}{_SMALL}"),
        (Sort.FACT, "games", rf"(?:after )?{_SMALL} games?(?: played)?"),
        (Sort.FACT, "budget", rf"(?:starting {_PURSE}|budget){_IS}{_LARGE}(?: ?{_COINS})?"),
        (Sort.FACT, "total", rf"{_TOTAL}{_IS}\[?{_LARGE}(?: ?{_COINS})?(?: ?(?:/|of|out of) ?\d+(?: ?{_COINS})?)?\]?"),
        (Sort.FACT, "total", rf"{_LARGE} ?{_COINS} (?:spent|total|in total)"),
        (Sort.FACT, "gold", rf"{_LARGE} ?(?:{_COINS} )?{_LEFT}"),
        (
            Sort.FACT,
            "gold",
            rf"(?:(?:{_LEFT}|current) {_PURSE}|{_PURSE}(?: {_LEFT}| \(gc\))?|{_LEFT}){_IS}{_SPACED}(?: ?{_COINS})?",
        ),
        (Sort.FACT, "gold", rf"treasure{_IS}{_LARGE} ?{_COINS}"),
        (Sort.COST, "", rf"(?:costs?|price){_IS}{_LARGE}(?: ?{_COINS})?"),
        (Sort.COST, "", rf"{_LARGE} ?{_COINS}(?! ?[:=]? ?\d+(?!\d| ?x| [a-z]))"),
        (Sort.COST, "", rf"(?:cost{_IS})?free"),
        (Sort.STATS, "", rf"(?:{_STAT}[ \t|,]+){{5}}{_STAT}"),
        (Sort.STATS, "", rf"(?:{_STAT} ){{3,4}}{_STAT}"),
        (Sort.STATS, "", r"(?:[+-]?\d{1,2} ?/ ?){5}\d{1,2}"),
        (Sort.ADVANCE, "", r"\+(?P<n>\d{1,2}) (?P<stat>move|fight|shoot|will|health)"),
        (Sort.ADVANCE, "", r"(?P<stat>health):? ?\+(?P<n>\d{1,2})"),
        (Sort.STATS, "", rf"(?P<stat>{_STAT_WORDS})[ \t]*[:=|]?[ \t]*(?P<n>{_STAT})"),
        (Sort.COUNT, "before", r"(?P<n>\d{1,3}) ?(?:[x×*](?: |(?-i:(?=[A-Z]))))(?P<end>)\w+"),
        (Sort.COUNT, "after", r"[x×] ?(?P<n>\d{1,3})"),
        (Sort.COUNT, "after", r"(?P<n>\d{1,3})[x×]"),
    )
]
_NUMBER = re.compile(r"(?:cn|tn|#)?(?P<n>[+-]?\d{1,4})(?:\.0+)?\+?(?!\w|\.\d)", re.IGNORECASE)
_PAIR = re.compile(r"(?:a )?(?:pair|couple|brace) of(?= )", re.IGNORECASE)
_FIRST_NUMBER = re.compile(r"[+-]?\d+")


def phrases_of(line: str, index: NameIndex) -> list[Phrase]:
    chunks: list[list[Phrase]] = []
    position, depth, gap = 0, 0, ""
    previous: Phrase | None = None
    while position < len(line):
        if separator := _SEPARATOR.match(line, position):
            depth = max(0, depth + (separator.lastgroup == "open") - (separator.lastgroup == "close"))
            if separator.lastgroup and (gap in ("", ")", "-", ".") or separator.lastgroup == "open"):
                gap = _GAPS[separator.lastgroup]
            position = separator.end()
            continue
        phrase = previous = _phrase_at(line, position, index, previous)
        phrase.text = phrase.text or line[phrase.start : phrase.end]
        phrase.gap, phrase.bracketed = gap, depth > 0
        if gap or not chunks:
            chunks.append([])
        chunks[-1].append(phrase)
        position, gap = phrase.end, ""
    return [phrase for chunk in chunks for phrase in _counted(_joined(chunk, line))]


def _phrase_at(line: str, start: int, index: NameIndex, previous: Phrase | None) -> Phrase:
    """The longest phrase that starts here."""
    if quote := _QUOTED.match(line, start):
        text = quote["single"] or quote["double"].replace('""', '"')
        return Phrase(Sort.QUOTED, start, quote.end(), text=text)
    named = _name_at(line, start, index)
    # The Treasury is a base as well as a purse.
    if named and previous and previous.key == "base" and named.is_one_of("base"):
        return named
    label = _label_at(line, start)
    # "Spells: Shield" is no Spell Shield.
    if label and label.sort is Sort.LABEL and label.key != "items" and line.startswith(":", label.end):
        named = None
    if choices := [each for each in (named, label, _numbers_at(line, start)) if each]:
        return max(choices, key=lambda each: each.end)
    if number := _NUMBER.match(line, start):
        return Phrase(Sort.NUMBER, start, number.end(), numbers=[int(number["n"])])
    if pair := _PAIR.match(line, start):
        return Phrase(Sort.TEXT, start, pair.end(), numbers=[2])
    word = _WORD.match(line, start)
    return Phrase(Sort.TEXT, start, word.end() if word else start + 1)


def _name_at(line: str, start: int, index: NameIndex) -> Phrase | None:
    """The longest name from the books that starts here.

    Only an item's name runs on past a bracket or a colon, as "Scroll (Heal)" does.
    """
    longest, position = None, start
    for _ in range(_LONGEST_NAME):
        word = _WORD.match(line, position)
        if word is None or not fold(word[0]) or not index.could_hold(word[0]):
            break
        text = line[start : word.end()]
        closes = text.count("(") > text.count(")")
        ends = fold(word[0]) not in ("of", "the") and (not closes or line.startswith(")", word.end()))
        if ends and (found := _entries_named(text, index)):
            longest = Phrase(Sort.ENTRY, start, word.end() + closes, found=found)
        gap = _WITHIN_NAME.match(line, word.end())
        position = gap.end() if gap else word.end()
    return longest


def _entries_named(text: str, index: NameIndex) -> list[Found]:
    """The entries that a text names exactly.

    A "the" before it may belong to somebody's name, as in "Bors the Knight".
    """
    found = index.exact(text, ITEMS) if _PARTED.search(text) else index.exact(text)
    lead = fold(text).partition(" ")[0]
    return [each for each in found if lead not in ("of", "the") or fold(each.entry.name).startswith(f"{lead} ")]


def _label_at(line: str, start: int) -> Phrase | None:
    longest = None
    words = re.match(r"(?:n/a\b|[\w']+(?: +|://|\.(?=\w))?){1,4}", line[start : start + 60], re.IGNORECASE)
    for word in re.finditer(r"[\w']+", words[0]) if words else ():
        end, key = start + word.end(), fold(line[start : start + word.end()])
        if line[end : end + 1] == "-" and line[end + 1 : end + 2].isalpha():
            continue
        if key in LABELS:
            longest = Phrase(Sort.LABEL, start, end, LABELS[key])
        elif key in STATES:
            longest = Phrase(Sort.STATE, start, end, STATES[key])
        elif key in FILLERS:
            longest = Phrase(Sort.FILLER, start, end)
    return longest


def _numbers_at(line: str, start: int) -> Phrase | None:
    for sort, key, pattern in _PATTERNS:
        if found := pattern.match(line, start):
            groups = found.groupdict()
            if sort is Sort.STATS:
                numbers = _stats_in(groups.get("n") or found[0])
            else:
                numbers = [int(re.sub(r"[^-\d]", "", groups.get("n") or "0"))]
            stat = COLUMNS.get(fold(groups.get("stat") or ""))
            return Phrase(sort, start, found.end("end") if "end" in groups else found.end(), stat or key, numbers)
    return None


def _stats_in(text: str) -> list[int]:
    """The numbers of a stat line. Of a split stat, as in +2/+3, the first is the true one."""
    values = text.split("/") if text.count("/") == len(STATS) - 1 else re.findall(_STAT, text)
    return [int(number[0]) for value in values if (number := _FIRST_NUMBER.search(value))]


def _joined(chunk: list[Phrase], line: str) -> list[Phrase]:
    """The phrases, with runs of unknown words joined into one.

    A word that is known means nothing alone among others that are not: Dark Tower is no Tower.
    """
    if chunk[0].key in ("dead", "absent") and len(chunk) > 1 and chunk[1].text in CIRCUMSTANCES:
        return [chunk[0], _as_one(chunk[1:], line, Sort.REMARK)]
    for phrase, following in pairwise(chunk):
        if phrase.key == "nobody" and following.is_one_of(*FIGURES):
            # "No apprentice" says no more than leaving it out would.
            following.sort, following.found = Sort.FILLER, []
        elif phrase.key == "nobody":
            phrase.sort, phrase.key = Sort.TEXT, ""
        # A pair of thugs are two, and a pair of boots is one.
        named = following.is_one_of(*FIGURES) if phrase.numbers else following.sort is Sort.ENTRY
        counts = named or (phrase is chunk[0] and is_described_figure(chunk[1:]))
        if phrase.sort is Sort.TEXT and counts and (phrase.numbers or fold(phrase.text) in NUMBER_WORDS):
            phrase.sort, phrase.numbers = Sort.NUMBER, phrase.numbers or [NUMBER_WORDS[fold(phrase.text)]]
    if _tells_of_another(chunk):
        return [_as_one(chunk, line, Sort.REMARK)]
    unknown = sum(phrase.sort is Sort.TEXT for phrase in chunk)
    words = sum(len(phrase.text.split()) for phrase in chunk if phrase.sort in _WORDY)
    if words >= _SHORTEST_PROSE and 2 * unknown >= words:
        return [_as_one(chunk, line, Sort.PROSE)]
    runs: list[list[Phrase]] = [[]]
    for place, phrase in enumerate(chunk):
        in_text = any(each.sort is Sort.TEXT for each in runs[-1])
        goes_on = place + 1 < len(chunk) and chunk[place + 1].sort in _WORDY
        if phrase.sort in _WORDY or (phrase.sort is Sort.NUMBER and in_text and goes_on):
            runs[-1].append(phrase)
        else:
            runs += [[phrase], []]
    return [
        phrase
        for run in runs
        for phrase in ([_as_one(run, line, Sort.TEXT)] if any(each.sort is Sort.TEXT for each in run) else run)
    ]


def is_described_figure(phrases: list[Phrase]) -> bool:
    """Whether these are a figure's type with a word or two before it, as in "goblin thugs"."""
    *words, last = phrases
    return last.is_one_of(*FIGURES[:-1]) and 0 < len(words) <= 2 and all(each.sort is Sort.TEXT for each in words)


def _tells_of_another(chunk: list[Phrase]) -> bool:
    """Whether these phrases speak of figures other than the line's own.

    Neither "killed a thug" nor "1 dead" says that the line's figures are dead. "replaces 2 archers" hires none.
    """
    if [each.sort for each in chunk] == [Sort.NUMBER, Sort.STATE]:
        return True
    verb = chunk[0].sort in (Sort.TEXT, Sort.STATE) and chunk[0].text.islower()
    return verb and len(chunk) > 2 and chunk[1].sort is Sort.NUMBER and chunk[2].is_one_of(*FIGURES)


def _as_one(run: list[Phrase], line: str, sort: Sort) -> Phrase:
    start, end = run[0].start, run[-1].end
    return Phrase(sort, start, end, text=line[start:end], gap=run[0].gap, bracketed=run[0].bracketed, parts=run)


def _counted(chunk: list[Phrase]) -> list[Phrase]:
    """The phrases, with counts joined to their names.

    A number just before a name is how many there are, unless it follows another name, whose number it is.
    """
    kept: list[Phrase] = []
    for phrase in chunk:
        before = kept[-1] if kept else None
        if before and phrase.sort in (Sort.ENTRY, Sort.TEXT) and not phrase.is_one_of("spell", "school"):
            owned = len(kept) > 1 and kept[-2].sort in (Sort.ENTRY, Sort.TEXT) and kept[-2].count is None
            plain = before.sort is Sort.NUMBER and before.text[0] not in "+-#" and not owned
            if plain or (before.sort is Sort.COUNT and not (owned and before.key == "after")):
                phrase.count, phrase.gap, phrase.start = before.numbers[0], before.gap, before.start
                kept.pop()
        kept.append(phrase)
    return kept
