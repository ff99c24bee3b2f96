"""The optional rule for casting criticals, which battles and sittings share."""

from rules.core.content.entries import Content
from rules.core.state.effect import Effect

CASTING_CRITICALS = "casting-criticals-in-play"


def casting_criticals(content: Content) -> Effect:
    """The optional rule, with all that each spell's own critical amends."""
    amend = [clause for entry in content.of_kind("casting-critical") for clause in entry.amend]
    inline = content[CASTING_CRITICALS].changed(amend=amend) if amend else None
    return Effect(definition=CASTING_CRITICALS, inline=inline)
