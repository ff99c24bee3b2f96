"""Converting what a stored warband held in older releases."""

from rules.core.model.formats import Document


def undone_rebirth(wizard: str, levels: int) -> list[Document]:
    """The edits that take back waking in a homunculus, of which only the lost levels were noted."""
    return [
        {"what": "gain-item", "item": {"id": "homunculus-in-the-vault"}},
        {"what": "levels", "number": levels},
        {"what": "shed", "member": wizard, "kept": {"definition": "reborn"}},
        {"what": "forgo-experience", "number": 0},
    ]
