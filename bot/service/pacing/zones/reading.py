"""Finding a zone from what somebody typed. Any of this may load the gazetteer, so it belongs in a thread."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, islice
from typing import NamedTuple
from zoneinfo import available_timezones

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.service.pacing.zones.clocks import coming_offsets, fixed_zone, zone_name
from bot.service.pacing.zones.common_names import COUNTRY_OF_ZONE, SHARED_ZONES, USUAL_ZONES
from bot.service.pacing.zones.gazetteer import Place, gazetteer, search_key
from bot.service.pacing.zones.offsets import split_offset
from renderers.actions import DETAIL
from rules.core.model.refusals import OverLimit, Refusal

MAX_ZONE_TEXT = 100
MOST_OFFERED = 10

_OVERWHELMING = 12
"""How many times the size of any namesake a place must be, to be taken unasked. Portland, Oregon is under 10 times."""
_MOST_SUGGESTED = 25
_LONGEST_NAME = 6
_SHORTEST_SLIP, _TWO_SLIPS = 4, 8
_PREAMBLE = re.compile(r"^(?:i live |im |i am )?(?:in|near|from) ")
_AREAS = ("Africa", "America", "Antarctica", "Arctic", "Asia", "Atlantic", "Europe", "Indian", "Pacific")
_WELL_KNOWN = (
    *("America/Los_Angeles", "America/Denver", "America/Chicago", "America/New_York", "America/Sao_Paulo", "UTC"),
    *("Europe/London", "Europe/Berlin", "Europe/Athens", "Asia/Kolkata", "Asia/Tokyo", "Australia/Sydney"),
)


class UnknownZone(Refusal):
    text: str


class Reading(NamedTuple):
    places: list[Place]
    """Likeliest first, and no two that keep the same time."""
    sure: bool
    """Whether the first may be taken without asking."""


def read_zone(text: str, now: float) -> Reading:
    if len(text) > MAX_ZONE_TEXT:
        raise OverLimit("characters in a time zone", MAX_ZONE_TEXT)
    reading = _read(text.partition(DETAIL)[0], now)
    if not reading.places:
        raise UnknownZone(text)
    return reading._replace(places=reading.places[:MOST_OFFERED])


def suggest_zones(text: str, now: float) -> list[Place]:
    """What the text means as it stands, and then what it may be the start of."""
    if not text.strip():
        return list(map(_zone, _WELL_KNOWN))
    key = search_key(text[:MAX_ZONE_TEXT])
    try:
        read = read_zone(text, now).places
    except UnknownZone:
        read = []
    except Refusal:
        return []
    exact = key and not any(map(str.isdigit, key)) and _named(key)
    found = chain(read, exact or (), _beginning(key)) if exact else chain(_beginning(key), read)
    return list(islice(_distinct(found), _MOST_SUGGESTED))


def _read(text: str, now: float) -> Reading:
    if "/" in text and (zone := _iana_zones().get(search_key(text))):
        return Reading([_zone(zone)], True)
    offsets, rest = split_offset(text)
    fixed = [_zone(fixed_zone(minutes)) for minutes in offsets]
    if not (key := _PREAMBLE.sub("", search_key(rest))):
        return Reading(fixed, len(offsets) == 1)
    places, understood = _places(key, now)
    if offsets:
        # A place says more than its offset does, since it has a summer time.
        agreeing = [each for each in places if any(at in offsets for at, _ in coming_offsets(each.zone, now))]
        places, understood = (agreeing, understood) if agreeing else ([*places[: MOST_OFFERED - 2], *fixed], False)
    places = _by_time_kept(places, now)
    if len(places) < 2:
        return Reading(places, understood)
    # Size cannot say whether CA is Canada or California.
    has_code = key not in _common_names() and len(key.rpartition(" ")[2]) == 2
    larger = places[0].weight >= _OVERWHELMING * places[1].weight
    return Reading(places, understood and larger and not has_code)


def _places(key: str, now: float) -> tuple[list[Place], bool]:
    """The places that fit every name in the text, and whether all of it was known and agreed."""
    if whole := _named(key):
        return whole, True
    words, names = key.split(), list[list[Place]]()
    # From the end, where the state or country is.
    while found := _last_name(words, qualifies=len(words) > 1 or not names):
        del words[-found[0] :]
        names.insert(0, found[1])
    if words and (guesses := _guesses(key)):
        return guesses, False
    if words and names and (guesses := _guesses(" ".join(words))):
        names.insert(0, guesses)
    places, agreed = names[0] if names else [], True
    for others in names[1:]:
        fitting = _fitting_both(places, others, now)
        places, agreed = fitting or [*others, *places], agreed and bool(fitting)
    return places, agreed and not words


def _last_name(words: list[str], *, qualifies: bool) -> tuple[int, list[Place]] | None:
    """How many of the last words are a name, and its places."""
    for length in range(min(len(words), _LONGEST_NAME), 0, -1):
        key = " ".join(words[-length:])
        # After a town, CT is Connecticut.
        if found := (qualifies and len(key) == 2 and gazetteer().regions(key)) or _named(key):
            return length, found
    return None


def _named(key: str) -> list[Place]:
    if found := _common_names().get(key):
        return found
    zone = _iana_zones().get(key)
    return gazetteer().named(key) or ([_zone(zone)] if zone else [])


def _fitting_both(first: list[Place], second: list[Place], now: float) -> list[Place]:
    """The places that agree with two names.

    A town must be in the region that is named with it. Other names need only keep the same time.
    """
    for inner, outer in ((first, second), (second, first)):
        regions = {place.region for place in outer}
        if inside := [place for place in inner if regions.intersection(place.within)]:
            return inside
    if not any(place.within for place in first):
        first, second = second, first
    offsets = {coming_offsets(each.zone, now) for each in second if not each.region}
    return [place for place in first if coming_offsets(place.zone, now) in offsets]


def _guesses(key: str) -> list[Place]:
    """The names that are nearest in spelling, or else those that it begins."""
    slips = 0 if len(key) < _SHORTEST_SLIP else 1 if len(key) < _TWO_SLIPS else 2
    near = process.extract(key, _spellings(), scorer=OSA.distance, score_cutoff=slips, limit=MOST_OFFERED)
    nearest = dict.fromkeys(name for name, distance, _ in near if distance == near[0][1])
    begun = islice(_beginning(key), MOST_OFFERED) if len(key) > 2 else ()
    return [place for name in nearest for place in _named(name)] or list(begun)


def _beginning(key: str) -> Iterator[Place]:
    if not key or any(map(str.isdigit, key)):
        return
    yield from (places[0] for name, places in _common_names().items() if name.startswith(key) and len(key) > 1)
    yield from gazetteer().beginning(key)
    words = key.split()
    for length in range(1, min(len(words), _LONGEST_NAME)):
        yield from (each for each in _named(" ".join(words[:length])) if search_key(each.name).startswith(key))
    yield from (_zone(zone) for name, zone in _iana_zones().items() if name.startswith(key) and "/" in zone)


def _by_time_kept(places: list[Place], now: float) -> list[Place]:
    """The largest place for each way of keeping time, with the weight of them all."""
    if len(places) < 2:
        return places
    groups: dict[object, list[Place]] = {}
    for place in sorted(places, key=lambda place: -place.weight):
        groups.setdefault(coming_offsets(place.zone, now), []).append(place)
    merged = [group[0]._replace(weight=sum(each.weight for each in group)) for group in groups.values()]
    return sorted(merged, key=lambda place: -place.weight)


def _distinct(places: Iterable[Place]) -> Iterator[Place]:
    seen = set()
    for place in places:
        if (place.name, place.zone) not in seen:
            seen.add((place.name, place.zone))
            yield place


def _zone(zone: str, weight: float = 1) -> Place:
    return Place(zone_name(zone), COUNTRY_OF_ZONE.get(zone) or zone_name(zone), weight)


@cache
def _common_names() -> dict[str, list[Place]]:
    places = {
        names: [_zone(usual), *(_zone(each, 0) for each in rest)] for names, (usual, *rest) in USUAL_ZONES.items()
    }
    places |= {names: list(map(_zone, zones)) for names, zones in SHARED_ZONES.items()}
    return {search_key(name): own for names, own in places.items() for name in names.split(", ")}


@cache
def _iana_zones() -> dict[str, str]:
    """IANA's zones by their whole names, and by their last parts, which include islands that are no city or country."""
    zones = sorted(available_timezones() - {"localtime", "Factory"})
    last = {search_key(zone.rpartition("/")[2]): zone for zone in zones if zone.partition("/")[0] in _AREAS}
    return last | {search_key(zone): zone for zone in zones}


@cache
def _spellings() -> list[str]:
    return list(dict.fromkeys([*_common_names(), *gazetteer().well_known, *_iana_zones()]))
