"""Reading the numbers of a quick roll, as in `combat +1 toughness 4, 2 cover, unsuitable`."""

import re
from collections.abc import Mapping, Sequence

from rules.core.model.names import matches
from rules.core.model.refusals import Refusal

_TOKEN = re.compile(r"[+-]?\d{1,6}|[^\W\d_]+(?:['-][^\W\d_]+)*")
_NOT_WHOLE = re.compile(r"\d\.\d|\d{7}")
_MOST_CHARACTERS = 300


class UnreadNumbers(Refusal):
    text: str
    fields: tuple[str, ...]
    switches: tuple[str, ...]


def read_numbers(text: str, fields: Mapping[str, Sequence[str]], switches: Sequence[str] = ()) -> dict[str, int]:
    """Read the named numbers and switches of a line.

    `fields` gives each number's other spellings, in the order that bare numbers fill them. A switch reads as 1.

        Every word must be understood, and nothing may be given twice.
    """
    spellings = {name: (name, *others) for name, others in fields.items()} | {name: (name,) for name in switches}
    tokens = _TOKEN.findall(text.replace("−", "-").replace("–", "-"))
    values: dict[str, int] = {}
    bare: list[int] = []

    def unread(part: str) -> UnreadNumbers:
        return UnreadNumbers(part[:40], tuple(fields), tuple(switches))

    if len(text) > _MOST_CHARACTERS or _NOT_WHOLE.search(text):
        raise unread(text)
    while tokens:
        if _is_number(tokens[0]):
            bare.append(int(tokens.pop(0)))
            continue
        name, spelled = _take_name(tokens, spellings)
        if name is None or name in values:
            raise unread(spelled)
        if name in switches:
            values[name] = 1
        elif tokens and _is_number(tokens[0]) and not (bare and _names_follow_numbers(tokens, switches, spellings)):
            values[name] = int(tokens.pop(0))
        elif bare:
            values[name] = bare.pop()
        else:
            raise unread(spelled)
    free = [name for name in fields if name not in values]
    if len(bare) > len(free):
        raise unread(str(bare[-1]))
    return values | dict(zip(free, bare, strict=False))


def _is_number(token: str) -> bool:
    return token[-1].isdigit()


def _take_name(tokens: list[str], spellings: Mapping[str, Sequence[str]]) -> tuple[str | None, str]:
    """Removes the longest run of words that names one thing."""
    for length in (3, 2, 1):
        words = tokens[:length]
        if len(words) == length and not any(map(_is_number, words)):
            phrase = " ".join(words)
            fitting = {
                name: [s for s in known if len(re.split("[ -]", s)) >= length] for name, known in spellings.items()
            }
            if len(found := matches(phrase, fitting, fitting.__getitem__)) == 1:
                del tokens[:length]
                return found[0], phrase
    return None, tokens[0]


def _names_follow_numbers(tokens: list[str], switches: Sequence[str], spellings: Mapping[str, Sequence[str]]) -> bool:
    """Whether numbers come before their names.

    In `7 dice 2 cover` each number comes before its name, which shows in the line ending with a field's name.
    """
    words = [token for token in tokens if _is_number(token) or _take_name([token], spellings)[0] not in switches]
    return not _is_number(words[-1])
