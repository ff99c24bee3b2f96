"""What happens in a run."""

from rules.core.events import Attack, Event
from rules.core.model import Frozen
from rules.core.tally import Tally
from rules.ghost_star.cards import Spirit, Trait, Wall


class Shift(Frozen):
    """`amount` is what really changed, after the cap and the floor."""

    trait: Trait
    amount: int
    now: int


class PointsRolled(Event):
    difficulty: str
    points: Tally
    pack_cards: bool = False
    """Some cards are a content pack's."""


class MindChanged(Event):
    """`cause` is a key for wording, and `source` names the card behind it."""

    cause: str
    source: str = ""
    shifts: tuple[Shift, ...]


class TraitEmptied(Event):
    trait: Trait


class SectorReached(Event):
    sector: int


class RoomEntered(Event):
    startling = True

    number: int
    name: str
    text: str


class PassedUnseen(Event):
    rooms_left: int


class PileReshuffled(Event):
    minor = True

    pile: str


class IconTracked(Event):
    spirit: Spirit
    count: int


class GatekeeperRevealed(Event):
    name: str
    text: str


class BonusGained(Event):
    gatekeeper: str
    name: str
    text: str


class EmergencyCardsRolled(Event):
    die: int


class EncounterAvoided(Event):
    pass


class EnemyAppeared(Event):
    name: str
    text: str
    summoned: bool = False


class FirstStrikeRolled(Event):
    name: str
    enemy: Tally
    captain: Tally
    won: bool


class FirstStrikeTaken(Event):
    """Settled by a card, with no roll."""

    name: str
    won: bool


class OptionOpened(Event):
    number: int
    paid: tuple[Shift, ...]


class StrikeLanded(Attack):
    paid: tuple[Shift, ...]
    left: int


class StrikeShielded(Event):
    name: str


class EnemyUnravelled(Event):
    name: str


class ExitBlocked(Event):
    source: str
    wall: Wall


class ExitOpened(Event):
    wall: Wall
    colour: str


class SectorClosing(Event):
    pass


class CardDrawn(Event):
    name: str
    text: str
    deck: str


class CardPlayed(Event):
    name: str
    says: str

    @property
    def statistic(self) -> str:
        return f"played {self.name}"


class LightFound(Event):
    """`held` counts the charges afterwards, and is 0 if there was no room for this one."""

    name: str
    text: str
    held: int


class TorchDimmed(Event):
    name: str
    source: str
    left: int


class TorchSaved(Event):
    name: str
    flare: str


class MissionCompleted(Event):
    name: str
    says: str


class SteppedBack(Event):
    pass
