"""A warband in an Excel workbook, which may also hold lists to choose from and a second copy to print."""

from data.frostgrave.warband_files.grid import MOST_SPELLS, read_grid
from data.roster_formats import BadRosterFile
from data.workbooks import DamagedWorkbook, read_workbook
from rules.core.model.names import fold
from rules.frostgrave.rosters.reading.description import Description
from rules.frostgrave.rosters.reading.index import NameIndex
from rules.frostgrave.rosters.reading.typed import TypedReader

MAX_ROWS = 1_000
MAX_CHARACTERS = 150_000
_MOST_TYPES = 13
_MOST_UNCLAIMED_ITEMS = 15


def describe_workbook(content: bytes, index: NameIndex) -> Description:
    try:
        sheets, hidden = read_workbook(content, MAX_ROWS, MAX_CHARACTERS)
    except DamagedWorkbook as error:
        raise BadRosterFile("damaged", "workbook") from error
    whole = Description()
    for title, rows in (sheet for sheet in sheets if sheet[1]):
        reader = TypedReader(index)
        if fold(title) in ("vault", "spells", "base"):
            reader.section = fold(title)
        read_grid(rows, reader, index)
        if why := _unwanted(reader.description, whole, index):
            whole.leave_out(title, why="sheet", detail=why)
        else:
            _add(whole, reader.description)
    for title in hidden:
        whole.leave_out(title, why="sheet", detail="hidden")
    return whole


def _unwanted(sheet: Description, whole: Description, index: NameIndex) -> str:
    unnamed = [figure for figure in sheet.figures if not figure.names]
    if (
        len(sheet.spells) > MOST_SPELLS
        or len({fold(figure.text) for figure in unnamed}) > _MOST_TYPES
        or any(len(figure.items) > _MOST_UNCLAIMED_ITEMS for figure in unnamed)
    ):
        return "reference"
    if not (sheet.figures or sheet.spells or sheet.school or sheet.vault or sheet.base or sheet.numbers):
        return "empty"
    names = {name for figure in whole.figures for name in figure.names}
    wizards = [
        any(index.find(each.text, ("spellcaster",))[:1] == index.exact("Wizard") for each in part.figures)
        for part in (sheet, whole)
    ]
    if all(wizards) or any(name in names for figure in sheet.figures for name in figure.names):
        if whole.spells or not sheet.spells:
            return "repeat"
        whole.spells = sheet.spells
        return "repeat-figures"
    return ""


def _add(whole: Description, sheet: Description) -> None:
    if sheet.figures and not whole.figures:
        whole.title = sheet.title
    elif sheet.title:
        whole.leave_out(sheet.title)
    whole.school = whole.school or sheet.school
    for key, number in sheet.numbers.items():
        if whole.numbers.setdefault(key, number) != number:
            whole.leave_out(f"{key} {number}")
    whole.spells += sheet.spells
    whole.figures += sheet.figures
    whole.base += sheet.base
    whole.vault += sheet.vault
    whole.notes += sheet.notes
