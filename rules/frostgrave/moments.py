"""The moments at which Frostgrave's effects act, and the names that its content may use."""

from dataclasses import field

from pydantic import JsonValue

from rules.core.content.entries import Entry
from rules.core.effects.moments import Cancellable, Moment, Redirectable
from rules.core.effects.vocabulary import Adjustable, Customs, Vocabulary
from rules.core.geometry.path import Path
from rules.core.geometry.space import Body, Position
from rules.core.model.base import PieceId, SeatId
from rules.core.model.ranges import FRACTIONS, ValueRange
from rules.core.model.tally import Tally
from rules.core.scenarios.vocabulary import SHARED
from rules.core.state.game_state import GameState
from rules.core.state.pieces import Piece
from rules.core.state.questions import Question, Topic
from rules.frostgrave.events import ChanceRolled
from rules.frostgrave.names import NAMES, VALUES_BETWEEN_GAMES
from rules.frostgrave.profiles import STATS

_IN_PLAY = (
    *STATS,
    "roll",  # Every d20 that a figure rolls.
    "casting",
    "initiative",
    "swimming",
    "disarming",  # Against a Trap Number.
    "defence",  # The roll of a figure that is shot at.
    "aim",  # The roll of whoever shoots.
    "damage",  # Before Armour.
    "dealt",  # After Armour.
    "suffered",  # Damage from any source, as its victim takes it.
    "actions",
    "escorts",
    "burden",  # How many treasure tokens it can carry.
    "sight",
    "range",  # Of a spell or an item.
    "pierced",  # The victim's Armour, as an attack counts it. It never rises.
    "supporters",  # How many friends count as helping in a fight.
    "support",  # What they are worth.
    "push",  # How far a winner moves the loser.
    "misfire",
    "backlash",  # The damage of a failed spell.
    "tie",  # Added to a Combat Roll that would tie.
    "healing",
    "falling",  # The height that counts.
    "running",  # How far Run For It goes.
    "reach",  # From how far it picks up treasure.
    "survival",  # Added to a Survival Roll.
    "survival-rerolls",  # An item that gives one is used up.
    "thralls",  # How many creatures one control spell can hold.
    "shortest-push",  # With less than `push`, a winner chooses how far.
    "charge",  # Extra Move for a move that ends in combat.
    "sprint",  # Extra Move for a move in a straight line.
    "jump",  # The longest, with a run-up.
    "standing-jump",
    "girth",  # The narrowest gap between terrain that it fits through.
    "intercept",  # From how far it forces combat.
    "eye-height",  # How far above its head it looks from.
    "peek",  # How far to the side it looks from.
    "see-through",  # How many pieces of terrain it can see through.
    "appeal",  # How much a creature prefers `other` as a target.
    "power",  # The most stored power that one roll can draw.
    "scroll",  # What a scroll's Casting Roll counts as.
    "trap-range",  # The highest die for its player's initiative that springs a trap.
    "loose-treasure",  # Added to the last warband's roll for each token that is left. Its best figure's counts.
    "encounter",  # Added to every check for a random encounter.
    "encounter-dice",  # For one check. The best counts.
    "encounter-checks",  # How many are made at once.
)
_FIGURE = Adjustable(_IN_PLAY, ("summoned", "hastened", "unloaded", "fouled"), ("cover",), commanded=True)

VOCABULARY = Vocabulary(
    (*_IN_PLAY, *VALUES_BETWEEN_GAMES),
    parent=SHARED,
    names=NAMES,
    customs=Customs(die=20, die_rolled=ChanceRolled, wild="wild", working="invoked", working_later="aftercare"),
    ranges={
        "move": ValueRange(0, 72, FRACTIONS),
        **dict.fromkeys(("fight", "shoot", "will"), ValueRange(-30, 30)),
        "armour": ValueRange(0, 99),
        "health": ValueRange(1, 999),
        "reach": ValueRange(0, 200, FRACTIONS),
        "actions": ValueRange(0, 10, strict=True),
        "escorts": ValueRange(0, 200, strict=True),
        "thralls": ValueRange(1, 200, strict=True),
        "push": ValueRange(0, 72, strict=True),
        **dict.fromkeys(("running", "shortest-push", "charge", "sprint"), ValueRange(0, 72, strict=True)),
        **dict.fromkeys(("jump", "standing-jump", "intercept"), ValueRange(0, 12, FRACTIONS, strict=True)),
        **dict.fromkeys(("eye-height", "peek"), ValueRange(0, 72, FRACTIONS, strict=True)),
        **dict.fromkeys(("see-through", "encounter-checks"), ValueRange(0, 5, strict=True)),
        "encounter-dice": ValueRange(1, 5, strict=True),
    },
    counters={
        "spell:": ValueRange(0, 40),
        **dict.fromkeys(("pack:", "scroll:", "empty:"), ValueRange(0, 99)),
        "cover": ValueRange(-30, 30),
        "flame": ValueRange(0, 99),
        "placer": ValueRange(0, 3),
        "inner": ValueRange(0, 1),
    },
    adjustable={
        **dict.fromkeys(("wizard", "apprentice", "soldier", "creature"), _FIGURE),
        "treasure": Adjustable(statuses=("central", "disturbed")),
    },
    at_the_end=("survival", "survival-rerolls"),
)
PREPARING = Topic("preparing", ask_when_live=True)


