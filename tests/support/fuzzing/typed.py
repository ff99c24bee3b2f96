"""Damaged dice, places, orders and zones. Each function makes one from `rng`, and yields it before reading it."""

from functools import cache
from random import Random

from bot.registry import TITLES, game_for
from bot.service.pacing.zones.clocks import wall_clock
from bot.service.pacing.zones.reading import MOST_OFFERED, read_zone, suggest_zones
from renderers.dice import ROOM, describe_roll
from renderers.dice_odds import describe_odds
from rules.core.dice.forecast import forecast
from rules.core.dice.old_rolls import upgraded
from rules.core.dice.request import parse_request
from rules.core.dice.results import roll_request
from rules.core.dice.source import RandomDice
from rules.core.edits.placing import named_place
from rules.core.engine.stand_in import sensible_intent
from rules.core.geometry.mover import Mover
from rules.core.geometry.places import PLACE_WORDS, route
from rules.core.offers.naming import PieceLandmarks
from rules.core.orders.queue import Queue
from rules.core.orders.suggesting import suggested_orders
from tests.support.fuzzing.damage import damaged_text
from tests.support.playtest import Playtest
from tests.support.strict_orders import preview, read_orders

DICE = (
    *("2D6 + 3", "d20x10", "(d6+1)/2", "d% % 7", "d66", "4dF", "4d6kh3", "5d6dl1dh1", "6d6k>3", "d20+5 adv", "3d6!"),
    *("3d6e>4", "3d6ra6", "4d6rr<3", "4d6ro1mi2ma5", "(d6,d8,d10)kh1", "d8[sword] + d6[fire]", "7d6+1 4+", "6d6>=4"),
    *("d20+3 vs 14", "d20+4 vs d20+2", "6x 4d6kh3", "d20 attack; d8 damage", "d20 # with my 2d6", "d6//d4"),
    *("3d20 d1 kl1", "4d8k3", "6d6k5k6", "6d10 km3", "10d6 e6 k8 +4", "4d6 ie5 r2", "5d6 rg6 irg6", "3d6xo>4"),
    *("+d20+5", "-d% / 2", "5d10 t7ds10 f1 b1 +2", "4d10 f1 t8 ie10", "6d6 tl3", "5d10cs>=7", "/r 2 d20", "2d6 d8"),
    *("10d6 3+ reroll 1s and 2s", "10d6+1 3+, rerolling misses", "4d6 drop the lowest", "3 (Stat) 4d6 k3 ! hero"),
)
DICE_WORDS = (
    *("d", "d6", "0d6", "d1", "kh", "kl", "p", "rr", "ro", "ra", "e", "mi", "ma", "vs", "adv", "t", "4+", "3x"),
    *("k", "k3", "km", "ie", "r1", "ir", "irg", "x", "xo", "tl3", "f1", "b", "ds", "cs>", "c", "+d20", "-d%"),
    *("(a)", "!", "ul", "wit", "reroll", "1s", "misses", "drop lowest", "keep highest two"),
)
PLACES = (
    *("F4", "F4 level 2", "12.5,8", "5,11 height 1", "NE 4", "north 10.16cm", "{}", "toward {}", "away from {}"),
    *("within 8 of {}", "cover from {}", "on {}", "off nearest edge", "nearest enemy", "{} via C6 via N 2"),
)
ORDER_WORDS = (
    *("else", "then", "and", "rest", "hold", "auto", "fetch", "follow", "next turn", "again", "up to 3", "with", "to"),
    *("nearest enemy", "nearest treasure", "M14"),
)
ZONES = (
    *("EST", "Eastern Standard Time", "IST", "USA", "Portland, OR", "München", "Москва", "UTC+5:30", "+0545", "5"),
    *("GMT-3.5", "(UTC+01:00) Amsterdam, Berlin", "America/New_York", "Etc/GMT+5", "Tokyo, Japan · 09:00", "Seatle"),
)
ZONE_WORDS = ("UTC", "GMT", "plus", "time", "in", "CA", "Texas", "Etc", "14", "45", "hours behind", " · ")
_OLD_SHARE = 0.1
_ODDS_SHARE = 0.02
"""Odds cost a thousand times what a roll does."""


def dice(rng):
    text = damaged_text(rng.choice(["", " + ", "; ", " "]).join(rng.sample(DICE, rng.randint(1, 2))), rng, DICE_WORDS)
    yield None, text
    text = upgraded(text, 1) if rng.random() < _OLD_SHARE else text
    request = parse_request(text)
    assert 0 < len(describe_roll(roll_request(request, RandomDice(rng)))) <= ROOM
    if rng.random() < _ODDS_SHARE:
        assert 0 < len(describe_odds(forecast(request, RandomDice(rng)))) <= 2000


def places(rng):
    play = _under_way(rng.choice([game_id for game_id in TITLES if _under_way(game_id).state.board]))
    view = play.referee.view("p1")
    piece = rng.choice([each for each in view.on_board() if each.controller == "p1"])
    landmark = rng.choice([*view.on_board(), *view.board.terrain]).name
    text = damaged_text(rng.choice(PLACES).format(landmark), rng, PLACE_WORDS)
    yield play.game.id, text
    mover = Mover(view.board, piece.body, 6)
    assert mover.can_stand(route(text, mover, PieceLandmarks(view, piece)).path.end)
    assert view.board.contains(named_place(view, text, piece).point, 0)


def orders(rng):
    game_id = rng.choice(list(TITLES))
    play, (valid, words) = _under_way(game_id), _orders_in(game_id)
    text = damaged_text(rng.choice(valid), rng, words)
    yield game_id, text
    view = play.referee.view("p1")
    turns = read_orders(play.game, view, "p1", text)
    preview(play.game, view, "p1", turns)
    assert Queue(turns=turns).written()


def zones(rng):
    text = damaged_text(rng.choice([" ", ", ", "/"]).join(rng.sample(ZONES, rng.choice([1, 1, 2]))), rng, ZONE_WORDS)
    yield None, text
    now = rng.uniform(1.7e9, 1.9e9)
    assert all(place.name and wall_clock(place.zone, now) for place in suggest_zones(text, now))
    places = read_zone(text, now).places
    assert 0 < len({place.zone for place in places}) == len(places) <= MOST_OFFERED
    assert all(wall_clock(place.zone, now) and "Etc/" not in place.name for place in places)


@cache
def _under_way(game_id):
    game = game_for(game_id)
    play = Playtest(game).begin(game.seating(game.options_type()).fewest)
    if game_id == "freeform":
        play.do("add Knight at C4")
    while play.referee.questions or not play.state.round:
        seat = play.referee.waiting_on()[0]
        if question := play.referee.questions.get(seat):
            play.referee.answer(seat, question.sensible)
        else:
            play.referee.act(seat, sensible_intent(play.referee, seat))
        play.run_on()
    return play


@cache
def _orders_in(game_id):
    play = _under_way(game_id)
    sensible = suggested_orders(play.game, play.referee.view("p1"), "p1", {}, Random(0)).splitlines()
    names = [piece.name for piece in play.referee.view("p1").in_play()]
    verbs = [*(intent.verb for intent in play.legal()), *(topic.name for topic in play.game.topics)]
    forms = ("{}", "{} else hold; rest: hold", "{}\nnext turn\n{}", "{}, then move toward nearest enemy")
    valid = [form.replace("{}", line) for line in sensible for form in forms]
    return valid, (*ORDER_WORDS, *names, *dict.fromkeys(verbs))
