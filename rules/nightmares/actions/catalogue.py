"""Every verb, in the order in which menus list them."""

from rules.core.offers.offer import Offer
from rules.core.offers.sending_orders import SendOrders
from rules.nightmares.actions import casting, fighting, interacting, moving, overwatch, setting_up, using
from rules.nightmares.state import IncidentState


class Send(SendOrders[IncidentState]):
    pass


VERBS: tuple[type[Offer[IncidentState]], ...] = (
    setting_up.Tackle,
    setting_up.Network,
    setting_up.Deploy,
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
    setting_up.Place,
    moving.Done,
    Send,
)
