"""The bot's own Markdown as HTML. Every tag is written here, and everything else is escaped."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime

from markupsafe import Markup, escape

from renderers.markdown import CUSTOM_EMOJI, LOW_MARK, POSTED_LINK, SPOILER, ZERO_WIDTH_SPACE

_TOKEN = re.compile(
    r"\\(?P<escaped>[^\w\s]|_)|`(?P<code>(?:\\.|[^`\\])+)`|<(?:seat:|@)(?P<name>\w+)>|<t:(?P<time>\d{1,10})(?::\w)?>"
    rf"|{POSTED_LINK}|{CUSTOM_EMOJI}|(?P<mark>\*\*|\*|~~|__|\|\||{LOW_MARK})"
)
_ESCAPED = re.compile(r"\\([^\w\s]|_)")
_LINE = re.compile(r"(?P<prefix>-# |#{1,3} |>>> |> ?|- )?(?P<rest>.*)")
_TAGS = {"**": "b", "*": "i", "~~": "s", "__": "u", "_": "i", SPOILER: "mark"}
_OPENING = {mark: Markup("<{}>").format(tag) for mark, tag in _TAGS.items()}
# A spoiler can take the focus, so that a tap shows it with no script.
_OPENING[SPOILER] = Markup('<mark tabindex="0">')
_CLOSING = {tag: Markup("</{}>").format(tag) for tag in _TAGS.values()}
_STYLES = {"-#": "aside", ">": "quote", ">>>": "quote", "-": "item", "#": "lead", "##": "lead", "###": "lead"}


def paragraphs(markdown: str, names: Mapping[str, str]) -> Markup:
    """The bot's Markdown as HTML paragraphs. `names` gives whom each seat or user id stands for."""
    lines = (_LINE.fullmatch(line) for line in markdown.replace(ZERO_WIDTH_SPACE, "").splitlines())
    return Markup("\n").join(
        Markup('<p class="%s">%s</p>') % (_STYLES.get((line["prefix"] or "").strip(), "line"), inline)
        for line in lines
        if line and (inline := _inline(line["rest"].strip(), names))
    )


def _inline(text: str, names: Mapping[str, str]) -> Markup:
    parts: list[str] = []
    opened: list[str] = []
    done = 0
    for token in _TOKEN.finditer(text):
        parts += [text[done : token.start()], _toggle(token["mark"], opened) or _literal(token, names)]
        done = token.end()
    return Markup("").join([*parts, text[done:], *(_CLOSING[tag] for tag in reversed(opened))])


def _toggle(mark: str | None, opened: list[str]) -> Markup | None:
    if mark is None:
        return None
    tag = _TAGS[mark]
    if tag in opened:
        opened.remove(tag)
        return _CLOSING[tag]
    opened.append(tag)
    return _OPENING[mark]


def _literal(token: re.Match[str], names: Mapping[str, str]) -> Markup:
    if token["code"]:
        return Markup("<code>{}</code>").format(_ESCAPED.sub(r"\1", token["code"]))
    if token["name"]:
        return Markup('<span class="who">{}</span>').format(names.get(token["name"], "somebody"))
    if token["time"]:
        return escape(f"{datetime.fromtimestamp(int(token['time']), UTC):%d %b %Y, %H:%M} UTC")
    if token["link"]:
        return Markup('<a href="{0}" rel="noreferrer nofollow">{0}</a>').format(token["link"])
    return escape(token["escaped"] or token["emoji"])
