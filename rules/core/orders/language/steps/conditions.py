"""Reading what follows `if` or `unless`."""

from rules.core.model.base import Syntax
from rules.core.offers.naming import typed_name
from rules.core.orders.language.english import conditionals
from rules.core.orders.language.parsing.chunks import Chunk
from rules.core.orders.language.parsing.clause import Clause
from rules.core.orders.language.things.description import Side
from rules.core.orders.language.things.places import CM_PER_INCH
from rules.core.orders.language.things.pointing import Pointer
from rules.core.orders.language.words import Found, Words, phrase
from rules.core.orders.notices import UnknownCondition
from rules.core.orders.queue import IF_NOT, IF_POSSIBLE, IF_SO, Condition, Test
from rules.core.state.pieces import Piece

_SAID: dict[Test, Syntax] = {
    Test.SEES: "{who} sees {other}",
    Test.REACHES: "{who} reaches {other}",
    Test.WITHIN: "{who} is within {amount:g} of {other}",
    Test.FIGHTING: "{who} is fighting",
    Test.BELOW: "{who} has health below {amount:g}",
    Test.HURT: "{who} is hurt",
    Test.STANDING: "{who} is standing",
    Test.CARRYING: "{who} is carrying",
}
_WITHOUT_A_FIGURE = {"possible": IF_POSSIBLE, "i can": IF_POSSIBLE, "so": IF_SO, "not so": IF_NOT}
_OF_THE_ACTOR = (Test.SEES, Test.REACHES, Test.FIGHTING, Test.BELOW, Test.CARRYING)
_NOT_STANDING = ("fallen", "kills")
_SELF = phrase(r"he|she|i|we|you|they|his|her|my")
_ANY_ENEMY = phrase(r"anyone|anything|someone|something|(an|any) (enemy|foe)")
_OF_HEALTH = phrase(r"health|hp|'s")


def condition_on(
    test: Test, who: Piece, other: Piece | None = None, amount: float = 0, *, holds: bool = True
) -> Condition:
    said = _SAID[test].format(who=typed_name(who), other=typed_name(other) if other else "any enemy", amount=amount)
    text = f"{'if' if holds else 'unless'} {said}"
    return Condition(test=test, text=text, who=who.id, other=other and other.id, amount=amount, holds=holds)


def read_condition(chunk: Chunk, pointer: Pointer) -> Condition:
    """`IF_NOT` stands for any way of saying that what came before could not be done."""
    condition = None if chunk.link.last == "until" else _condition(chunk, pointer)
    if condition is None:
        raise UnknownCondition((chunk.link[-1:] + chunk.words).quoted)
    return condition


def simple_condition(clause: Clause) -> Condition | None:
    """All that can be asked where there is no figure to ask it of."""
    if not clause.conditions:
        return None
    first, *others = clause.conditions
    if others or first.words.line not in _WITHOUT_A_FIGURE:
        raise UnknownCondition(first.words.quoted)
    return _WITHOUT_A_FIGURE[first.words.line]


def _condition(chunk: Chunk, pointer: Pointer) -> Condition | None:
    words, is_unless = _affirmed(chunk.words), "unless" in chunk.joints
    holds = bool(chunk.words.search(conditionals.NEGATION)) == is_unless
    if words.line == "so":
        return IF_SO if holds else IF_NOT
    if chunk.words.fits(conditionals.IMPOSSIBLE):
        return IF_POSSIBLE if is_unless else IF_NOT
    if words.fits(conditionals.POSSIBLE, *map(phrase, pointer.view.book.requirements)):
        about = next(filter(None, map(pointer.descriptions.read, words.beginnings())), None)
        if about and len(about.things) == 1 and pointer.view.is_enemy(about.things[0]):
            pointer.to(about.things[0])  # She is the `her` of `if Ursa is in reach, charge her`.
        return IF_POSSIBLE if holds else IF_NOT
    for name, pattern in conditionals.TESTS.items():
        test, is_so = (Test.STANDING, not holds) if name in _NOT_STANDING else (Test(name), holds)
        if (found := words.fullmatch(pattern)) and (parties := _parties(test, found, pointer)):
            return condition_on(test, *parties, _amount(test, found, pointer), holds=is_so)
    return None


def _affirmed(words: Words) -> Words:
    """`He cant see it` as `he can see it`."""
    tokens = (token._replace(word=conditionals.WITHOUT_NOT.get(token.word, token.word)) for token in words)
    return Words(words.source, tuple(tokens)).without(conditionals.NEGATION)


def _amount(test: Test, found: Found, pointer: Pointer) -> float:
    parts = found.match.groupdict()
    amount = 1.0 if parts.get("number") == "one" else float(parts.get("number") or 0)
    if test is not Test.WITHIN or parts["unit"] is None:
        return amount
    return amount * ((1 / CM_PER_INCH if parts["unit"] == "cm" else 1) * pointer.view.world.board.inch)


def _parties(test: Test, found: Found, pointer: Pointer) -> tuple[Piece, Piece | None] | None:
    """Who a test is of and, unless any enemy will do, who else."""
    who = found["who"].without(_OF_HEALTH)
    other = found["other"] if found.match.groupdict().get("other") else who[:0]
    if test is Test.WITHIN and who.fits(_ANY_ENEMY):
        near = _piece(other, pointer, Side.OWN) if other else pointer.actor
        return (near, None) if near else None
    first = _subject(test, who, pointer, has_other=bool(other))
    if other and not other.fits(_ANY_ENEMY):
        second = _piece(other, pointer, Side.ENEMY)
        return (first, second) if first and second else None
    second = pointer.actor if test is Test.WITHIN and not other else None
    return (first, second) if first else None


def _subject(test: Test, who: Words, pointer: Pointer, *, has_other: bool) -> Piece | None:
    """In `if he is hurt`, that is the actor, and in `if he is still standing` an enemy."""
    is_own = test in _OF_THE_ACTOR or (test is Test.HURT and not pointer.named) or (test is Test.WITHIN and has_other)
    if not who or (is_own and who.fits(_SELF)):
        return pointer.actor
    return _piece(who, pointer, Side.ENEMY if test in (Test.WITHIN, Test.STANDING) and not has_other else Side.OWN)


def _piece(words: Words, pointer: Pointer, lean: Side) -> Piece | None:
    if not pointer.points(words):
        return None
    found = pointer.descriptions.read(words)
    sides = {pointer.view.is_enemy(thing) for thing in found.things} if found else set()
    return pointer.at(words, Side.EITHER if len(sides) == 1 or words.first == "it" else lean).piece
