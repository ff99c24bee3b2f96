"""A second clause that only says where a spell puts its target: `Leap on Wat, to get him over to the chest`."""

from rules.core.orders.language.english import objects
from rules.core.orders.language.lexing.lexicon import Lexicon
from rules.core.orders.language.words import Words

_AS_GOOD_AS_TO = ("at", "on", "onto", "in", "into", "by", "beside", "near")


def with_landings(line: Words, lexicon: Lexicon) -> Words:
    """The line as if it had said `Leap on Wat to the chest`."""
    may_say_so = lexicon.book.moving_spells and (line.search(objects.LANDING) or line.search(objects.TO_MOVE))
    for at in range(len(line)) if may_say_so else ():
        mention = lexicon.kit.at(line[at:])
        if mention and mention.names[0].lower() in lexicon.book.moving_spells:
            end = at + len(mention.words)
            return line[:end] + with_landings(_joined_up(line[end:]), lexicon)
    return line


def _joined_up(aim: Words) -> Words:
    if purpose := aim.match(objects.TO_MOVE):
        return purpose.words[:1].reading("on") + purpose.rest
    found = aim.search(objects.LANDING)
    if not (found and found.before) or found.before[1:-1].search(objects.ENDS_AN_AIM):
        return aim
    place = found.rest
    return found.before + (place[:1].reading("to") + place[1:] if place.first in _AS_GOOD_AS_TO else place)
