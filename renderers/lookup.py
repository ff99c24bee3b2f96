"""Wording for an entry that somebody looked up."""

from pydantic import JsonValue

from data.catalogue import Found
from data.loader import load_content
from renderers.markdown import Markdown, plain
from renderers.text import wording


def entry_text(found: Found) -> Markdown:
    """What an entry says, with its numbers."""
    return wording(found.game).say("lookup_text", found.entry, _numbers(found))


def entry_page(found: Found, others: list[Found]) -> Markdown:
    return wording().say("lookup_page", found, entry_text(found), others)


def entry_label(found: Found) -> str:
    return plain(wording().say("lookup_label", found))


def _numbers(found: Found) -> Markdown:
    words, entry = wording(found.game), found.entry
    macro = f"profile_{entry.kind.replace('-', '_')}"
    if entry.profile and words.can_say(macro):
        try:
            return words.say(macro, entry.profile)
        except Exception:
            # A macro is written for its game's own entries. A pack's may leave out fields, or have others.
            if entry in load_content(found.game).entries:
                raise
    return words.say("lookup_profile", _fields(entry.profile))


def _fields(profile: dict[str, JsonValue]) -> list[tuple[str, str]]:
    """Each field that says something, as a label and a value. A flag that is set needs no value."""
    stated = {key: value for key, value in profile.items() if value is not False and value not in (None, "", [], {})}
    return [(key.replace("_", " "), "" if value is True else _value(value)) for key, value in stated.items()]


def _value(value: JsonValue) -> str:
    if isinstance(value, list):
        return ", ".join(map(_value, value))
    if isinstance(value, dict):
        return f"({', '.join(' '.join(field).strip() for field in _fields(value))})"
    is_slug = isinstance(value, str) and value.islower() and value.replace("-", "").isalpha()
    return str(value).replace("-", " ") if is_slug else str(value)