class Situation(Moment):
    """An attack, a roll or some damage.

    `tags` say what sort of attack, roll or damage it is: `melee`, `shot`, `magic`, `elemental`, `fall`...
    """

    tags: frozenset[str] = frozenset()
    guard: str | None = None
    """In a fight, the weapon that `other` is using."""
    spell: str | None = None
    """The spell that a Casting Roll is for, or that makes an `incoming` attack."""


class Incoming(Situation, Redirectable):
    """An attack or shot of `other`'s is about to be rolled against `piece`. It can be redirected only once."""

    casting_roll: int = 0


class Deciding(Situation):
    """The dice of a fight, a shot or a test are in. It is tagged `won`, `lost` or `tied`, as it stands for `piece`."""

    result: int
    """1, -1 or 0."""


class Failing(Situation):
    """`piece` has rolled less than it `needed`. A reaction may replace the `roll`."""

    roll: Tally
    needed: int


class Rolling(Situation):
    """`piece` is about to roll a d20. A reaction may add to the `roll`, which has no face yet."""

    roll: Tally


class Rolled(Situation):
    """The d20 of `piece` has come to rest. A reaction may change the `roll`."""

    roll: Tally


class Initiative(Moment):
    """The player of `piece` has made this `roll` for initiative."""

    roll: Tally


class Slain(Situation):
    """`piece` has dropped to 0 Health and left the board, where it stood as `body`. `other` felled it."""

    body: Body | None

    def last_seen(self) -> Body | None:
        return self.body


class Grown(Moment):
    """A mutation has taken hold of `piece` for this game. Only its own entry hears this."""


class Harm(Situation):
    """`piece` is about to take damage, which a reaction may lessen."""

    damage: Tally


class Struck(Situation):
    """An attack has hit `piece`. `damage` is past its Armour but not yet multiplied, and a reaction may lessen it."""

    damage: Tally
    room: int
    """How much more Armour would count."""


class Hurt(Situation):
    """`piece` has lost this `amount` of Health, in whatever way, and is still standing."""

    amount: int = 0


class Felling(Situation, Cancellable):
    """`piece` is about to lose its last Health, in whatever way. If that is cancelled, it is left with 1."""


class Blow(Situation):
    """`piece` has attacked `other`. `amount` got through its Armour, and `dealt` is what it really lost."""

    amount: int = 0
    dealt: int = 0


class Displacing(Blow, Cancellable):
    """`piece` is about to be moved by something other than its own action. A reaction may stop it.

    Its tag says how. `other` and `dealt` are given when the winner of a fight does it.
    """

    shoved: bool = False


class Thrown(Moment):
    """`piece` has rolled a d20 of its own. A reaction may replace the `face`."""

    face: int


class Clashed(Situation):
    """`piece` has fought `other`, and its die showed `face`. It is tagged `won`, `lost` or `tied`."""

    face: int
    other_face: int = 0


class Fired(Situation):
    """`piece` has shot a weapon at `other`, and its die showed `face`. `place` is where the target stood."""

    face: int
    place: Position | None = None


class Downed(Moment):
    """`piece` has left the board from `place`, at 0 Health or otherwise."""

    place: Position | None = None

    def last_seen(self) -> Body | None:
        return Body(self.place, 0, 1) if self.place else None


class Healed(Moment):
    """`piece` has been healed, even if it gained nothing."""


class Targeting(Cancellable):
    """`piece` means to charge, shoot or cast at `other`. A reaction may stop it."""

    how: str = ""
    """`charge`, `intercept`, `shot`, or the spell that is being cast."""


class Endangering(Targeting):
    """`piece` means to make a shooting attack that is not aimed at `other`, but could hit it."""


class Engaged(Moment):
    """`piece` has moved into combat with `other`."""


class Dropped(Moment):
    """`piece` has dropped the treasure token `other`."""


