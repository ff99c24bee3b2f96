"""The d20: what a figure adds to it, rolls against a Target Number, and the odds of both."""

from collections.abc import Iterable
from functools import cache
from itertools import product

from rules.core.content.clauses import Permit
from rules.core.content.entries import Entry
from rules.core.effects.moments import Moment
from rules.core.model.tally import Tally
from rules.core.model.text_keys import text_key
from rules.core.state.pieces import Piece
from rules.core.state.questions import Question, Topic
from rules.frostgrave.battle.damage import lose_health
from rules.frostgrave.events import ChanceRolled, StatRolled
from rules.frostgrave.figures import WOUNDED_AT, health, is_caster, is_wounded
from rules.frostgrave.moments import Deciding, Failing, Rolled, Rolling, Situation, Thrown
from rules.frostgrave.state import Play, View
from rules.frostgrave.topics import RESIST

D20 = 20
MOST_BONUS = 10
ANYONE_EMPOWERS = "anyone-empowers"

RESULTS = {1: "won", 0: "tied", -1: "lost"}
"""The tag of each result of a contest."""
_SENSIBLE_EMPOWERING = 3


def stat_bonus(view: View, piece: Piece, stat: str, about: Moment) -> Tally:
    """A stat and whatever changes it, as modifiers to a roll."""
    if stat == "fight" and view.has(about, "will-for-fight"):
        stat = "will"
    base = piece.stats.get(stat, 0)
    named = Tally().plus(stat.capitalize(), base)
    return Tally(modifiers=(*named.modifiers, *view.tally(stat, about, base).modifiers))


def finished(view: View, piece: Piece, bonus: Tally) -> Tally:
    """The bonus with what applies to every roll of a figure's, and held to the greatest bonus allowed."""
    bonus = view.tally("roll", piece, bonus).plus(text_key("frostgrave.wounded"), -2 * is_wounded(view, piece))
    return capped(bonus)


def capped(bonus: Tally) -> Tally:
    return bonus.plus(text_key("frostgrave.cap"), min(0, MOST_BONUS - bonus.bonus))


def chance_roll(play: Play, entry: Entry) -> int:
    """Roll a plain d20 that an entry calls for."""
    face = play.roll(entry.id, D20)
    play.emit(ChanceRolled(name=entry.name, face=face))
    return face


def throw(play: Play, piece: Piece | None, purpose: str) -> int:
    """Roll a figure's own d20, on which luck may work."""
    face = play.roll(purpose, D20)
    return play.announce(Thrown(piece=piece, face=face)).face if piece else face


def make_roll(play: Play, about: Situation, bonus: Tally, purpose: str, dice: int = 1) -> Tally:
    """Roll the best of `dice` d20s, with whatever the roller's effects and its opponent's do before and after."""
    if about.piece is None:
        return bonus.on(play.roll(purpose, D20))
    bonus = play.announce(Rolling(**vars(about), roll=bonus)).roll
    face = max(throw(play, about.piece, purpose) for _ in range(dice))
    return play.announce(Rolled(**vars(about), roll=bonus.on(face))).roll


def second_chance(
    play: Play, piece: Piece, roll: Tally, needed: float, tags: Iterable[str] = (), spell: str | None = None
) -> Tally:
    """A roll that fell short, after any charm that its owner spends on it."""
    if roll.total >= needed:
        return roll
    return play.announce(Failing(piece=piece, roll=roll, needed=int(needed), tags=frozenset(tags), spell=spell)).roll


def decided(play: Play, result: int, mine: Situation, theirs: Situation | None = None) -> int:
    """The result of a contest or a test, once each side's effects have had their say."""
    for about, sign in ((mine, 1), (theirs, -1)):
        if about and about.piece:
            tags = about.tags | {RESULTS[sign * result]}
            deciding = Deciding(piece=about.piece, other=about.other, tags=tags, result=sign * result)
            result = sign * play.announce(deciding).result
    return result


def stat_roll(
    play: Play, piece: Piece, stat: str, needed: int, why: str, *, tags: Iterable[str] = (), extra: Tally | None = None
) -> int:
    """Roll against a Target Number, and return how far it fell short: 0 if it passed."""
    return max(0, -stat_margin(play, piece, stat, needed, why, tags=tags, extra=extra)[0])


