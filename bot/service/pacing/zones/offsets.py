"""Reading an offset from UTC: `-5`, `UTC+5:30`, `+0545`, `GMT-3.5`, or the one in `(UTC+01:00) Amsterdam`."""

import re

from rules.core.model.refusals import Refusal

_WESTMOST, _EASTMOST = -12 * 60, 14 * 60
_SIGNS = str.maketrans("−–—‐±＋", "----++")
_OFFSET = re.compile(
    r"(?:\b(?:utc|gmt|uct)\s*(?P<after_utc>[-+]|plus|minus)?|(?P<sign>[-+]|\bplus|\bminus)|^(?=[\d.,:]+$))\s*"
    r"(?P<hours>\d{1,2}?)(?:(?P<minutes>\d\d|\s*[:h]\s*\d+)|[.,](?P<fraction>\d+))?(?!\d)"
    r"(?:\s*(?:hours?|hrs?|h)\b)?(?:\s*(?:from\s+)?(?:utc|gmt)\b)?",
    re.ASCII,
)
_IN_WORDS = re.compile(r"([\d.:]+) ?(?:hours?|hrs?|h)? (?:(ahead) of|behind) (?:utc|gmt)")
_MINUTES = {"": 0, "00": 0, "30": 30, "45": 45}
_FRACTIONS = _MINUTES | {"0": 0, "5": 30, "50": 30, "75": 45}
"""`5.5` and `5.30` are both half past. No zone is at 5.3 or 5:50, so neither can be misread."""


class NoSuchOffset(Refusal):
    text: str


def split_offset(text: str) -> tuple[tuple[int, ...], str]:
    """The minutes east of UTC that the text may give, which are two if it has no sign, and the rest of the text."""
    typed = text.strip().lower().translate(_SIGNS).replace("½", ".5").replace("¾", ".75")
    typed = _IN_WORDS.sub(lambda found: ("+" if found[2] else "-") + found[1], typed)
    if not (found := _OFFSET.search(typed)):
        return (), text
    fraction = found["fraction"]
    minutes = _FRACTIONS.get(fraction) if fraction else _MINUTES.get((found["minutes"] or "").strip(" :h"))
    if minutes is None:
        raise NoSuchOffset(text)
    size, sign = int(found["hours"]) * 60 + minutes, found["after_utc"] or found["sign"]
    meant = (size, -size) if size and not sign else (-size,) if sign in ("-", "minus") else (size,)
    if not all(_WESTMOST <= each <= _EASTMOST for each in meant):
        raise NoSuchOffset(text)
    return meant, f"{typed[: found.start()]} {typed[found.end() :]}"
