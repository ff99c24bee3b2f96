"""What the phrases of one line are, judged by each other: which names a figure, and which is that figure's name."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise

from rules.core.model.names import MAX_NAME, fold
from rules.frostgrave.rosters.reading.index import FIGURES, HOLDINGS, ITEMS, SHORTEST_TELLING, UNLABELLED, NameIndex
from rules.frostgrave.rosters.reading.phrases import Phrase, Sort, is_described_figure, phrases_of
from rules.frostgrave.rosters.reading.words import LABELS, NAME_LINKS, UNOWNED

KINDS_UNDER = {
    "spells": ("spell",),
    "school": ("school",),
    "soldiers": FIGURES,
    "items": ITEMS,
    "vault": ITEMS,
    "base": HOLDINGS,
    "injuries": ("injury",),
    "mutations": ("mutation",),
    "tricks": ("trick",),
}
"""What each label leads one to expect."""
_MOST_NAME_WORDS = 6
_NAME_LIKE = (Sort.TEXT, Sort.PROSE, Sort.QUOTED)
_TYPES = FIGURES[:-1]
"""Without the creatures, whose names people give to their soldiers."""
_JOINING = re.compile(r"\b(?:with|and|plus)\b|w/|[&+]", re.IGNORECASE)


@dataclass
class Clause:
    """The part of a line that is about one figure, or about none."""

    phrases: list[Phrase]
    figure: Phrase | None = None
    names: list[str] = field(default_factory=list)
    guessed: bool = False
    """Its name might have been meant as something else."""


def is_name_like(text: str) -> bool:
    words = text.split()
    capitals = all(not word.strip("\"'")[:1].islower() or word in NAME_LINKS for word in words)
    return capitals and len(words) <= _MOST_NAME_WORDS and len(text) <= MAX_NAME and any(map(str.isalpha, text))


def is_plural(phrase: Phrase) -> bool:
    """Whether a figure's type is written as several."""
    words, own = fold(phrase.text).split(), fold(phrase.found[0].entry.name).split()
    return any(word.endswith(("s", "men")) and word not in own for word in words)


def clauses_of(line: str, index: NameIndex, section: str, *, first: bool) -> list[Clause]:
    """Split a line into clauses.

    `section` is the label that the line stands under. The `first` line may well be a title.
    """
    written, phrases = _with_held_spells(phrases_of(line, index), index), list[Phrase]()
    _read_heading(written, line)
    for place, phrase in enumerate(written):
        after_figure = bool(phrases) and phrases[-1].is_one_of(*FIGURES)
        if phrase.sort is Sort.LABEL and phrase.key in KINDS_UNDER:
            section = phrase.key
        elif phrase.key == "name" and after_figure and written[place + 1 :]:
            written[place + 1].gap = ":"
            continue
        elif phrase.sort in _NAME_LIKE and ((phrase.gap == ":" and after_figure) or written[place - 1].key == "name"):
            phrases.append(phrase)
            continue
        if _is_name_with_a_type_in_it(written, place, line):
            phrases.append(replace(phrase, sort=Sort.TEXT, found=[]))
            continue
        neighbours = [*written[max(0, place - 1) : place], *written[place + 1 : place + 2]]
        may_be_name = any(
            each.is_one_of(*FIGURES) or (each.is_one_of("school") and section not in KINDS_UNDER) for each in neighbours
        )
        phrases += _identified(phrase, index, section, may_be_title=first and not phrases, may_be_name=may_be_name)
        if phrases[-1].is_one_of(*FIGURES):
            section = "items"
    for before, phrase in pairwise(phrases):
        if phrase.is_one_of(*_TYPES) and _JOINING.search(line, before.end, phrase.start):
            phrase.gap = ","
    _settle_twins(phrases, section)
    return [_with_names(clause, line, index) for clause in _split(phrases)]


