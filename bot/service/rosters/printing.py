"""A roster as a sheet to print."""

from bot.registry import presenter_for
from bot.service.rosters.reading import OpenedRoster, missing_entries_refused
from renderers.file_names import file_stem
from renderers.pictures.picture import Picture


def roster_sheet(opened: OpenedRoster) -> Picture:
    # Imported here so that the bot starts without waiting for reportlab.
    from renderers.printing.pdf import write_pdf

    with missing_entries_refused():
        printout = presenter_for(opened.stored.game).printout(opened.roster, opened.content)
    return Picture(f"{file_stem(opened.stored.name, 'roster')}.pdf", write_pdf(printout), "A sheet to print")
