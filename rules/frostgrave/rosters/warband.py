"""A warband as it is stored between games."""

from collections.abc import Container, Iterable
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, JsonValue, model_validator

from rules.core.content.entries import Content, Entry
from rules.core.model.base import Frozen, Model
from rules.core.model.names import MAX_NAME
from rules.core.model.tally import Tally
from rules.core.model.text_keys import Text, text_key
from rules.core.rosters.roster import UNWRITTEN_IF_BLANK, Count, Roster
from rules.frostgrave.profiles import SchoolProfile, SpellProfile
from rules.frostgrave.upgraders.rosters import undone_rebirth

STARTING_GOLD = 400
STARTING_SPELLS = 8
MOST_SOLDIERS = 8
MOST_SPECIALISTS = 4
PENALTIES = {"own": 0, "aligned": 2, "neutral": 4, "opposed": 6}

LEVEL = 100
"""The experience that a level costs."""
PURSES = ("gold", "experience")
CAPTAIN = "captain"
SLOTS = {"wizard": 5, "apprentice": 4, CAPTAIN: 5}
"""Those who choose their own gear."""
KEPT = "kept"
"""The kind of an entry that a rule made up for a member to keep."""
EASY_CASTING = 6
EASIEST_CASTING = 5
LEVELS_A_GAME = 2
"""For a wizard whose games were not played here."""
STAT_CAPS = {
    "wizard": {"health": 20, "fight": 5, "will": 8, "shoot": 5},
    CAPTAIN: {"fight": 4, "health": 18, "will": 6, "shoot": 4},
}

_MOST_FOR_KILLS = 50
_MOST_EXPERIENCE = 300
_LOSSES = ("injure", "dismiss", "lose-item")


class Item(Frozen):
    """One item that a warband owns. `spell` is the one that a scroll or a Staff of Casting names."""

    id: str
    spell: str | None = None
    spent: int = 0
    detail: str = ""
    """What else its treasure roll said, such as "against wraiths"."""


Memories: TypeAlias = Annotated[dict[str, dict[str, JsonValue]], UNWRITTEN_IF_BLANK]
"""What each entry's rules have remembered between games."""
Lasts: TypeAlias = Literal["for-good", "next-game", "post-game"]


class Kept(Frozen):
    """An effect that a rule has put on a member. One for the `next-game` is then kept for that game's `post-game`."""

    definition: str
    inline: Entry | None = None
    lasts: Lasts = "for-good"


EditKind: TypeAlias = Literal[
    "gold",
    "experience",
    "captains-experience",
    "levels",
    "forgo-experience",
    "gain-item",
    "lose-item",
    "treasure",
    "test-treasure",
    "injure",
    "cure",
    "heal",
    "miss-game",
    "keep",
    "shed",
    "recruit",
    "dismiss",
    "revive",
    "preserve",
]


class RosterEdit(Frozen):
    """What one step does to a roster. In a game it waits in the report."""

    what: EditKind
    source: str = ""
    """The name of the entry that made it."""
    member: str = ""
    fallen: bool = False
    """The member is among the dead, whose name a newcomer may have taken."""
    number: int = 0
    entry: str = ""
    item: Item | None = None
    kept: Kept | None = None


Edits: TypeAlias = Annotated[list[RosterEdit], UNWRITTEN_IF_BLANK]


class Record(Frozen):
    """What a figure has done, in one game or in all of them. It makes no difference to play."""

    games: Count = 0
    felled: Count = 0
    treasure: Count = 0
    times_down: Count = 0

    def __bool__(self) -> bool:
        return any(count for _, count in self)

    def __add__(self, other: "Record") -> "Record":
        return Record(**{name: count + getattr(other, name) for name, count in self})