def _with_held_spells(phrases: list[Phrase], index: NameIndex) -> list[Phrase]:
    """The phrases, with a scroll or the like joined to the spell after it, however that is spelt or set off."""
    joined: list[Phrase] = []
    for phrase in phrases:
        holder = joined[-1] if joined and phrase.gap in (":", "-", "(") else None
        if holder and holder.found and holder.found[0].lacks_spell and not fold(holder.text).endswith("s"):
            text = f"{holder.text} of {phrase.text}"
            if found := index.find(text, ITEMS):
                joined[-1] = replace(holder, end=phrase.end, found=found, text=text)
                continue
        joined.append(phrase)
    return joined


def _read_heading(phrases: list[Phrase], line: str) -> None:
    """Make a label of words before a colon that do a label's work, as "I took these spells:" and "Next to hire:" do."""
    if not phrases or phrases[0].sort not in (Sort.TEXT, Sort.PROSE) or not line.startswith(":", phrases[0].end):
        return
    words = fold(phrases[0].text).split()
    if not UNOWNED.isdisjoint(words):
        phrases[0].sort, phrases[0].key = Sort.LABEL, "unowned"
    elif words and LABELS.get(words[-1]) == "spells" and not any(each.is_one_of(*ITEMS) for each in phrases[0].parts):
        phrases[0].sort, phrases[0].key = Sort.LABEL, "spells"


def _is_name_with_a_type_in_it(phrases: list[Phrase], place: int, line: str) -> bool:
    """Whether a phrase is somebody's name, though it holds a type.

    It is one if its bearer's own type is beside it: "Thug - Little Archer", or "Ann Knight (Witch)".
    """

    def tied(left: Phrase, right: Phrase) -> bool:
        return right.gap in ("-", "(") and not _JOINING.search(line, left.end, right.start)

    phrase = phrases[place]
    if phrase.count is not None or not any(each.is_one_of("soldier") for each in (phrase, *phrase.parts)):
        return False
    kinds = (*_TYPES, "school") if phrase.sort is Sort.TEXT else ("school",)
    typed_before = any(each.is_one_of(*_TYPES) and tied(each, phrase) for each in phrases[max(0, place - 1) : place])
    typed_after = any(each.is_one_of(*kinds) and tied(phrase, each) for each in phrases[place + 1 : place + 2])
    return is_name_like(phrase.text) and (typed_after or (typed_before and phrase.sort is Sort.TEXT))


def _identified(
    phrase: Phrase, index: NameIndex, section: str, *, may_be_title: bool, may_be_name: bool
) -> list[Phrase]:
    """A phrase with what it names, if that is misspelt, or run together with a name as in "Bors the Knight"."""
    expected = KINDS_UNDER.get(section, ())
    if phrase.sort is Sort.ENTRY:
        phrase.found = index.exact(phrase.text, expected) or phrase.found
        among_spells = section == "spells" and phrase.gap and phrase.is_one_of("creature") and not phrase.bracketed
        # "Knight's items" hires nobody.
        if among_spells or (phrase.is_one_of("soldier") and phrase.text.endswith("'s") and not phrase.count):
            phrase.sort, phrase.found = Sort.TEXT, []
        return [phrase]
    if phrase.sort is not Sort.TEXT:
        return [phrase]
    if len(phrase.text) >= SHORTEST_TELLING:
        found = index.find(phrase.text, expected) or index.find(phrase.text, UNLABELLED)
    elif may_be_name and not phrase.count:
        # Maud is a wizard's name, and not a misspelt Mud.
        found = index.find(phrase.text, ITEMS) if phrase.gap in ("(", ",") else []
    else:
        found = index.find(phrase.text, expected) or index.find(phrase.text, (*FIGURES, "school"))
    titled = may_be_title and fold(phrase.text).startswith("the ")
    if not (found or titled or index.is_real_name(phrase.text)) and (parts := _name_and_type(phrase)):
        return parts
    owned = phrase.parts[0].sort is Sort.FILLER
    if not found and (phrase.count or owned) and phrase.parts[owned:] and is_described_figure(phrase.parts[owned:]):
        kind = phrase.parts[-1]
        return [replace(phrase, sort=Sort.ENTRY, found=kind.found, text=kind.text, written=phrase.text)]
    if not found and (phrase.count or not may_be_name):
        found = index.find(phrase.text, FIGURES if phrase.count and not expected else expected, cut_short=True)
    if len({each.entry.name for each in found}) == 1:
        phrase.sort, phrase.found = Sort.ENTRY, found
    return [phrase]


