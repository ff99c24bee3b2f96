"""The part of a place that is given by a landmark: `behind the wall`, `between Wat and the troll`."""

from dataclasses import dataclass

from rules.core.geometry.board import Terrain
from rules.core.model.base import Syntax
from rules.core.orders.language.english import directions, nouns
from rules.core.orders.language.things.choosing import NEAREST_ENEMY
from rules.core.orders.language.things.description import Side
from rules.core.orders.language.things.landmarks import Landmark, Landmarks
from rules.core.orders.language.things.place import BY_DIRECTION, SHELTERS, Place
from rules.core.orders.language.words import Found, Words, phrase
from rules.core.orders.notices import NotUnderstood

OF_A_THREAT = phrase(r"from|of|against")
_AND = phrase(r"and")
_ITS_SIDE = phrase(r"'s side|side")
_LEANS: dict[Syntax, Side] = {
    **dict.fromkeys(("away from", *SHELTERS), Side.ENEMY),
    **dict.fromkeys(("beside", "behind", "in front of"), Side.OWN),
}
_THE_ACTORS = ("his", "her", "its")
_SPEAKERS = ("me", "us")
_AS_GOOD_AS_TOWARD = ("on", "at", "for")


@dataclass(frozen=True)
class RelationReader:
    """`usual` is what a thing with no preposition is to the verb, and `lean` the side that the verb is for."""

    landmarks: Landmarks
    place: Place
    usual: Syntax
    lean: Side

    def take(self, words: Words) -> Words | None:
        """Notes a preposition and its object, or an object alone, and returns the words that are left."""
        longest = self.landmarks.longest
        if (within := words.match(directions.WITHIN)) and (length := within.rest.match(directions.LENGTH)):
            return self._take_object(f"within {length.words.said} of", length.rest.after(OF_A_THREAT), self.lean)
        if (side := words.match(directions.SIDE_OF)) and longest(side.rest):
            return self._take_object(f"{side['way'].line} of", side.rest, Side.OWN)
        if (pair := words.match(directions.RELATIONS["between"])) and (second := pair.rest.search(_AND)):
            return self._take_pair(second.before, second.rest)
        for relation, pattern in directions.RELATIONS.items():
            if (found := words.match(pattern)) and longest(rest := found.rest.after(directions.TOP_OF)):
                return self._take_object(self._meant(relation, found), rest, self.lean, highest="top" in words.line)
        if (named := longest(words)) and not (words.match(directions.HEADING) and len(named) == 1):
            return self._take_object("to" if self.usual == "off" else self.usual, words, self.lean)
        return None

    def _meant(self, relation: Syntax, found: Found) -> Syntax:
        """What a preposition means after this verb. One hides `from` a foe, and climbs `to` a roof."""
        if self.usual in SHELTERS and (relation == "away from" or found.words.line == "against"):
            return self.usual
        if found.rest.match(directions.TOP_OF) or (self.usual == "on" and relation == "to"):
            return "on"
        return "toward" if self.usual == "toward" and found.words.line in _AS_GOOD_AS_TOWARD else relation

    def _take_pair(self, one: Words, rest: Words) -> Words | None:
        other = self.landmarks.longest(rest)
        if not other or self.landmarks.longest(one) != one:
            return None
        first = self.landmarks.read(one, Side.OWN if self.landmarks.may_be_own(one) else Side.EITHER)
        is_friend = first.thing is not None and not self.landmarks.pointer.view.is_enemy(first.thing)
        found, view = self.landmarks.pointer.descriptions.read(other), self.landmarks.pointer.view
        may_be_an_enemy = any(map(view.is_enemy, found.things)) if found else other.first not in _SPEAKERS
        second = self.landmarks.read(other, Side.ENEMY if is_friend and may_be_an_enemy else Side.EITHER)
        self.place.relation, self.place.subject = "between", f"{first.text} and {second.text}"
        return rest[len(other) :]

    def _take_object(self, relation: Syntax, words: Words, lean: Side, *, highest: bool = False) -> Words | None:
        place, named = self.place, self.landmarks.longest(words)
        if not named:
            return None
        landmark = self.landmarks.read(named, self._side_for(relation, named, lean))
        if relation == "via":
            place.via = f"{place.via} and {landmark.text}" if place.via else f"via {landmark.text}"
        elif self._gives_way_to(relation):
            self._settle_on(relation, landmark, highest=highest)
        elif landmark.thing is None and not place.is_point:
            place.relation, place.subject, place.thing, place.is_point = "to", landmark.text, None, True
        elif place.is_point or relation in BY_DIRECTION:
            self.landmarks.pointer.remarks.append(named.quoted)
        else:
            raise NotUnderstood(words.quoted)
        return words[len(named) :].after(_ITS_SIDE)

    def _side_for(self, relation: Syntax, named: Words, lean: Side) -> Side:
        """One goes to or stands beside a friend, if the words could mean one, and hides from an enemy."""
        view = self.landmarks.pointer.view
        if _LEANS.get(relation) is Side.OWN and lean is Side.EITHER and named.fits(nouns.THIRD_PERSON):
            last = view.recalled(lambda thing: True)
            if last and view.is_enemy(last) and view.recalled(lambda thing: view.side_of(thing) is Side.OWN):
                return Side.OWN
        is_friendly = lean is Side.EITHER and (relation == "to" or named.first in _THE_ACTORS)
        likely = _LEANS.get(relation, Side.OWN if is_friendly else lean)
        return lean if likely is Side.OWN and not self.landmarks.may_be_own(named) else likely

    def _gives_way_to(self, relation: Syntax) -> bool:
        """Whether what has been said so far is vaguer than this."""
        place = self.place
        is_only_a_direction = place.relation == "toward" and relation != "toward"
        return not place.relation or place.subject == NEAREST_ENEMY or is_only_a_direction

    def _settle_on(self, relation: Syntax, landmark: Landmark, *, highest: bool) -> None:
        place, (text, thing) = self.place, landmark
        if isinstance(thing, Terrain) and relation in SHELTERS:
            relation = "behind"
        elif isinstance(thing, Terrain) and relation == "on":
            text = self.landmarks.roof(thing, highest=highest)
        elif relation in ("beside", "on"):
            relation = "to"
        place.relation, place.subject, place.thing, place.is_point = relation, text, thing, thing is None
