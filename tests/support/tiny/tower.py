"""Tower, a game that exists to keep the core general: centimetres, two floors, units, a monster and questions.

Each seat has a Captain with a Squire, and an Archer. A figure moves and then shoots; a shot hits on 4+, and its
target may dodge on 5+ at the cost of its nerve. After the players, the Rat runs at the nearest figure.
"""

from pydantic import Field

from data.loader import read_entries
from data.words import worded
from rules.core.content.entries import Content
from rules.core.context.world import nearest_first
from rules.core.effects.moments import Moment
from rules.core.effects.vocabulary import Vocabulary
from rules.core.game.definition import Game, Reach, Seating, Task
from rules.core.geometry.board import Board, Look, Tag, Terrain
from rules.core.geometry.mobility import Mobility
from rules.core.geometry.mover import Mover
from rules.core.geometry.shapes import rectangle
from rules.core.geometry.sight import sight
from rules.core.geometry.space import at, gap, touching, within
from rules.core.model.refusals import NoSight, OutOfRange, Refusal
from rules.core.model.tally import Tally
from rules.core.offers.intent import intend
from rules.core.offers.listing import completions, offers
from rules.core.offers.offer import Forecast, Offer
from rules.core.offers.parameters import PieceParameter
from rules.core.offers.place_parameters import RouteParameter
from rules.core.scenarios.vocabulary import SHARED
from rules.core.state.events import Attack, Event
from rules.core.state.game_state import GameState, Outcome
from rules.core.state.pieces import Piece, Ref
from rules.core.state.questions import Question, Topic

RANGE = 30
VOCABULARY = Vocabulary(["move", "aim", "health"], parent=SHARED)
CONTENT = Content(
    read_entries(
        """
        book = "Tower"
        level = "auto"

        [[charm]]
        name = "Haste"
        modify = [{ value = "move", add = 4 }]

        [[charm]]
        name = "Mire"
        modify = [{ value = "move", times = 0.5 }]

        [[charm]]
        name = "Lame"
        modify = [{ value = "move", becomes = 6 }]

        [[charm]]
        name = "Hobble"
        modify = [{ value = "move", at_most = 3 }]

        [[charm]]
        name = "Lucky Arrow"
        uses = 1
        renews = "round-start"
        modify = [{ value = "aim", add = 2, spends = true }]

        [[charm]]
        name = "Banner"
        modify = [{ value = "aim", add = 1, whose = "allies", within = 10 }]

        [[charm]]
        name = "Blur"
        modify = [{ value = "aim", add = -1, whose = "against", when = { not = { within = 5, from = "other" } } }]

        [[charm]]
        name = "Peace"
        permit = [{ forbids = ["hit"] }]

        [[charm]]
        name = "Ward"
        uses = 1
        react = [{ on = "wounding", do = ["absorb"], spends = true }]

        [[charm]]
        name = "Trinket"
        react = [{ on = "round-start", do = ["remind"] }]

        [[curse]]
        name = "Null"
        permit = [{ forbids = ["kind:charm"] }]
        """,
        "tower",
    ),
    worded,
)


class Wounding(Moment):
    amount: int


VOCABULARY.announces(Wounding)


@VOCABULARY.step
def absorb(context, held, moment: Wounding):
    moment.amount = 0


class Loosed(Attack, tag="tests.loosed"):
    roll: Tally


class ChestOpened(Event, tag="tests.chest_opened"):
    startling = True

    by: Ref


class HasMoved(Refusal):
    name: str


class Skirmish(GameState):
    moved: list[str] = Field(default_factory=list)
    finished: list[str] = Field(default_factory=list)


def mover(world, piece):
    others = [other.body for other in world.on_board("figure") if other.id != piece.id and other.group != piece.id]
    return Mover(world.board, piece.body, world.stat(piece, "move"), Mobility(climb=1), occupied=others)


def finish(context, piece):
    context.state.finished.append(piece.id)
    context.end_activation(piece)


class Move(Offer):
    verb = "move"

    def check(self):
        if self.actor.id in self.state.moved:
            raise HasMoved(self.actor.name)

    def parameters(self):
        return [RouteParameter("to", self.world, self.actor, lambda _: mover(self.world, self.actor))]

    def perform(self, context, arguments):
        context.begin_activation(self.actor)
        context.state.moved.append(self.actor.id)
        context.move(self.actor, arguments.path("to"))


class Hit(Offer):
    verb = "hit"
    aliases = ("shoot",)

    def parameters(self):
        enemies = nearest_first(self.actor, self.world.enemies_of(self.actor))
        return [PieceParameter("target", self.world, self.actor, enemies, require=self.can_shoot)]

    def can_shoot(self, target, arguments):
        if not within(distance := gap(self.actor.body, target.body), RANGE):
            raise OutOfRange(target.name, distance, RANGE)
        if blocker := sight(self.world.board, self.actor.body, target.body).blocker:
            raise NoSight(target.name, blocker.name)

    def forecast(self, arguments):
        aim = self.world.tally("aim", Moment(piece=self.actor, other=arguments.piece("target")))
        chance = min(6, 3 + aim.total) / 6
        return Forecast(distance=gap(self.actor.body, arguments.piece("target").body), chance=chance, roll=aim)

    def perform(self, context, arguments):
        target = arguments.piece("target")
        roll = context.use("aim", Moment(piece=self.actor, other=target)).on(context.roll("shot"))
        context.emit(Loosed(attacker=self.actor.ref, target=target.ref, hit=roll.total >= 4, roll=roll))
        if roll.total >= 4 and not self.dodges(context, target):
            target.counters["health"] -= context.announce(Wounding(piece=target, amount=1)).amount
            if target.counters["health"] <= 0:
                context.take_out(target, "fallen")
        finish(context, self.actor)

    def dodges(self, context, target):
        question = Question(topic="dodge", choices={"yes": "Dodge", "no": "Stand"}, sensible="no", subject=target.ref)
        if context.ask(target.controller, question) == "no":
            return False
        target.set_status("shaken")
        return context.roll("dodge") >= 5


