"""Every verb, in the order in which menus list them."""

from rules.core.offers.offer import Offer
from rules.nightmares.state import IncidentState
from rules.nightmares.verbs import casting, fighting, interacting, moving, opening, overwatch, using

VERBS: tuple[type[Offer[IncidentState]], ...] = (
    opening.Tackle,
    opening.Network,
    opening.Deploy,
    moving.Stand,
    interacting.Scan,
    interacting.Close,
    fighting.Hit,
    moving.Move,
    interacting.Extract,
    interacting.Work,
    fighting.Reload,
    casting.Cast,
    fighting.Aim,
    overwatch.Overwatch,
    fighting.Concentrate,
    using.Use,
    using.Throw,
    casting.OddTouch,
    opening.Place,
    moving.Done,
)
