"""A pack's scenario of format 1, whose goal, markers and waves the engine supplied, as a set-up and rules."""

from collections.abc import Mapping, Sequence

from rules.core.content.old_rules import OldReaction, Written
from rules.core.content.scenario_entries import OFFER
from rules.core.content.script import listed
from rules.core.model.base import Syntax
from rules.core.model.formats import Document
from rules.frostgrave.upgraders.writing import when

_WAVE: Document = {"on": "round-end", "do": "spawn-wave"}
_CRYPT = ["skeleton", "skeleton", "zombie", "armoured-skeleton", "ghoul"]
_DEAD = ["skeleton", "skeleton-archer", "zombie", "ghoul", "ghoul"]
_DEMONS = ["imp", "imp", "small-construct", "medium-construct", "minor-demon"]
_BEASTS = [
    *("wolf", "wolf", "ice-spider", "boar", "snow-leopard", "bear", "white-gorilla", "wolf", "wild-dog", "werewolf")
]
_RELEASED: Mapping[str, Document] = {
    "scenario-high-vaults": {"treasure": "high"},
    "scenario-restless-crypt": {"central_worth": 2, "spawns": _CRYPT, "react": [_WAVE]},
    "scenario-reliquary": {
        "solo": True,
        "treasure": "far",
        "guards": ["ghoul", "ghoul", "armoured-skeleton", "armoured-skeleton", "skeleton-archer", "skeleton-archer"],
        "spawns": _DEAD,
        "experience": 80,
        "react": [_WAVE],
    },
    "scenario-three-seals": {
        "solo": True,
        "goal": "seals",
        "turns": 10,
        "guards": ["medium-construct", "minor-demon", "medium-construct", "imp", "large-construct", "imp"],
        "spawns": _DEMONS,
        "experience": 60,
        "react": [_WAVE],
    },
    "scenario-last-beacon": {
        "solo": True,
        "goal": "beacon",
        "turns": 6,
        "guards": ["wolf", "snow-leopard", "wolf"],
        "spawns": _BEASTS,
        "experience": 160,
        "react": [{"on": "round-end", "do": "gutter", "args": {"distance": 3}}, _WAVE | {"args": {"count": 3}}],
    },
    "scenario-tutorial": {
        "solo": True,
        "table": 24,
        "treasure": "near",
        "soldiers": 2,
        "turns": 3,
        "guards": ["skeleton", "zombie"],
        "players": [1, 3],
        "lessons": True,
    },
}
"""The profiles and reactions that a pack's changes went on top of."""

_TREASURES: Mapping[str, Document] = {
    "spread": {},
    "high": {"raised": True},
    "far": {"layout": "row", "down": 0.33, "count": {"least": [{"sum": ["players", 1]}, 3]}},
    "near": {"layout": "row", "down": 0.58},
}
_RANGES = {"table": (18, 60), "turns": (1, 1000), "soldiers": (1, 20), "experience": (0, 10_000)}
_SEAL, _BEACON, _GATES = {"markers": "seal"}, {"markers": "beacon"}, {"markers": ["spawn-point", "seal"]}
_AIMS: Mapping[str, Mapping[Syntax, object]] = {
    "seals": {"text": "break every seal", "use": _SEAL},
    "beacon": {"text": "keep the beacon alight", "defend": _BEACON},
}
_BREAKING: Written = {
    "test": ["fight", "will"],
    "against": 14,
    "about": "other",
    "passed": [{"destroy": "other"}, {"experience": 40, "to": {"figures": "own", "count": 1}}],
}


def scenario(fields: Document) -> Document:
    """The entry with a `setup`, and with its goal as rules. Its own reactions are converted afterwards."""
    profile = fields.get("profile", {})
    if not isinstance(profile, dict) or "setup" in profile or not (profile or "react" in fields):
        return fields
    old = _RELEASED.get(str(fields.get("id")), {}) | profile
    own = listed(fields.get("react", old.pop("react", [])))
    goal, spawns = old.pop("goal", "treasure"), listed(old.pop("spawns", []))
    waves = [each | {"args": each.get("args", {}) | {"spawns": spawns}} if _is_wave(each) else each for each in own]
    offer = {"verb": "break", "of": [_SEAL], "by": [{"not": "in-combat"}], "quiet": True} if goal == "seals" else {}
    profile = {"setup": _setup(old, goal, spawning=bool(spawns)), OFFER: offer}
    return fields | {"profile": profile, "react": [*waves, *[{"on": "offer-taken", "do": [_BREAKING]}] * bool(offer)]}


