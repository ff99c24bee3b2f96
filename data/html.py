"""Parsing users' HTML. Each reader bounds the number of tags first."""

import re

from selectolax.lexbor import LexborHTMLParser

# A parser opens these again in every later paragraph if they are left open, which can make millions of nodes.
_FORMATTING = re.compile(r"<(/?)(?:(s|strike)|[abiu]|big|code|em|font|nobr|small|strong|tt)(?=[\s/>])", re.IGNORECASE)


def parse_html(source: str) -> LexborHTMLParser:
    """Parses HTML. What is struck out becomes a `del`, and other formatting a `span`."""
    return LexborHTMLParser(_FORMATTING.sub(lambda tag: f"<{tag[1]}{'del' if tag[2] else 'span'}", source))
