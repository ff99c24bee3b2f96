"""A warband as it is stored between games."""

from pydantic import Field

from rules.core.content import Content
from rules.core.model import Frozen, Model
from rules.core.names import MAX_NAME
from rules.core.rosters import Roster
from rules.frostgrave.profiles import SchoolProfile, SpellProfile

STARTING_GOLD = 400
MOST_SOLDIERS = 8
MOST_SPECIALISTS = 4
PENALTIES = {"own": 0, "aligned": 2, "neutral": 4, "opposed": 6}

_EASY_CASTING = 6
_MOST_FOR_KILLS = 50
_MOST_EXPERIENCE = 300


class Item(Frozen):
    """`spell` is the one that a scroll or a Staff of Casting names."""

    id: str
    spell: str | None = None
    spent: int = 0


class Member(Model):
    name: str = Field(min_length=1, max_length=MAX_NAME)
    profile: str
    items: list[Item] = Field(default_factory=list)
    boosts: dict[str, int] = Field(default_factory=dict)
    """Lasting changes to its profile's stats. An apprentice shares the wizard's."""
    effects: list[str] = Field(default_factory=list)
    """Entries that it bears for good, such as injuries and mutations."""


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
    lasting: list[tuple[str, str]] = Field(default_factory=list)
    """Members, with each effect that they still bore at the end: such as an enchantment to embed."""
    sick: list[str] = Field(default_factory=list)
    """Those who must miss the next game, whether or not they went down."""
    deserters: list[str] = Field(default_factory=list)
    secrets_revealed: int = 0
    scenario_experience: int = 0
    dreams: int = 0
    """Experience from a Bottle of Dreams and Nightmares, which moves the cap with it."""

    @property
    def experience(self) -> int:
        earned = (
            40
            + 10 * sum(number > _EASY_CASTING for _, number in self.casts)
            + 5 * self.painful_failures
            + 40 * len(self.treasure)
            + min(5 * len(self.kills), _MOST_FOR_KILLS)
            + self.scenario_experience
        )
        return max(0, min(earned, _MOST_EXPERIENCE) + self.dreams)


class Warband(Roster):
    school: str
    spells: dict[str, int] = Field(default_factory=dict)
    """Each spell known, with how far its Casting Number has been lowered."""
    wizard: Member
    apprentice: Member | None = None
    soldiers: list[Member] = Field(default_factory=list)
    gold: int = STARTING_GOLD
    games: int = 0
    unsettled: list[Report] = Field(default_factory=list)
    """Games whose post-game has not been played."""

    @property
    def members(self) -> list[Member]:
        return [self.wizard, *([self.apprentice] if self.apprentice else []), *self.soldiers]

    def casting_number(self, spell: str, content: Content) -> int:
        profile = content.profile(spell, SpellProfile)
        penalty = PENALTIES[relation(self.school, profile.school, content)]
        return profile.casting + penalty - self.spells.get(spell, 0)


def relation(school: str, other: str, content: Content) -> str:
    """How one school stands to another, as a key of `PENALTIES`."""
    profile = content.profile(school, SchoolProfile)
    if other == school:
        return "own"
    if other in profile.aligned:
        return "aligned"
    return "opposed" if other == profile.opposed else "neutral"