def _name_and_type(phrase: Phrase) -> list[Phrase]:
    typed = [part for part in phrase.parts if part.is_one_of(*_TYPES, "school") and not is_plural(part)]
    ends = [part for part in (phrase.parts[-1], phrase.parts[0]) if part in typed]
    if not ends or phrase.count not in (None, 1) or any(part.sort is Sort.LABEL for part in phrase.parts):
        return []
    others = [part for part in phrase.parts if part not in typed]
    if any(others[0].start < part.start < others[-1].end for part in typed):
        return []
    offset = phrase.parts[0].start
    text = phrase.text[others[0].start - offset : others[-1].end - offset]
    name = text.removesuffix(" the").removesuffix(" The")
    if not is_name_like(name) or name.split()[0] in NAME_LINKS or fold(name) in ("my", "the", "our", "new"):
        return []
    named = Phrase(Sort.QUOTED if name != text else Sort.TEXT, others[0].start, others[-1].end, text=name)
    parts = [replace(part, gap="") for part in sorted((*typed, named), key=lambda part: part.start)]
    parts[0].gap = phrase.gap
    return [replace(part, bracketed=phrase.bracketed) for part in parts]


def _settle_twins(phrases: list[Phrase], section: str) -> None:
    """Decide between entries of the same name.

    Shield and Imp are spells among spells, and otherwise gear and a creature.
    """
    spells = sum(phrase.is_one_of("spell") for phrase in phrases)
    numbered = len(phrases) > 1 and phrases[1].sort is Sort.NUMBER
    for phrase in phrases:
        twin = next((each for each in phrase.found[1:] if each.entry.kind == "spell"), None)
        if twin and (spells > 1 or (section not in ("items", "vault") and (spells or numbered))):
            phrase.found = [twin]


def _split(phrases: list[Phrase]) -> list[Clause]:
    """Group phrases into clauses. A new clause begins with each listed part that has a figure in it."""
    parts: list[list[Phrase]] = []
    for phrase in phrases:
        counted = phrase.count is not None and phrase.is_one_of(*FIGURES)
        if not parts or (not phrase.bracketed and (phrase.gap == "," or counted)):
            parts.append([])
        parts[-1].append(phrase)
    clauses = [Clause([])]
    for part in parts:
        figures = [phrase for phrase in part if phrase.is_one_of(*FIGURES)]
        separate = not any(each.is_one_of("creature") or each.bracketed for each in figures)
        while len(figures) > 1 and figures[1].gap == "" and separate:
            cut = part.index(figures[1])
            clauses.append(Clause(part[:cut], figures.pop(0)))
            part = part[cut:]  # noqa: PLW2901
        figure = min(figures, key=lambda each: each.is_one_of("creature"), default=None)
        if figure and clauses[-1].figure:
            clauses.append(Clause([]))
        clauses[-1].phrases += part
        clauses[-1].figure = clauses[-1].figure or figure
    clauses = [clause for clause in clauses if clause.phrases]
    if len(clauses) > 1 or any(each.key == "soldiers" and fold(each.text) != "soldier" for each in phrases[:1]):
        for phrase in phrases:
            # In a list of figures, a comma parts one from the next, and not a figure from its name.
            phrase.gap = ";" if phrase.gap == "," and not phrase.bracketed else phrase.gap
    return clauses