class ActionTaken(Moment):
    """`piece` has spent one action."""


class SettingOut(Cancellable):
    """`piece` is about to take a move action. If that is cancelled, a player's figure has not spent the action."""

    path: Path


class Behave(Cancellable):
    """The wild creature `piece` has begun its activation.

    Here its `cast`, `fight`, `shoot`, `walk` and `wander` steps each cost an action, and are passed over if it could
    not take that action. The usual routine has whatever is left, unless it is cancelled.
    """


class Wandering(Cancellable):
    """The wild creature `piece` is about to spend an action on moving at random. A `walk` here costs no more."""


class ActedNow(Moment):
    """`piece` has finished what `act-now` let it do."""


class PhaseEnd(Moment):
    """A phase of the turn is ending."""

    shared = True


class GameStart(Moment):
    """The warbands have been deployed."""

    shared = True


class Invocation(Moment):
    """`piece` is casting or using the `entry`: at the figure `other`, the `place`, or some other `choice`."""

    entry: str
    place: Position | None = None
    second_place: Position | None = None
    choice: str | None = None
    partner: Piece | None = None
    wanted: int = 0
    """A Casting Roll to empower a success up to, so that it is harder to resist."""
    face: int = 0
    result: int = 0
    """The Casting Roll."""
    floor: int = 0
    """The least that it counts as for anyone who resists."""
    margin: int = 0
    failed: bool = False
    beforehand: bool = False
    """It is being cast before the game."""
    attended: bool = False
    """Before a game, its player has asked to make the choices."""
    from_scroll: bool = False
    landed_on: dict[PieceId, Piece | None] = field(default_factory=dict)
    """For each figure that the spell has reached, the one that it really affects."""

    def stamp(self, state: GameState, entry: Entry) -> dict[str, JsonValue]:
        """What was chosen, and when. A spell also has its Casting Roll, and a key by which it is cancelled."""
        chosen = entry.profile.get("target")
        marks: dict[str, JsonValue] = (
            {str(chosen): self.choice} if self.choice and chosen in ("spell", "choice") else {}
        )
        if entry.kind != "spell":
            return {"turn": state.round, **marks}
        return {"key": state.next_id("casting"), "roll": self.to_resist, "turn": state.round, **marks}

    def posed(self, seat: SeatId | None, question: Question) -> tuple[SeatId | None, Question]:
        if not self.beforehand:
            return seat, question
        facts = {"newcomer": ""} | question.facts
        return seat if self.attended else None, question.model_copy(update={"topic": PREPARING.name, "facts": facts})

    @property
    def user(self) -> Piece:
        if self.piece is None:
            raise LookupError(f"{self.entry} has no user")
        return self.piece

    @property
    def to_resist(self) -> int:
        return max(self.result, self.floor)

    @property
    def target(self) -> Piece:
        return self.other or self.user

    @property
    def spot(self) -> Position:
        return self.place or self.target.body.position


class SpellDeclared(Invocation, Redirectable):
    """`piece` is about to roll for a spell or read a scroll.

    To cancel it wastes the action and the scroll. To redirect it gives it a new target.
    """


class Attempted(Invocation):
    """The die for a spell has been rolled. Only the spell's own entry hears this."""


class Invoked(Invocation):
    """A spell has been cast, an item used or a trap sprung. Only its own entry hears this."""

    announced = True

    @property
    def subject(self) -> Piece | None:
        return self.other or self.piece


class Used(Invocation):
    """`piece` has used a potion, an item or an ability."""


class SpellLanding(Redirectable):
    """A spell of `other`'s is about to affect `piece`, whether or not it was aimed at it."""

    entry: str


class Prepared(Invocation):
    """A spellcaster may try this spell before the game. Only its own entry hears this."""

    announced = True
    beforehand: bool = True


class Practised(Moment):
    """`piece` has made a Casting Roll before the game."""


class Aftermath(Invocation):
    """The game is over, and `piece` knows this spell or carries this potion. Only its own entry hears this."""


class AfterCast(Invocation):
    """`piece` has tried a spell, with or without success."""


VOCABULARY.announces(
    *(Failing, Rolling, Rolled, Thrown, Initiative, Harm, Struck, Hurt, Blow, Clashed, Fired, Slain, Downed, Healed),
    *(Displacing, Targeting, Endangering, Engaged, Dropped, ActionTaken, GameStart, Grown),
    *(Attempted, Invoked, SpellLanding, AfterCast, Prepared, Practised, Aftermath),
    *(Incoming, Deciding, SpellDeclared, SettingOut, Behave, Wandering, ActedNow, PhaseEnd, Felling, Used),
)
