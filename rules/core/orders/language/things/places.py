"""Reading a place in plain words, such as `up 3 inches toward their archer`.

Every `_take` method notes the words that it reads and returns those that are left, or None if it reads none.
"""

from rules.core.geometry.board import Terrain
from rules.core.model.base import Syntax
from rules.core.orders.language.english import directions, nouns
from rules.core.orders.language.things.choosing import NEAREST_ENEMY
from rules.core.orders.language.things.description import Side
from rules.core.orders.language.things.landmarks import Landmarks
from rules.core.orders.language.things.place import Place
from rules.core.orders.language.things.pointing import Pointer
from rules.core.orders.language.things.relations import OF_A_THREAT, RelationReader
from rules.core.orders.language.words import Found, Words, phrase
from rules.core.orders.notices import NotUnderstood

CM_PER_INCH = 2.54
_ROUGHLY = {"a couple": 2, "a couple of": 2, "a few": 3, "one": 1, "an": 1}
_A_LITTLE = 2
_SKIPPED = phrase(
    r"and|,|(him|her|it|my|them)(self|selves)|a(?= \d)|((to )?a |the )?(spot|position|place|point)(?= \S)"
    r"|somewhere(?!.* (cant|can not|wont) )"
)
_WHOSE_EDGE: dict[Syntax, Syntax] = {
    **dict.fromkeys(("my", "our", "his", "her", "its", "own", "home", "your"), "my"),
    **dict.fromkeys(("their", "enemy", "opponent", "opposite", "far"), "their"),
    "": "nearest",
}
_ONWARD = ("ahead", "up", "front")
_LOOSE_WAYS = (*_ONWARD, "down")
"""They add nothing to a way that has been given, as in `north up the field`."""
_MAY_ONLY_SET_OFF = ("off", "the board")


def read_place(pointer: Pointer, words: Words, usual: Syntax = "to", lean: Side = Side.EITHER) -> Place:
    """`usual` is what a thing with no preposition is to the verb: `climb` is `on` it, and `flee` is `away from`."""
    return _PlaceReader(pointer, usual, lean).read(words)


