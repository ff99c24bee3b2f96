"""Reading what follows `if` or `unless`."""

from rules.core.model.base import Syntax
from rules.core.offers.naming import typed_name
from rules.core.orders.language import english
from rules.core.orders.language.chunks import Chunk
from rules.core.orders.language.descriptions import Side
from rules.core.orders.language.pointing import Pointer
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
_OF_THE_ACTOR = (Test.SEES, Test.REACHES, Test.FIGHTING, Test.BELOW, Test.CARRYING)
_SELF = phrase(r"he|she|i|we|you|they|his|her|my")
_ANY_ENEMY = phrase(r"anyone|anything|someone|something|(an|any) (enemy|foe)")


def condition_on(
    test: Test, who: Piece, other: Piece | None = None, amount: float = 0, *, holds: bool = True
) -> Condition:
    said = _SAID[test].format(
        who=typed_name(who) if who else "", other=typed_name(other) if other else "any enemy", amount=amount
    )
    text = f"{'if' if holds else 'unless'} {said}"
    return Condition(test=test, text=text, who=who.id, other=other and other.id, amount=amount, holds=holds)


def read_condition(chunk: Chunk, pointer: Pointer) -> Condition:
    """`IF_NOT` stands for any way of saying that what came before could not be done."""
    words = Words(
        chunk.words.source, tuple(t._replace(word=english.WITHOUT_NOT.get(t.word, t.word)) for t in chunk.words)
    )
    words = words.without(english.NEGATION)
    holds = bool(chunk.words.search(english.NEGATION)) == ("unless" in chunk.joints)
    if chunk.link.last == "until":
        raise UnknownCondition((chunk.link[-1:] + chunk.words).quoted)
    if words.line == "so":
        return IF_SO if holds else IF_NOT
    if chunk.words.fullmatch(english.IMPOSSIBLE):
        return IF_POSSIBLE if "unless" in chunk.joints else IF_NOT
    if any(words.fullmatch(each) for each in (english.POSSIBLE, *map(phrase, pointer.chooser.book.requirements))):
        return IF_POSSIBLE if holds else IF_NOT
    for name, pattern in english.TESTS.items():
        if (found := words.fullmatch(pattern)) and (condition := _test(name, found, pointer, holds=holds)):
            return condition
    raise UnknownCondition((chunk.link[-1:] + chunk.words).quoted)


def _test(name: str, found: Found, pointer: Pointer, *, holds: bool) -> Condition | None:
    test, holds = (Test.STANDING, not holds) if name in ("fallen", "kills") else (Test(name), holds)
    parts = found.match.groupdict()
    who, other = found["who"].without(phrase(r"health|hp|'s")), found["other"] if parts.get("other") else None
    amount = 1.0 if parts.get("number") == "one" else float(parts.get("number") or 0)
    if test is Test.WITHIN:
        amount *= {"cm": 1 / 2.54, None: 1 / pointer.chooser.world.board.inch}.get(
            parts["unit"], 1
        ) * pointer.chooser.world.board.inch
        if who.fullmatch(_ANY_ENEMY):
            near = _piece(other, pointer, Side.OWN) if other else pointer.actor
            return condition_on(test, near, None, amount, holds=holds) if near else None
    is_own = test in _OF_THE_ACTOR or (test is Test.HURT and not pointer.named) or (test is Test.WITHIN and other)
    lean = Side.ENEMY if test in (Test.WITHIN, Test.STANDING) and not other else Side.OWN
    first = pointer.actor if not who or (is_own and who.fullmatch(_SELF)) else _piece(who, pointer, lean)
    if other and other.fullmatch(_ANY_ENEMY):
        return condition_on(test, first, None, amount, holds=holds) if first else None
    second = _piece(other, pointer, Side.ENEMY) if other else pointer.actor if test is Test.WITHIN else None
    return condition_on(test, first, second, amount, holds=holds) if first and (second or not other) else None


def _piece(words: Words, pointer: Pointer, lean: Side) -> Piece | None:
    if not pointer.points(words):
        return None
    found = pointer.descriptions.read(words)
    sides = {pointer.chooser.is_enemy(thing) for thing in found.things} if found else set()
    return pointer.at(words, Side.EITHER if len(sides) == 1 or words.first == "it" else lean).piece
