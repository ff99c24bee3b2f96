"""Small, seeded changes to valid input, which reach further into a reader than random text does."""

import copy
import json
import math
import re

ODD_WORDS = (
    *[
        "0",
        "1",
        "-1",
        "2.5",
        "00",
        "1000",
        "1000000",
        "1e999",
        "nan",
        "½",
        "²",
        "٣",
        "ß",
        "İ",
        "🎲",
        "−",
        "–",
        "“",
        "’",
        "\\",
        "@everyone",
        "<@1>",
        "{{7*7}}",
        "%s",
    ],
    *" \t\n\0\u200b\u202e\u0301,;:.|#\"'()[]{}+-*/=<>!%",
    "9" * 40,
    "9" * 5000,
    "x" * 70,
)
ODD_NUMBERS = (0, -1, 1, 2, 7, 99, 999, 10_000, -10_000, 0.5, 1e-9, 2**31, 2**64, 1e308, 10**400, math.inf, math.nan)
ODD_VALUES = (None, True, False, "", [], {}, [[]], [None], {"": {}}, 3, "3")

_TOKEN = re.compile(r"\d+|[^\W\d]+|[\s\S]")


def damaged_text(text, rng, words=()):
    """One to three of its tokens dropped, repeated, swapped, replaced or added to. `words` are the grammar's own."""
    tokens = _TOKEN.findall(text)
    for _ in range(_how_many(rng)):
        here, there = sorted(rng.randint(0, len(tokens)) for _ in range(2))
        word = rng.choice(rng.choice([ODD_WORDS, words or ODD_WORDS, tokens or ODD_WORDS]))
        match rng.randrange(8):
            case 0:
                del tokens[here : here + 1]
            case 1:
                tokens[here:there] *= rng.choice([0, 2, 2, 25])
            case 2:
                tokens[here:] = tokens[there:] + tokens[here:there]
            case 3 | 4:
                tokens.insert(here, rng.choice(["", " "]) + word)
            case _:
                tokens[here : here + 1] = [word]
    return "".join(tokens)


def damaged_document(document, rng):
    """A copy with one to three values changed, most often to others of their own type, so that it still validates."""
    document = copy.deepcopy(document)
    for _ in range(_how_many(rng)):
        if not (slots := list(_slots(document))):
            break
        holder, key = rng.choice(slots)
        kin = [each[name] for each, name in slots if type(each[name]) is type(holder[key])]
        match rng.randrange(10):
            case 0:
                del holder[key]
            case 1:
                holder[key] = copy.deepcopy(rng.choice(ODD_VALUES))
            case 2 if isinstance(holder, dict):
                holder[damaged_text(key, rng)] = holder.pop(key)
            case 2:
                holder.insert(key, copy.deepcopy(holder[key]))
            case 3 | 4 | 5:
                holder[key] = copy.deepcopy(rng.choice(kin))
            case _:
                holder[key] = _odd_one_like(holder[key], rng)
    return document


def as_toml(document):
    return "\n".join(f"{json.dumps(key)} = {_toml(value)}" for key, value in document.items() if value is not None)


def _how_many(rng):
    return rng.choice([1, 1, 1, 2, 3])


def _toml(value):
    if isinstance(value, dict):
        return "{" + as_toml(value).replace("\n", ", ") + "}"
    if isinstance(value, list):
        return "[" + ", ".join(_toml(each) for each in value if each is not None) + "]"
    return repr(value) if isinstance(value, float) else json.dumps(value, ensure_ascii=False)


def _slots(holder):
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from _slots(holder[key])


def _odd_one_like(value, rng):
    match value:
        case bool():
            return not value
        case int() | float():
            return rng.choice(ODD_NUMBERS)
        case str():
            return damaged_text(value[:200], rng)
        case list() | dict():
            return type(value)()
    return rng.choice([*ODD_NUMBERS, *ODD_WORDS])