class _PlaceReader:
    def __init__(self, pointer: Pointer, usual: Syntax, lean: Side) -> None:
        self._pointer, self._place, self._landmarks = pointer, Place(), Landmarks(pointer)
        self._relations = RelationReader(self._landmarks, self._place, usual, lean)
        self._is_leaving = usual == "off"
        self._length_said = Words("")

    def read(self, words: Words) -> Place:
        takers = (self._take_scenery, self._take_whole, self._take_manner, self._relations.take, self._take_heading)
        while words := words.after(_SKIPPED):
            rest = next((left for take in takers if (left := take(words)) is not None), None)
            if rest is None:
                raise NotUnderstood(words.quoted)
            words = rest
        if self._length_said and not self._place.takes_a_length:
            self._pointer.remarks.append(self._length_said.quoted)
        return self._place

    def _take_scenery(self, words: Words) -> Words | None:
        found = words.match(directions.SCENERY)
        if found is None or found.words.fits(directions.WHOLE_WAY):
            return None
        self._pointer.remarks.append(found.words.quoted)
        return found.rest

    def _take_whole(self, words: Words) -> Words | None:
        """A phrase that is a place in itself."""
        place, pointer = self._place, self._pointer
        if pointer.descriptions.read(words) and not words.match(nouns.RANKS["middle"]) and len(words) > 1:
            return None
        if found := words.match(directions.INTO_COVER):
            return self._take_shelter("cover from", found.rest)
        if found := words.match(directions.OUT_OF_SIGHT):
            if (threat := found["whose"] or found["who"]) and pointer.points(threat):
                place.relation, place.subject = "hide from", pointer.at(threat, Side.ENEMY).text
            return self._take_shelter("hide from", found.rest)
        if found := words.match(directions.INTO_RANGE):
            target = pointer.at(found.rest, Side.ENEMY) if found.rest else pointer.nearest()
            place.relation, place.subject, place.thing = "toward", target.text, target.thing
            return words[:0]
        if (found := words.match(directions.EDGE)) and (found["whose"] or found["off"] or self._is_leaving):
            return self._take_edge(found)
        return self._take_way_out(words)

    def _take_edge(self, found: Found) -> Words:
        whose = "own" if found["whose"].last == "own" else found["whose"].first.removesuffix("ern")
        is_leaving = found["off"] or self._is_leaving or self._place.relation == "off"
        self._place.relation = "off" if is_leaving else "toward"
        self._place.subject = f"{_WHOSE_EDGE.get(whose, whose)} edge"
        return found.rest

    def _take_way_out(self, words: Words) -> Words | None:
        """`Off the board`, or `home`. In `off north`, it only sets off."""
        found = words.match(directions.OFF_BOARD)
        if found is None or (found.words.line == "out" and not self._is_leaving):
            return None
        if found.words.line in _MAY_ONLY_SET_OFF and not self._is_leaving and found.rest.match(directions.HEADING):
            return found.rest
        is_leaving = self._is_leaving or found.words.first in ("off", "out")
        self._place.relation, self._place.subject = ("off", "nearest edge") if is_leaving else ("toward", "my edge")
        return found.rest

    def _take_shelter(self, relation: Syntax, rest: Words) -> Words:
        """What follows `into cover`, which may say from whom, or else behind what."""
        place, threat = self._place, rest.match(OF_A_THREAT)
        if threat and (named := self._landmarks.longest(threat.rest)):
            target = self._pointer.at(named, Side.EITHER if rest.first == "of" else Side.ENEMY)
            relation = "behind" if isinstance(target.thing, Terrain) else relation
            place.relation, place.subject, place.thing = relation, target.text, target.thing
            return threat.rest[len(named) :]
        if not place.relation:
            place.relation, place.subject = relation, NEAREST_ENEMY
        return rest

    def _take_manner(self, words: Words) -> Words | None:
        """How far or how fast."""
        place, world = self._place, self._pointer.view.world
        if found := words.match(directions.TWICE):
            place.twice = True
        elif (found := words.match(directions.LENGTH)) and not _is_two_for_to(words):
            place.length, self._length_said = self._length(found), found.words
        elif found := words.match(directions.A_LITTLE):
            place.length = _A_LITTLE * world.board.inch
        elif found := words.match(directions.HALF):
            place.length = world.stat(self._pointer.actor, "move") / 2 or None
        elif found := words.match(directions.TO_THE_TOP):
            return self._take_the_top(found.rest)
        elif not words.match(directions.RELATIONS["away from"]):
            found = words.match(directions.WITH_THE_TOKEN) or words.match(directions.WHOLE_WAY)
        return found.rest if found else None

    def _length(self, found: Found) -> float:
        board, number = self._pointer.view.world.board, found["number"].line
        scales = {"": 1, "cm": board.inch / CM_PER_INCH, "square": board.square, "space": board.square}
        return (_ROUGHLY.get(number) or float(number[:9])) * scales.get(found["unit"].line, board.inch)

    def _take_the_top(self, rest: Words) -> Words | None:
        place = self._place
        if not isinstance(place.thing, Terrain) or rest.first == "of":
            return None
        place.relation, place.subject = "on", self._landmarks.roof(place.thing, highest=True)
        return rest

    def _take_heading(self, words: Words) -> Words | None:
        place, found = self._place, words.match(directions.HEADING)
        if found is None:
            return None
        way = _way(found["way"])
        if place.way in ("north", "south") and way in ("east", "west"):
            place.way += way
        elif place.way and found["way"].line in _LOOSE_WAYS:
            return found.rest
        elif place.way in ("", "forward"):
            place.way = way
        else:
            return None
        return found.rest


def _way(said: Words) -> Syntax:
    """A heading as one word. An initial such as `N` stays as it was typed."""
    if said.line in _ONWARD:
        return "forward"
    if said.line == "rear":
        return "back"
    return (said.said if said.line in "nsew" else said.line).replace(" ", "")


def _is_two_for_to(words: Words) -> bool:
    """In `run 2 the wall`, the 2 is `to`."""
    return words.first == "2" and bool(words.match(directions.RELATIONS["to"]))
