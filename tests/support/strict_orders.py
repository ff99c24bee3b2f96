"""Orders that must be right throughout. Where the bot would keep what it can, these raise the first fault."""

from rules.core.orders.notices import NoOrders
from rules.core.orders.preview import sift
from rules.core.orders.reading import understand


def read_orders(game, world, seat, text):
    reading = understand(game, world, seat, text)
    _refuse_the_first(reading.problems)
    if not reading.turns:
        raise NoOrders
    return reading.turns


def preview(game, view, seat, turns):
    planned, impossible = sift(game, view, seat, turns)
    _refuse_the_first(impossible)
    return planned


def _refuse_the_first(problems):
    if problems:
        raise problems[0].as_refusal() from problems[0].refusal
