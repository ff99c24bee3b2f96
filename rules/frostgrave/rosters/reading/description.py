"""What a file says about a warband, in its own words, whatever its format."""

from dataclasses import dataclass, field

from rules.core.rosters.roster import RosterNote

MAX_FIGURES = 60
MAX_ITEMS = 500
MAX_SPELLS = 1000
MAX_QUOTED = 80


@dataclass
class Mention:
    """A name as it was written. `line` is 0 in a format that has no lines."""

    text: str
    line: int = 0
    count: int = 1


@dataclass
class SpellMention(Mention):
    numbers: list[int] = field(default_factory=list)
    """Those written beside it, which may be its Casting Number with or without its school's penalty."""
    improved: int | None = None


@dataclass
class FigureMention(Mention):
    """A figure as it was written. `text` is its type."""

    names: list[str] = field(default_factory=list)
    costs: list[int] = field(default_factory=list)
    """Its own and its items'."""
    stats: dict[str, int] = field(default_factory=dict)
    advances: dict[str, int] = field(default_factory=dict)
    """Rises in stats, which count where `stats` is silent."""
    items: list[Mention] = field(default_factory=list)
    effects: list[Mention] = field(default_factory=list)
    """Injuries, mutations and a captain's tricks."""
    numbers: dict[str, int] = field(default_factory=dict)
    """A captain's `level` and `experience`."""
    absent: bool = False
    dead: bool = False


@dataclass
class Description:
    title: str = ""
    school: Mention | None = None
    spells: list[SpellMention] = field(default_factory=list)
    figures: list[FigureMention] = field(default_factory=list)
    numbers: dict[str, int] = field(default_factory=dict)
    """Any of `level`, `experience`, `earned`, `unspent`, `games`, `gold`, `total` and `budget`.

    `earned` is all the experience that the wizard ever gained, and `experience` may be that or what is unspent.
    """
    base: list[Mention] = field(default_factory=list)
    """Its location and resources."""
    vault: list[Mention] = field(default_factory=list)
    notes: list[RosterNote] = field(default_factory=list)

    def leave_out(self, text: str, line: int = 0, why: str = "unread", detail: str = "") -> None:
        self.notes.append(RosterNote(why, quoted(text), line, detail=detail, lost=True))


def quoted(text: str) -> str:
    """The text, cut to enough to be recognised in a note."""
    text = " ".join(text[: 4 * MAX_QUOTED].split())
    return text if len(text) <= MAX_QUOTED else f"{text[: MAX_QUOTED - 1]}…"