def _is_wave(clause: object) -> bool:
    return isinstance(clause, dict) and clause.get("do") == _WAVE["do"] and isinstance(clause.get("args", {}), dict)


def _setup(old: Document, goal: object, *, spawning: bool) -> Document:
    """What cannot be converted is kept, for the checks to refuse by name."""
    setup = {key: value for key, value in old.items() if value and key not in ("treasure", "central_worth")}
    for key, (least, most) in _RANGES.items():
        if isinstance(setup.get(key), int):
            setup[key] = min(max(setup[key], least), most)
    layout = old.get("treasure", "spread")
    treasure = _TREASURES.get(str(layout), {"layout": layout}) if goal == "treasure" else {"layout": "none"}
    setup["treasure"] = treasure | {key: old[key] for key in ("central_worth",) if key in old}
    if goal != "treasure":
        setup |= {"aim": dict(_AIMS[str(goal)])} if str(goal) in _AIMS else {"goal": goal}
    if not old.get("solo"):
        setup.pop("players", None)
    markers = _markers(goal, solo=bool(old.get("solo"))) if spawning else []
    return (
        setup
        | {"guards_each": bool(old.get("soldiers")), "marker": markers}
        | _endings(goal, solo=bool(old.get("solo")))
    )


def _markers(goal: object, *, solo: bool) -> list[Document]:
    what = "seal" if goal == "seals" else "spawn-point"
    if not solo:
        return [{"what": what, "at": [[0.5, 0.5]]}]
    spots = [[0.15, 0.4], [0.5, 0.2], [0.85, 0.4]] if goal == "seals" else [[0.03, 0.3], [0.5, 0.03], [0.97, 0.3]]
    lure: Document = {"what": "beacon", "counters": {"flame": 3}} if goal == "beacon" else {"what": "target-point"}
    return [{"what": what, "at": spots}, lure | {"at": [[0.5, 0.55]], "lure": True}]


def _endings(goal: object, *, solo: bool) -> Document:
    won, lost = ("players", "nobody") if solo else ("as-it-stands", "as-it-stands")
    if goal == "seals":
        return {"ending": [{"when": [{"not": {"exists": _SEAL}}], "winners": won, "called": "seals-broken"}]}
    out = {"when": [{"not": {"exists": _BEACON}}], "winners": lost, "called": "beacon-out"}
    return {"ending": [out], "outlasting": won} if goal == "beacon" else {}


def spawn_wave(old: OldReaction, count: int = 1, spawns: Sequence[str] | None = None) -> list[Written]:
    """Outside a scenario, it used the list of whichever was being played. The markers tell which that is."""
    if spawns is None:
        dead = when(["solo"], [_release(_DEAD)], [_release(_CRYPT)])
        one = when([{"exists": _SEAL}], [_release(_DEMONS)], [when([{"exists": _BEACON}], [_release(_BEASTS)], [dead])])
    elif spawns:
        one = _release(spawns)
    else:
        return []
    wave = when([{"number": {"how-many": {"figures": "wild"}}, "below": 12}], [one])
    return [wave if count == 1 else {"repeat": count, "do": [wave]}]


def _release(spawns: Sequence[str]) -> Written:
    rows = list(spawns) if 1 < len(spawns) <= 20 else [spawns[face * len(spawns) // 20] for face in range(20)]
    return {"release": rows, "from": _GATES}


def gutter(old: OldReaction, distance: float) -> list[Written]:
    unfought = {"figures": "wild", "within": distance, "of": "it", "that": {"not": "in-combat"}}
    return [{"destroy": _BEACON, "counter": "flame", "by": {"how-many": unfought}}]