class Member(Model):
    name: str = Field(min_length=1, max_length=MAX_NAME)
    profile: str
    items: list[Item] = Field(default_factory=list)
    boosts: dict[str, int] = Field(default_factory=dict)
    """Lasting changes to its profile's stats. An apprentice shares the wizard's."""
    effects: list[str] = Field(default_factory=list)
    """Entries that it bears for good, such as injuries and mutations."""
    absent: bool = False
    """It misses the next game."""
    salved: bool = False
    """Its Niggling Injury is paid off for the next game."""
    lives_lost: int = 0
    experience: int = 0
    """A captain's. The wizard's is the warband's."""
    preserved: int = 0
    """For how many more post-games its body can be revived."""
    master: str = ""
    """`wizard` or `apprentice`, if it is that spellcaster's companion."""
    record: Annotated[Record, UNWRITTEN_IF_BLANK] = Field(default_factory=Record)
    kept: Annotated[list[Kept], UNWRITTEN_IF_BLANK] = Field(default_factory=list)
    memories: Memories = Field(default_factory=dict)

    def borne_names(self, content: Content) -> list[str]:
        """The names of its lasting effects. Those that one rule has had it keep are named once."""
        kept = [
            each.inline or content[each.definition] for each in self.kept if each.inline or each.definition in content
        ]
        return [*(content[each].name for each in self.effects), *dict.fromkeys(entry.name for entry in kept)]


class Report(Model):
    """Everything about one warband's game that the post-game needs. Figures go by their names on the roster."""

    casts: list[tuple[str, int]] = Field(default_factory=list)
    """Each spell that was cast, with its Casting Number."""
    painful_failures: int = 0
    kills: list[str] = Field(default_factory=list)
    """The profiles of the wild creatures that it killed."""
    bounty: int = 0
    treasure: list[str] = Field(default_factory=list)
    """`central` or `ordinary`, for each token secured."""
    down: list[str] = Field(default_factory=list)
    survival: dict[str, int] = Field(default_factory=dict)
    """What the GM has added to members' Survival Rolls."""
    rerolls: dict[str, int] = Field(default_factory=dict)
    """How often the GM lets members make theirs again."""
    enchanted: list[tuple[str, str]] = Field(default_factory=list)
    """Members, with each weapon or armour of theirs that was still enchanted at the end."""
    absent: list[str] = Field(default_factory=list)
    sick: list[str] = Field(default_factory=list)
    """Those who must miss the next game, whether or not they went down."""
    deserters: list[str] = Field(default_factory=list)
    secrets_revealed: int = 0
    scenario_experience: int = 0
    dreams: int = 0
    """Experience from a Bottle of Dreams and Nightmares, which moves the cap with it."""
    captains_feats: int = 0
    typed: bool = False
    """It was played in person."""
    abandoned: bool = False
    """It was called too early to earn anything, so its post-game only counts the cost."""
    used_up: list[tuple[str, Item]] = Field(default_factory=list)
    """In a typed game: each item that has been struck off, with the member who had it."""
    made: list[tuple[str, str]] = Field(default_factory=list)
    """In a typed game: each entry that a spell made beforehand, with its name on the roster if it is a figure."""
    edits: Edits = Field(default_factory=list)

    @property
    def experience(self) -> int:
        return sum(points for _, points in self.earnings())

    def losses(self, members: Container[str]) -> "Report":
        """What is left of the report if the game is abandoned, for those who are still `members`."""
        return Report(
            abandoned=True,
            down=[name for name in self.down if name in members],
            sick=[name for name in self.sick if name in members],
            deserters=[name for name in self.deserters if name in members],
            survival=self.survival,
            rerolls=self.rerolls,
            edits=[edit for edit in self.edits if edit.what in _LOSSES and edit.member in members],
        )

    def earnings(self, extras: Iterable[tuple[Text, int]] = ()) -> list[tuple[Text, int]]:
        """Each source of experience. `extras` count towards the limit."""
        earned: list[tuple[Text, int]] = [
            (text_key("frostgrave.playing-at-a-real-table") if self.typed else text_key("frostgrave.playing"), 40),
            (text_key("frostgrave.spells-cast"), 10 * sum(number > EASY_CASTING for _, number in self.casts)),
            (text_key("frostgrave.painful-failures"), 5 * self.painful_failures),
            (text_key("frostgrave.for-treasure"), 40 * len(self.treasure)),
            (text_key("frostgrave.for-creatures"), min(5 * len(self.kills), _MOST_FOR_KILLS)),
            (text_key("frostgrave.for-scenario"), self.scenario_experience),
            *extras,
        ]
        total = sum(points for _, points in earned)
        kept = max(0, min(total, _MOST_EXPERIENCE))
        earned += [
            (text_key("frostgrave.over-the-limit"), kept - total),
            (text_key("frostgrave.dreams"), max(self.dreams, -kept)),
        ]
        return [(source, points) for source, points in earned if points]