def stat_margin(
    play: Play,
    piece: Piece,
    stat: str,
    needed: int,
    why: str,
    *,
    tags: Iterable[str] = (),
    extra: Tally | None = None,
    stakes: int = 0,
) -> tuple[int, int]:
    """Roll against a Target Number, and return by how much it passed, and its die. Below 0 it failed.

    With the tag `spell` a spellcaster may empower it, and with `ANYONE_EMPOWERS` anyone may. `stakes` is the Health
    that failing would cost.
    """
    about = Situation(piece=piece, tags=frozenset((*tags, "test", f"{stat}-test")))
    if sure := play.use_grant("passes", about):
        play.report(sure)
        return 0, 0
    bonus = stat_bonus(play, piece, stat, about)
    bonus = finished(play, piece, Tally(modifiers=bonus.modifiers + (extra.modifiers if extra else ())))
    roll = make_roll(play, about, bonus, stat)
    if roll.base != D20:
        roll = second_chance(play, piece, roll, needed, about.tags)
    deadly = stakes >= health(piece)
    entitled = (
        ANYONE_EMPOWERS in about.tags or ("spell" in about.tags and is_caster(piece)) or play.has(about, "empowering")
    )
    may_empower = 1 < roll.base < D20 and entitled
    spent = ask_to_empower(play, piece, RESIST, roll, needed, why, desperate=deadly) if may_empower else 0
    roll = roll.plus(text_key("frostgrave.empowered"), spent)
    passed = roll.base == D20 or (roll.base > 1 and roll.total >= needed)
    passed = decided(play, 1 if passed else -1, about) >= 0
    play.emit(StatRolled(piece=piece.ref, stat=stat, why=why, roll=roll, needed=needed, passed=passed))
    pay_for_empowering(play, piece, spent)
    margin = int(roll.total - needed)
    return max(0, margin) if passed else min(-1, margin), int(roll.base)


def stored_power(view: View, piece: Piece, casting: Moment | None = None) -> int:
    """How much a figure can draw from items for one roll. Some hold power only for `casting` certain spells."""
    about = casting or Moment(piece=piece)
    sources = view.applying("grants power", Permit, about)
    stored = sum((held.entry.uses or 0) - held.effect.spent for held, _ in sources)
    return max(0, min(stored, int(view.value("power", about, stored)))) if stored else 0


def power_out_of_game(play: Play, casting: Moment, roll: Tally, needed: int) -> Tally:
    """Save a Casting Roll before or after a game, if what is stored for that is enough."""
    short, sources = int(needed - roll.total), play.applying("grants out-of-game-power", Permit, casting)
    if not 0 < short <= sum((held.entry.uses or 0) - held.effect.spent for held, _ in sources):
        return roll
    drawn = sum(play.use_grant("out-of-game-power", casting) is not None for _ in range(short))
    return roll.plus(text_key("frostgrave.empowered"), drawn)


def most_to_empower(view: View, piece: Piece, casting: Moment | None = None) -> int:
    own = 0 if view.forbidder("empower", casting or piece) else health(piece) - 1
    return stored_power(view, piece, casting) + own


def ask_to_empower(
    play: Play,
    piece: Piece,
    topic: Topic,
    roll: Tally,
    needed: int,
    about: str,
    *,
    desperate: bool = False,
    lesser: Iterable[int] = (),
    casting: Moment | None = None,
) -> int:
    """How much to add to a roll, asked only if that could save it. `lesser` are smaller amounts worth offering."""
    short = int(needed - roll.total)
    if short <= 0 or short > most_to_empower(play, piece, casting):
        return 0
    power = stored_power(play, piece, casting)
    cost = max(0, short - power)
    worth_it = desperate or not cost or (cost <= _SENSIBLE_EMPOWERING and health(piece) - cost > WOUNDED_AT)
    choices = {
        "0": text_key("frostgrave.let-it-fail"),
        str(short): text_key("frostgrave.empower-to-succeed", amount=short),
    }
    question = Question(
        topic=topic.name,
        choices=choices
        | {str(amount): text_key("frostgrave.empower-against-backlash", amount=amount) for amount in lesser},
        sensible=str(short if worth_it else 0),
        worthwhile=(0, short),
        subject=piece.ref,
        facts={"about": about, "total": roll.total, "needed": needed, "health": health(piece), "power": power},
    )
    return int(play.ask(piece.controller, question))


def pay_for_empowering(play: Play, piece: Piece, amount: int, casting: Moment | None = None) -> None:
    """Pay for empowering a roll. Items of power are drained before Health is."""
    for _ in range(amount and min(amount, stored_power(play, piece, casting))):
        amount -= play.use_grant("power", casting or Moment(piece=piece)) is not None
    lose_health(play, piece, amount, text_key("frostgrave.empowering"))


def contest(mine: Tally, theirs: Tally, *, criticals: bool) -> int:
    """1 if my roll wins, -1 if theirs does, and 0 for a tie."""
    return _contest(int(mine.base), int(theirs.base), mine.bonus - theirs.bonus, criticals)


@cache
def contest_odds(advantage: float, *, criticals: bool) -> tuple[float, float, float]:
    """The chances of a win, a tie and a loss, for a bonus this much higher than the opponent's."""
    results = [_contest(one, other, advantage, criticals) for one, other in product(range(1, D20 + 1), repeat=2)]
    return results.count(1) / len(results), results.count(0) / len(results), results.count(-1) / len(results)


def chance_of(needed: float, bonus: float) -> float:
    return min(1.0, max(0.0, (D20 + 1 - needed + bonus) / D20))


def _contest(mine: int, theirs: int, advantage: float, criticals: bool) -> int:
    if criticals and D20 in (mine, theirs):
        return (mine == D20) - (theirs == D20)
    lead = mine + advantage - theirs
    return (lead > 0) - (lead < 0)
