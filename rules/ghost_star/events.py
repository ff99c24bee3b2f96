"""What happens in a run."""

from rules.core.model.base import Frozen
from rules.core.model.tally import Tally
from rules.core.state.events import Attack, Event
from rules.core.state.importance import Importance
from rules.ghost_star.profiles import Spirit, Trait, Wall


class Shift(Frozen):
    """A change to one trait. `amount` is what really changed, after the cap and the floor."""

    trait: Trait
    amount: int
    now: int


class PointsRolled(Event, tag="ghost_star.points_rolled"):
    difficulty: str
    points: Tally
    pack_cards: bool = False
    """Some cards are a content pack's."""


class MindChanged(Event, tag="ghost_star.mind_changed"):
    """Traits have changed. `cause` is a key for wording, and `source` names the card behind it."""

    cause: str
    source: str = ""
    shifts: tuple[Shift, ...]


class TraitEmptied(Event, tag="ghost_star.trait_emptied"):
    trait: Trait


class SectorReached(Event, tag="ghost_star.sector_reached"):
    sector: int


class RoomEntered(Event, tag="ghost_star.room_entered"):
    startling = True

    number: int
    name: str
    text: str


class PassedUnseen(Event, tag="ghost_star.passed_unseen"):
    rooms_left: int


class PileReshuffled(Event, tag="ghost_star.pile_reshuffled"):
    usual_importance = Importance.WORKING

    pile: str


class IconTracked(Event, tag="ghost_star.icon_tracked"):
    spirit: Spirit
    count: int


class GatekeeperRevealed(Event, tag="ghost_star.gatekeeper_revealed"):
    name: str
    text: str


class BonusGained(Event, tag="ghost_star.bonus_gained"):
    gatekeeper: str
    name: str
    text: str


class EmergencyCardsRolled(Event, tag="ghost_star.emergency_cards_rolled"):
    die: int


class EncounterAvoided(Event, tag="ghost_star.encounter_avoided"):
    pass


class EnemyAppeared(Event, tag="ghost_star.enemy_appeared"):
    name: str
    text: str
    summoned: bool = False


class FirstStrikeRolled(Event, tag="ghost_star.first_strike_rolled"):
    name: str
    enemy: Tally
    captain: Tally
    won: bool


class FirstStrikeTaken(Event, tag="ghost_star.first_strike_taken"):
    """First Strike has been settled by a card, with no roll."""

    name: str
    won: bool


class OptionOpened(Event, tag="ghost_star.option_opened"):
    number: int
    paid: tuple[Shift, ...]


class StrikeLanded(Attack, tag="ghost_star.strike_landed"):
    paid: tuple[Shift, ...]
    left: int


class StrikeShielded(Event, tag="ghost_star.strike_shielded"):
    name: str


class EnemyUnravelled(Event, tag="ghost_star.enemy_unravelled"):
    name: str


class ExitBlocked(Event, tag="ghost_star.exit_blocked"):
    source: str
    wall: Wall


class ExitOpened(Event, tag="ghost_star.exit_opened"):
    wall: Wall
    colour: str


class SectorClosing(Event, tag="ghost_star.sector_closing"):
    pass


class CardDrawn(Event, tag="ghost_star.card_drawn"):
    name: str
    text: str
    deck: str


class CardPlayed(Event, tag="ghost_star.card_played"):
    name: str
    says: str

    @property
    def statistic(self) -> str:
        return f"played {self.name}"


class LightFound(Event, tag="ghost_star.light_found"):
    """The captain has found a Torch or a Flare.

    `held` counts the charges afterwards, and is 0 if there was no room for this one.
    """

    name: str
    text: str
    held: int


class TorchDimmed(Event, tag="ghost_star.torch_dimmed"):
    name: str
    source: str
    left: int


class TorchSaved(Event, tag="ghost_star.torch_saved"):
    name: str
    flare: str


class MissionCompleted(Event, tag="ghost_star.mission_completed"):
    name: str
    says: str


class SteppedBack(Event, tag="ghost_star.stepped_back"):
    pass