class Open(Offer):
    verb = "open"

    def parameters(self):
        return [PieceParameter("target", self.world, self.actor, self.world.on_board("chest"), require=self.beside)]

    def beside(self, chest, arguments):
        if not touching(self.actor.body, chest.body):
            raise OutOfRange(chest.name, gap(self.actor.body, chest.body), 0)

    def perform(self, context, arguments):
        context.delete(arguments.piece("target"))
        context.emit(ChestOpened(by=self.actor.ref))
        finish(context, self.actor)


class Done(Offer):
    verb = "done"

    def perform(self, context, arguments):
        finish(context, self.actor)


class Tower(Game):
    id = "tower"
    title = "Tower"
    unit = "cm"
    state_type = Skirmish
    vocabulary = VOCABULARY
    verbs = (Move, Hit, Open, Done)
    topics = (Topic("dodge", policies=("yes", "no")),)
    fetch_verb = "open"
    random_round_limit = 3

    def seating(self, options):
        return Seating(2, 3)

    def setup(self, context, entrants):
        keep = Terrain(
            id="keep",
            name="Keep",
            look=Look.BUILDING,
            outline=rectangle((30, 30), 10, 10),
            tags=(Tag.SOLID, Tag.WALKABLE, Tag.OPAQUE),
            height=6,
        )
        context.state.board = Board(width=60, depth=60, unit="cm", square=5, terrain=(keep,))
        homes = {"p1": ("Red", 20, 20), "p2": ("Blue", 40, 20), "p3": ("Green", 20, 50)}
        for entrant in entrants:
            colour, x, y = homes[entrant.seat]
            captain = context.add(figure(f"{colour} Captain", entrant.seat, x, y))
            context.add(figure(f"{colour} Squire", entrant.seat, x, y - 15)).group = captain.id
            context.add(figure(f"{colour} Archer", entrant.seat, x, y - 6))
        context.add(figure("Rat", None, 55, 55))
        context.add(Piece(kind="chest", name="Chest", label="T2", position=at(2, 20), radius=1))
        context.begin_round()

    def actors(self, world, seat):
        own = [p for p in world.on_board("figure") if p.controller == seat and not p.group]
        ready = [piece for piece in own if piece.id not in world.state.finished]
        return [piece for piece in ready if piece.id in world.state.moved] or ready

    def next_task(self, world):
        if any(self.actors(world, seat) for seat in world.state.seats):
            return None
        for rat in [p for p in world.on_board("figure") if p.controller is None and p.id not in world.state.finished]:
            return Task(with_piece(scurry, rat.id), rat.id, with_piece(finish, rat.id))
        return Task(self.end_round)

    def end_round(self, context):
        context.end_round()
        if len(standing(context)) < 2:
            context.finish(self.outcome(context, "last-standing"))
        elif context.state.round == context.state.options.round_limit:
            context.finish(self.outcome(context, "time"))
        else:
            context.state.moved, context.state.finished = [], []
            context.begin_round()

    def choose(self, world, seat, actors, rng):
        able = {offer.verb: offer for offer in offers(self, world, seat, actors[:1])}
        if "hit" in able:
            return next(completions(able["hit"])).intent
        enemies = world.enemies_of(actors[0])
        return (
            intend("move", actors[0], to="nearest enemy") if "move" in able and enemies else intend("done", actors[0])
        )

    def outcome(self, world, ending):
        return Outcome(ending=ending, winners=standing(world))

    def prepare_preview(self, context, seat, actor):
        context.state.moved, context.state.finished = [], []

    def reach(self, world, piece):
        return Reach(charge=world.stat(piece, "move"), shot=RANGE if piece.owner else None)


def figure(name, seat, x, y):
    return Piece(
        kind="figure",
        name=name,
        label="".join(word[0] for word in name.split()),
        owner=seat,
        side=seat or "vermin",
        position=at(x, y),
        radius=1,
        height=3,
        stats={"move": 12, "health": 2},
        counters={"health": 2},
    )


def standing(world):
    return tuple(dict.fromkeys(piece.owner for piece in world.on_board("figure") if piece.owner and not piece.group))


def with_piece(step, piece_id):
    return lambda context: step(context, context.piece(piece_id))


def scurry(context, rat):
    for prey in nearest_first(rat, context.enemies_of(rat))[:1]:
        context.move(rat, mover(context, rat).approach(prey.body))
    finish(context, rat)


TOWER = Tower()