class Casualty(Model):
    """A Survival Roll and all that it did, so that another can take its place."""

    name: str
    roll: Tally
    fate: str
    spared: bool = False
    final: bool = False
    """It was itself a re-roll."""
    injury: str | None = None
    lost: list[Item] = Field(default_factory=list)
    boxed: list[Item] = Field(default_factory=list)
    """Those that went to the vault instead."""
    body: Member | None = None
    """The member, if it died or retired and was not the wizard."""
    undo: Edits = Field(default_factory=list)
    """What takes back all that rules did about it."""
    memories: Memories = Field(default_factory=dict)
    """The member's, beforehand."""
    levels_lost: int | None = None
    """Only as release 0.1.0 stored it, of a wizard who woke in a homunculus."""

    @model_validator(mode="after")
    def _with_undo(self) -> Self:
        if (levels := self.levels_lost) is not None:
            self.levels_lost, self.undo = (
                None,
                [RosterEdit.model_validate(e) for e in undone_rebirth(self.name, levels)],
            )
        return self


class Interlude(Model):
    """How far the post-game has got, and what is allowed until the next game."""

    step: str | None = None
    report: Report = Field(default_factory=Report)
    casualties: list[Casualty] = Field(default_factory=list)
    resume: str | None = None
    """The step that was left for a Survival Roll to be made again."""
    paid: list[str] = Field(default_factory=list)
    """The rewards that have been given, so that going back gives none twice."""
    wizard_dead: bool = False
    reborn: bool = False
    """The wizard earns nothing from this game."""
    wounded: list[str] = Field(default_factory=list)
    boxed: list[tuple[str, Item]] = Field(default_factory=list)
    tried: list[tuple[str, str]] = Field(default_factory=list)
    """`wizard` or `apprentice`, with each Out of Game spell that it has attempted."""
    stat_rises: int = 0
    spell_rises: int = 0
    learnt: list[str] = Field(default_factory=list)
    tokens: list[str] = Field(default_factory=list)
    faces: list[int] = Field(default_factory=list)
    """Rolled for the first token, and waiting for the player's choice."""
    true_gold: bool = False
    """The next token is rolled with two dice, and lost on a double."""
    strayed: bool = False
    """No more tokens may be rolled on another book's table."""
    swaps: list[str] = Field(default_factory=list)
    """The other book's table, for each token that has been."""
    table: str | None = None
    """The one that the `faces` are for, if it is not the core table."""
    found: int = 0
    market: list[Item] = Field(default_factory=list)
    market_rolls: int = 0
    market_price: tuple[Item, int] | None = None
    """An item on offer, with the price that another book's table gave it."""
    spent: Annotated[dict[str, int], UNWRITTEN_IF_BLANK] = Field(default_factory=dict)
    """The uses of effects that have been spent since the game."""

    def casualty(self, name: str) -> Casualty | None:
        """The casualty record of a member who is still on the roster."""
        return next((each for each in self.casualties if each.name == name and not each.body), None)

    def close_casualty(self, name: str) -> None:
        """Forget a casualty whose result has been acted on, as by a cure, and so stands."""
        self.casualties = [each for each in self.casualties if each.name != name or each.body]

    def first_time(self, reward: str) -> bool:
        fresh = reward not in self.paid
        self.paid += [reward] * fresh
        return fresh


