"""Names for the files that are attached to messages."""

import re

from rules.core.model.names import slug


def file_stem(name: str, fallback: str) -> str:
    """A name in the ASCII letters, digits and hyphens that it has, or `fallback` if it has none."""
    return re.sub(r"[^a-z0-9-]", "", slug(name)).strip("-") or fallback
