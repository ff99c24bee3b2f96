"""What is reported after a game."""

from rules.core.model.tally import Tally
from rules.core.model.text_keys import Text
from rules.core.offers.offer import Irreversible
from rules.core.state.events import Event


class SurvivalRolled(Event, tag="frostgrave.survival_rolled"):
    """A Survival Roll has been made. `spared` names whatever cancelled a bad result."""

    name: str
    dice: tuple[int, ...]
    roll: Tally
    fate: str
    spared: str = ""


class InjurySuffered(Event, tag="frostgrave.injury_suffered"):
    name: str
    face: int
    injury: str
    text: str


class TollPaid(Event, tag="frostgrave.toll_paid"):
    """An immortal mutant rolls a Dead result again. Only the logs of release 0.1.0 have this."""

    name: str
    toll: str
    levels: int


class Befell(Event, tag="frostgrave.befell"):
    """Something that needed no choice. `what` picks the wording."""

    what: str
    name: Text = ""
    detail: str = ""


class LeftToOwner(Event, tag="frostgrave.left_to_owner"):
    """The automatic player has stopped short of this."""

    choice: Irreversible


class RiteRolled(Event, tag="frostgrave.rite_rolled"):
    caster: str
    spell: str
    roll: Tally
    needed: int


class ExperienceEarned(Event, tag="frostgrave.experience_earned"):
    sources: tuple[tuple[Text, int], ...]


class GoldCounted(Event, tag="frostgrave.gold_counted"):
    why: Text
    gold: int


class HaulFound(Event, tag="frostgrave.haul_found"):
    """Treasure has been found. `curios` are for the GM to rule on, and `supplies` for the player to keep count of."""

    source: Text
    face: int
    gold: int
    items: tuple[str, ...]
    curios: tuple[str, ...] = ()
    supplies: int = 0
    for_sale: bool = False
