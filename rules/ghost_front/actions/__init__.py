"""Everything that a hunter can be told to do, in the order that menus list it."""

from rules.core.offers.sending_orders import SendOrders
from rules.ghost_front.actions.free import Blackout, Deploy, Place, Recall, Resonate, Use
from rules.ghost_front.actions.moves import Dash, Done, HoldBreath, Move
from rules.ghost_front.actions.specials import SPECIALS
from rules.ghost_front.state import FrontState


class Send(SendOrders[FrontState]):
    pass


VERBS = (
    *SPECIALS,
    Move,
    Dash,
    HoldBreath,
    Use,
    Place,
    Resonate,
    Recall,
    Blackout,
    Deploy,
    Done,
    Send,
)
