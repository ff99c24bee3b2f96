"""A place in plain words, such as `up 3 inches toward their archer`, as the place grammar would have it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from rules.core.geometry.board import Tag, Terrain
from rules.core.geometry.place_grammar import is_square, read_point
from rules.core.model.base import Syntax
from rules.core.model.names import fold
from rules.core.orders.language import english
from rules.core.orders.language.descriptions import Side, Thing
from rules.core.orders.language.pointing import Pointer
from rules.core.orders.language.words import Found, Words, phrase
from rules.core.orders.notices import NotUnderstood

_ROUGHLY = {"a couple": 2, "a couple of": 2, "a few": 3, "one": 1, "an": 1}
_A_LITTLE = 2
_LEANS: dict[Syntax, Side] = {
    **dict.fromkeys(("away from", "cover from", "hide from"), Side.ENEMY),
    **dict.fromkeys(("beside", "behind", "in front of"), Side.OWN),
}
_SHELTERS: tuple[Syntax, ...] = ("cover from", "hide from")
_OF_A_THREAT = phrase(r"from|of|against")
_SQUARE_WORD = phrase(r"(the )?(square|grid|cell|space|position)(?= \S)")
_SKIPPED = phrase(
    r"and|,|(him|her|it|my|them)(self|selves)|a(?= \d)|(a |the )?(spot|position|place|point)(?= \S)|somewhere"
)
_AND = phrase(r"and")


@dataclass
class Place:
    """What has been said of where to go."""

    relation: Syntax = ""
    subject: Syntax = ""
    thing: Thing | None = None
    way: Syntax = ""
    length: float | None = None
    via: Syntax = ""
    twice: bool = False

    is_point: bool = False
    """It is a square or a point, and one that is too far off is refused rather than made for."""

    @property
    def is_said(self) -> bool:
        return bool(self.relation or self.way)

    @property
    def is_destination(self) -> bool:
        """Whether it can be arrived at, so that getting there may take more than one move."""
        is_fixed = self.length is None and not self.via and not self.subject.startswith("nearest")
        return is_fixed and self.relation not in ("", "toward", "away from", *_SHELTERS)

    def text(self, *, walking: bool = True) -> Syntax:
        length = "" if self.length is None else f"{round(self.length, 1):g}"
        if not self.relation:
            parts = [self.way, length]
        elif self.relation in ("to", "toward", "away from") and length:
            parts = [length, "away from" if self.relation == "away from" else "toward", self.subject]
        elif self.relation == "to" and not walking:
            parts = [self.subject]
        else:
            parts = ["toward" if self.relation == "to" and self.is_point else self.relation, self.subject]
        return " ".join(filter(None, [*parts, self.via]))


@dataclass(frozen=True)
class Places:
    pointer: Pointer

    def read(self, words: Words, usual: Syntax = "to", lean: Side = Side.EITHER) -> Place:
        """`usual` is what a thing with no preposition is to the verb: `climb` is `on` it, and `flee` is `away from`."""
        place = Place()
        whole, thing = partial(self._whole, usual=usual), partial(self._thing, usual=usual, lean=lean)
        steps: tuple[Callable[[Place, Words], Words | None], ...] = (whole, self._manner, thing, self._heading)
        while words := words.after(_SKIPPED):
            rest = next((left for step in steps if (left := step(place, words)) is not None), None)
            if rest is None:
                raise NotUnderstood(words.quoted)
            words = rest
        return place

    def _whole(self, place: Place, words: Words, usual: Syntax) -> Words | None:
        """Takes a phrase that is a place in itself. Like every step, it returns the words that are left."""
        if self.pointer.descriptions.read(words) and not words.match(english.RANKS["middle"]) and len(words) > 1:
            return None
        for pattern, relation in ((english.INTO_COVER, "cover from"), (english.OUT_OF_SIGHT, "hide from")):
            if found := words.match(pattern):
                threat = (found["whose"] or found["who"]) if relation == "hide from" else None
                if threat and self.pointer.points(threat):
                    place.relation, place.subject = relation, self.pointer.at(threat, Side.ENEMY).text
                return self._shelter(place, relation, found.rest)
        if found := words.match(english.INTO_RANGE):
            target = self.pointer.at(found.rest, Side.ENEMY) if found.rest else self.pointer.nearest()
            place.relation, place.subject, place.thing = "toward", target.text, target.thing
            return words[:0]
        if (found := words.match(english.EDGE)) and (found["whose"] or found["off"] or usual == "off"):
            return self._edge(place, found, leaving=bool(found["off"]) or usual == "off" or place.relation == "off")
        if (found := words.match(english.OFF_BOARD)) and (found.words.line != "out" or usual == "off"):
            if found.words.line in ("off", "the board") and usual != "off" and found.rest.match(english.HEADING):
                return found.rest
            is_leaving = usual == "off" or found.words.first in ("off", "out")
            place.relation, place.subject = ("off", "nearest edge") if is_leaving else ("toward", "my edge")
            return found.rest
        return None

    def _edge(self, place: Place, found: Found, *, leaving: bool) -> Words:
        whose = found["whose"].first.removesuffix("ern")
        sides = dict.fromkeys(("my", "our", "his", "her", "its", "own", "home", "your"), "my")
        sides |= dict.fromkeys(("their", "enemy", "opponent", "opposite", "far"), "their")
        whose = "my" if found["whose"].last == "own" else sides.get(whose, whose or "nearest")
        place.relation, place.subject = "off" if leaving else "toward", f"{whose} edge"
        return found.rest

    def _shelter(self, place: Place, relation: Syntax, rest: Words) -> Words:
        """`Into cover`, which may go on to say from whom, or else behind what."""
        threat = rest.match(_OF_A_THREAT)
        if threat and (named := self._longest(threat.rest)):
            target = self.pointer.at(named, Side.ENEMY if rest.first != "of" else Side.EITHER)
            relation = "behind" if isinstance(target.thing, Terrain) else relation
            place.relation, place.subject, place.thing = relation, target.text, target.thing
            return threat.rest[len(named) :]
        if not place.relation:
            place.relation, place.subject = relation, "nearest enemy"
        return rest

    def _manner(self, place: Place, words: Words) -> Words | None:
        board = self.pointer.chooser.world.board
        if found := words.match(english.TWICE):
            place.twice = True
        elif (found := words.match(english.LENGTH)) and not self._is_numbered_thing(words):
            number, unit = found["number"].line, found["unit"].line
            scale = {"": 1, "cm": board.inch / 2.54, "square": board.square, "space": board.square}.get(
                unit, board.inch
            )
            place.length = (_ROUGHLY.get(number) or float(number[:9])) * scale
        elif found := words.match(english.A_LITTLE):
            place.length = _A_LITTLE * board.inch
        elif found := words.match(english.HALF):
            place.length = self.pointer.chooser.world.stat(self.pointer.actor, "move") / 2 or None
        elif found := words.match(english.TO_THE_TOP):
            return self._to_the_top(place, found.rest)
        else:
            found = words.match(english.WITH_THE_TOKEN) or words.match(english.WHOLE_WAY)
            found = None if words.match(english.RELATIONS["away from"]) else found
        return found.rest if found else None

    def _is_numbered_thing(self, words: Words) -> bool:
        """In `run 2 the wall`, the 2 is `to`."""
        return words.first == "2" and bool(words.match(english.RELATIONS["to"]))

    def _to_the_top(self, place: Place, rest: Words) -> Words | None:
        if not isinstance(place.thing, Terrain) or rest.first == "of":
            return None
        place.relation, place.subject = "on", self._roof(place.thing, highest=True)
        return rest

    def _heading(self, place: Place, words: Words) -> Words | None:
        found = words.match(english.HEADING)
        if found is None:
            return None
        way = {"ahead": "forward", "up": "forward"}.get(
            found["way"].line, found["way"].said if found["way"].line in "nsew" else found["way"].line
        )
        is_diagonal = place.way in ("north", "south") and way in ("east", "west")
        if (
            place.way
            and not is_diagonal
            and found["way"].line not in ("up", "down", "ahead")
            and place.way != "forward"
        ):
            return None
        keeps = place.way and found["way"].line in ("up", "down", "ahead")
        place.way = place.way + way if is_diagonal else place.way if keeps else way.replace(" ", "")
        return found.rest

    def _thing(self, place: Place, words: Words, usual: Syntax, lean: Side) -> Words | None:
        """Takes a preposition and its object, or an object alone."""
        if (within := words.match(english.WITHIN)) and (length := within.rest.match(english.LENGTH)):
            relation = f"within {length.words.said} of"
            return self._object(place, relation, length.rest.after(_OF_A_THREAT), lean)
        if (side := words.match(english.SIDE_OF)) and self._longest(side.rest):
            return self._object(place, f"{side['way'].line} of", side.rest, Side.OWN)
        if (pair := words.match(english.RELATIONS["between"])) and (second := pair.rest.search(_AND)):
            return self._between(place, second.before, second.rest)
        for relation, pattern in english.RELATIONS.items():
            if (found := words.match(pattern)) and self._longest(found.rest.after(english.TOP_OF)):
                meant = self._meant(relation, found, usual)
                return self._object(
                    place, meant, found.rest.after(english.TOP_OF), lean, to_the_top="top" in words.line
                )
        if self._longest(words) and not (words.match(english.HEADING) and len(self._longest(words)) == 1):
            return self._object(place, usual if usual != "off" else "to", words, lean)
        return None

    def _meant(self, relation: Syntax, found: Found, usual: Syntax) -> Syntax:
        """What a preposition means after this verb. One hides `from` a foe, and climbs `to` a roof."""
        if usual in _SHELTERS and relation == "away from":
            return usual
        if found.rest.match(english.TOP_OF) or (usual == "on" and relation == "to"):
            return "on"
        return "toward" if usual == "toward" and found.words.line in ("on", "at", "for") else relation

    def _between(self, place: Place, one: Words, rest: Words) -> Words | None:
        other = self._longest(rest)
        if not other or self._longest(one) != one:
            return None
        first = self._name(one, Side.OWN if self._may_be_own(one) else Side.EITHER)
        is_friend = first[1] is not None and not self.pointer.chooser.is_enemy(first[1])
        second = self._name(other, Side.ENEMY if is_friend and other.first not in ("me", "us") else Side.EITHER)
        place.relation, place.subject = "between", f"{first[0]} and {second[0]}"
        return rest[len(other) :]

    def _may_be_own(self, words: Words) -> bool:
        found = self.pointer.descriptions.read(words)
        is_own = [each for each in found.things if not self.pointer.chooser.is_enemy(each)] if found else []
        return any(each.id != self.pointer.actor.id for each in is_own)

    def _object(
        self, place: Place, relation: Syntax, words: Words, lean: Side, *, to_the_top: bool = False
    ) -> Words | None:
        named = self._longest(words)
        if not named:
            return None
        usual = Side.OWN if lean is Side.EITHER and (relation == "to" or named.first in ("his", "her", "its")) else lean
        usual = _LEANS.get(relation, usual)
        lean = lean if usual is Side.OWN and not self._may_be_own(named) else usual
        text, thing = self._name(named, lean)
        if relation == "via":
            place.via = f"{place.via} and {text}" if place.via else f"via {text}"
        elif (
            place.relation
            and place.subject != "nearest enemy"
            and not (place.relation == "toward" and relation != "toward")
        ):
            if not (place.is_point or thing is None or relation in ("toward", "away from", *_SHELTERS)):
                raise NotUnderstood(words.quoted)
            if thing is None and not place.is_point:
                place.relation, place.subject, place.thing, place.is_point = "to", text, None, True
            else:
                self.pointer.remarks.append(named.quoted)
        else:
            if isinstance(thing, Terrain) and relation in _SHELTERS:
                relation = "behind"
            text = self._roof(thing, highest=to_the_top) if isinstance(thing, Terrain) and relation == "on" else text
            is_level = relation == "beside" or (relation == "on" and not isinstance(thing, Terrain))
            place.relation, place.subject, place.thing = "to" if is_level else relation, text, thing
            place.is_point = thing is None
        return words[len(named) :].after(phrase(r"'s side|side"))

    def _longest(self, words: Words) -> Words:
        """As many of these as name a thing, a square or a point."""
        lengths = range(len(words), 0, -1)
        return next((words[:n] for n in lengths if self._point(words[:n]) or self.pointer.points(words[:n])), words[:0])

    def _name(self, words: Words, lean: Side) -> tuple[Syntax, Thing | None]:
        if point := self._point(words):
            return point, None
        pointed = self.pointer.at(words, lean)
        return pointed.text, pointed.thing

    def _point(self, words: Words) -> Syntax | None:
        world, storey = self.pointer.chooser.world, words.search(english.STOREY)
        if words.fullmatch(english.MIDDLE):
            return "middle"
        place = storey.before if storey and not storey.rest else words
        text, is_told = place.after(_SQUARE_WORD).said, bool(place.match(_SQUARE_WORD))
        if " " in text.replace(", ", ",") or not (read_point(text) or is_square(text, world.board)):
            return None
        if world.named(text) and not is_told:
            return None
        return " ".join(filter(None, ["square" * is_told, text.upper(), words[len(place) :].line]))

    def _roof(self, whole: Terrain, *, highest: bool) -> Syntax:
        """The part of a building that one climbs to."""
        terrain = self.pointer.chooser.world.board.terrain
        parts = [each for each in terrain if f"{fold(each.name)} ".startswith(f"{fold(whole.name)} ")]
        tops = [each for each in parts if Tag.WALKABLE in each.tags and each.top > 0]
        floors = [each for each in tops if each is whole or each.look != "wall"] or tops
        if whole in floors and not highest:
            return whole.name
        return (max if highest else min)(floors, key=lambda each: each.top, default=whole).name