class Warband(Roster):
    school: str
    """Empty until its player gives it, if it came from a file that did not say."""
    spells: dict[str, int] = Field(default_factory=dict)
    """Each spell known, with how far its Casting Number has been lowered."""
    wizard: Member
    apprentice: Member | None = None
    soldiers: list[Member] = Field(default_factory=list)
    gold: int = STARTING_GOLD
    games: int = 0
    unsettled: list[Report] = Field(default_factory=list)
    """Games whose post-game has not been played."""
    interlude: Interlude = Field(default_factory=Interlude)
    level: int = 0
    experience: int = 0
    """Not yet spent on levels."""
    vault: list[Item] = Field(default_factory=list)
    base: str | None = None
    resources: list[str] = Field(default_factory=list)
    fallen: list[Member] = Field(default_factory=list)
    """The dead who might yet be revived, other than the wizard."""
    mutations_rolled: int = 0
    lacks_spells: bool = False
    """It is a veteran from a file that gave fewer than the starting spells."""
    memories: Memories = Field(default_factory=dict)
    """Those of its base and items."""

    @property
    def casters(self) -> list[Member]:
        return [self.wizard, *([self.apprentice] if self.apprentice else [])]

    @property
    def members(self) -> list[Member]:
        return [*self.casters, *self.soldiers]

    @property
    def living(self) -> list[Member]:
        return self.members[self.interlude.wizard_dead :]

    @property
    def captain(self) -> Member | None:
        return next((soldier for soldier in self.soldiers if soldier.profile == CAPTAIN), None)

    @property
    def belongings(self) -> list[Item]:
        return [*self.vault, *(item for member in self.members for item in member.items)]

    @property
    def choosing_spells(self) -> bool:
        """Whether starting spells are still open to it, as they are to a veteran that came without them."""
        return not self.games or (self.lacks_spells and len(self.spells) < STARTING_SPELLS)

    def named(self, name: str) -> Member:
        return next(member for member in self.members if member.name == name)

    def add(self, member: Member) -> None:
        if member.profile == "apprentice":
            self.apprentice = member
        else:
            self.soldiers.append(member)

    def remove(self, member: Member) -> None:
        self.soldiers = [soldier for soldier in self.soldiers if soldier is not member]
        self.apprentice = None if member is self.apprentice else self.apprentice
        self.interlude.wounded = [name for name in self.interlude.wounded if name != member.name]

    def rename(self, member: Member, name: str) -> None:
        """Give a member another name, here and wherever the warband knows it by name."""
        old, member.name = member.name, name
        for names in (self.interlude.wounded, self.interlude.report.sick):
            names[:] = [name if each == old else each for each in names]
        if casualty := self.interlude.casualty(old):
            casualty.name = name
        for memories in (self.memories, *(each.memories for each in self.members)):
            for memory in memories.values():
                memory |= {key: figure_id(name) for key, value in memory.items() if value == figure_id(old)}
        self.move_portrait(old, name)

    def heal(self, name: str) -> None:
        """Heal a Badly Wounded member, though a disease may still keep it at home."""
        self.interlude.wounded.remove(name)
        self.interlude.close_casualty(name)
        self.named(name).absent = name in self.interlude.report.sick

    def come_home(self, report: Report) -> None:
        report.absent = [member.name for member in self.members if member.absent]
        self.games += 1
        self.unsettled.append(report)
        for member in self.members:
            member.absent = member.salved = False
            member.kept = [
                each if each.lasts == "for-good" else each.model_copy(update={"lasts": "post-game"})
                for each in member.kept
                if each.lasts != "post-game"
            ]

    def casting_number(self, spell: str, content: Content) -> int:
        profile = content.profile(spell, SpellProfile)
        penalty = PENALTIES[relation(self.school, profile.school, content)] if self.school else 0
        return profile.casting + penalty - self.spells.get(spell, 0)


def figure_id(name: str, standing: str = "member") -> str:
    """The id of a member's figure between games, by which rules remember it."""
    return f"{standing}:{name}"


def relation(school: str, other: str, content: Content) -> str:
    """How one school stands to another, as a key of `PENALTIES`."""
    profile = content.profile(school, SchoolProfile)
    if other == school:
        return "own"
    if other in profile.aligned:
        return "aligned"
    return "opposed" if other == profile.opposed else "neutral"