def _with_names(clause: Clause, line: str, index: NameIndex) -> Clause:
    """The clause, with its figure's names taken out of its phrases."""
    phrases = clause.phrases
    if clause.figure is None:
        return clause
    place = phrases.index(clause.figure)
    several = (clause.figure.count or 1) > 1 or is_plural(clause.figure)
    if taken := _after_colon(phrases[place + 1 :], clause.figure):
        if several or taken[0].sort is Sort.QUOTED:
            clause.names = [phrase.text for phrase in taken if phrase.sort is not Sort.NUMBER]
        else:
            clause.names = [line[taken[0].start : taken[-1].end]]
    elif taken := [phrase for phrase in phrases if phrase.sort is Sort.QUOTED] or _beside(
        phrases, place, several, line
    ):
        taken = taken if several else taken[:1]
        clause.names = [phrase.text for phrase in taken]
        doubtful = taken[0].sort is not Sort.QUOTED and (taken[0].bracketed or _is_run_together(taken[0], phrases))
        clause.guessed = doubtful and not clause.figure.is_one_of("spellcaster", "captain")
        if taken[0].bracketed and doubtful and any(map(index.is_item_word, taken[0].text.split())):
            clause.names, taken = [], []
    clause.phrases = [phrase for phrase in phrases if not any(phrase is each for each in taken)]
    return clause


def _is_run_together(name: Phrase, phrases: list[Phrase]) -> bool:
    place = phrases.index(name)
    return (place > 0 and not name.gap) or any(not each.gap for each in phrases[place + 1 : place + 2] if each.found)


def _after_colon(following: list[Phrase], figure: Phrase) -> list[Phrase]:
    """The name after a colon, as in "Wizard: Maud, the Grey (Staff)".

    A name there may be any word but gear, a school or a number.
    """
    if not following or following[0].gap != ":":
        return []
    first, outside = following[0], [phrase for phrase in following if not phrase.bracketed]
    if first.sort is Sort.QUOTED:
        return [phrase for phrase in outside if phrase.sort is Sort.QUOTED]
    if first.sort in (Sort.ENTRY, Sort.FILLER, Sort.LABEL) and first.count is None:
        return [first] if len(outside) == 1 and not _is_detail(first, figure) else []
    if first.sort not in _NAME_LIKE or (first.sort is Sort.PROSE and len(first.text) > MAX_NAME):
        return []
    taken, all_text = [first], all(phrase.sort is Sort.TEXT for phrase in outside)
    for phrase in following[1:]:
        listed = all_text and phrase.gap in (",", ".") and not phrase.bracketed
        part = phrase.sort in _NAME_LIKE or (phrase.sort is Sort.NUMBER and len(phrase.text) < 3)
        if not (listed or (part and not phrase.gap)):
            break
        taken.append(phrase)
    return taken


def _is_detail(phrase: Phrase, figure: Phrase) -> bool:
    """Whether a phrase after a colon is a detail and not a name.

    List builders put gear after a colon, where others put a name such as Hammer or Poison.
    """
    if phrase.is_one_of("school"):
        return figure.is_one_of("spellcaster")
    own_name = phrase.is_one_of("gear") and fold(phrase.text) == fold(phrase.found[0].entry.name)
    return own_name or (phrase.is_one_of(*ITEMS, "injury") and " " in phrase.text)


def _beside(phrases: list[Phrase], place: int, several: bool, line: str) -> list[Phrase]:
    """The text just before the figure's type or just after it, past any school, level or cost."""
    figure = phrases[place]

    def telling(each: Phrase) -> bool:
        return each.sort in (Sort.TEXT, Sort.PROSE, Sort.LABEL) or (
            each.sort is Sort.ENTRY and not each.is_one_of("school")
        )

    def names(each: Phrase) -> bool:
        wordy = each.sort is Sort.TEXT or each.is_one_of(*FIGURES, "base")
        return wordy and each.count is None and is_name_like(each.text)

    before = [each for each in phrases[:place] if telling(each)][-1:]
    if before and names(before[0]) and not several:
        listed = any(each.gap == ";" for each in phrases[phrases.index(before[0]) + 1 : place + 1])
        if not (listed or _JOINING.search(line, before[0].end, figure.start)):
            return before
    after = [each for each in phrases[place + 1 :] if telling(each)]
    if several:
        return after if all(names(each) and each.gap != ";" for each in after) else []
    return [each for each in after[:1] if names(each) and each.gap != ";"]
