"""The conditions of content's format 1, in the rule language. Those that are not here kept their name and words."""

from collections.abc import Callable, Mapping

from rules.core.content.old_rules import OldRules, Written, negated, number, one_or_more


def compare(amount: object, **bounds: object) -> Written:
    return {"number": amount, **bounds}


def of(who: str, test: Written) -> Written:
    """A condition about another figure."""
    if isinstance(test, str):
        return {test: who} if test not in _WITH_A_VALUE else {test: _WITH_A_VALUE[test], "of": who}
    if "not" in test:
        return negated(of(who, test["not"]))
    if "number" in test and isinstance(test["number"], dict) and "stat" in test["number"]:
        return test | {"number": test["number"] | {"of": who}}
    return test | {"of": who} if test.keys() & _OF_A_FIGURE else {"exists": {"several": who, "that": [test]}}


_WITH_A_VALUE: Mapping[str, object] = {"carrying": 1, "bears": "this", "maintains": "this", "moved": "this-turn"}
_OF_A_FIGURE = {"has", "bears", "kind", "status", "carrying", "counts-as", "among", "immune-to", "maintains"}
_ABOUT_NOBODY = ("first-turn", "turn-after", "phase", "present", "hostile-present", "switched-on", "half-dead")


def _bearer(*words: str) -> Written:
    test = OldRules(CONDITIONS).test(" ".join(words))
    return test if words[words[0] == "not"] in _ABOUT_NOBODY else of("bearer", test)


def _natural(lowest: str, highest: str = "") -> Written:
    return {"natural": int(lowest) if highest in ("", lowest) else [int(lowest), int(highest)]}


def _near(figures: str, distance: str, **more: object) -> Written:
    return {"exists": {"figures": figures, "within": number(distance), **more}}


def _maintains(spell: str = "", count: str = "1") -> Written:
    return {"maintains": spell or "this", **({"count": int(count)} if count != "1" else {})} if spell else "maintains"


def _open_to(*spells: str) -> Written:
    return {"not": {"immune-to": one_or_more(spells)}}


_GHOST: Written = {"all": [{"has": "ethereal"}, {"has": "undead"}, _open_to("control-undead")]}

CONDITIONS: Mapping[str, Callable[..., Written]] = {
    "already-active": lambda: "still-lasting",
    "bearer": _bearer,
    "bearer-activating": lambda: {"is": "active", "of": "bearer"},
    "bearer-bears": lambda *ids: {"bears": one_or_more(ids), "of": "bearer"},
    "bearer-named": lambda *sorts: {"counts-as": one_or_more(sorts), "of": "bearer"},
    "beast": lambda: {"any": [{"has": "animal"}, {"counts-as": "rangifer"}]},
    "casting-school": lambda school: {"school": school},
    "close-to": lambda flag, distance: _near("others", distance, that=[{"has": flag}]),
    "commandable": lambda: {"any": [{"bears": "malcor-inhabit"}, _GHOST]},
    "comrade": lambda: {"among": "side"},
    "critical": lambda: {"tagged": "critical"},
    "critical-hit": lambda: {"tagged": "critical"},
    "down-by-more-than": lambda amount: compare({"health-lost": "bearer"}, above=int(amount)),
    "drew-blood": lambda: "wounding",
    "enemy-within": lambda distance: _near("enemies", distance),
    "face": _natural,
    "fell-in-sight": lambda: {"seen-by": "bearer"},
    "fell-within": lambda distance: {"within": number(distance)},
    "first-turn": lambda: compare("round", at_most=1),
    "foremost": lambda flag: {"first-to-grant": flag},
    "friend-within": lambda distance: _near("friends", distance),
    "half-dead": lambda: compare({"health": "bearer"}, at_most={"divide": {"stat": "health", "of": "bearer"}, "by": 2}),
    "harm-of": lambda least: compare("damage", at_least=int(least)),
    "health-under": lambda limit: compare("health", below=int(limit)),
    "hostile-present": lambda flag: {"exists": {"figures": "enemies", "that": [{"has": flag}]}},
    "in-force": lambda count="1": {
        "maintains": "this",
        "by": "anyone",
        **({"count": int(count)} if count != "1" else {}),
    },
    "in-sight": lambda: {"seen-by": "bearer"},
    "is-bearer": lambda: {"is": "bearer"},
    "is-wounded": lambda: "wounded",
    "maintains": _maintains,
    "named": lambda *sorts: {"counts-as": one_or_more(sorts)},
    "natural": _natural,
    "of-its-kind": lambda: "same-profile",
    "open-to": _open_to,
    "other-bears": lambda *ids: {"bears": one_or_more(ids), "of": "other"},
    "other-casts": lambda: {
        "any": [{"kind": ["wizard", "apprentice"], "of": "other"}, {"has": "spellcaster", "of": "other"}]
    },
    "other-magic-armour": lambda: {"magic-armour": "other"},
    "other-named": lambda *sorts: {"counts-as": one_or_more(sorts), "of": "other"},
    "other-uncontrolled": lambda: {"among": "wild", "of": "other"},
    "outnumbered": lambda count: compare({"how-many": "opponents"}, at_least=int(count)),
    "passed-bearer": lambda distance: {
        "all": [{"moved-by": "move"}, {"passed": number(distance), "from_outside": True}]
    },
    "present": lambda flag: {"exists": {"figures": "all", "that": [{"has": flag}]}},
    "proof-against": lambda spell: {"immune-to": spell},
    "runs-wild": lambda: {"among": "wild"},
    "sees-bearer": lambda: {"seen-by": "it", "of": "bearer"},
    "sees-truly": lambda: {"has": "true-sight", "now": True},
    "shooting": lambda: {"intending": "shoot"},
    "side-maintains": lambda: {"maintains": "this", "by": "warband"},
    "spell-worked": lambda: "succeeded",
    "spurned": lambda: {"is": {"remembered": "spurned"}},
    "stat-above": lambda stat, least: compare({"stat": stat}, above=int(least)),
    "stat-at-most": lambda stat, most: compare({"stat": stat}, at_most=int(most)),
    "stood-still": lambda: {"all": [{"remembers": "free"}, {"not": {"moved": "this-activation"}}]},
    "summoned-imp": lambda: {
        "all": [{"counts-as": "imp"}, {"status": "summoned"}, {"bears": "control-demon", "from": "bearer"}]
    },
    "switched-on": lambda: {"remembers": "on"},
    "targeting-by": lambda how: {"intending": how.replace("shot", "shoot")},
    "turn-after": lambda turn: compare("round", above=int(turn)),
    "uncontrolled": lambda: {"among": "wild"},
    "unmoved": lambda: {"not": "moved"},
    "vampire-in-play": lambda: {"exists": {"figures": "all", "that": [{"counts-as": "vampire"}]}},
    "victim-wears": lambda entry: {"bears": entry, "of": "other"},
    "walked": lambda least: {"moved-by": "move", **({"at_least": number(least)} if number(least) else {})},
    "watched-by-source": lambda distance: {
        "seen-by": {"several": "source", "within": number(distance)},
        "of": "bearer",
    },
    "weak-willed": lambda: compare({"stat": "will", "printed": True}, at_most=0),
    "wields-magic": lambda: {"has": "magic-weapon", "now": True},
}
