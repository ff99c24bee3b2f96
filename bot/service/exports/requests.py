"""What `/game export` and `/game import` ask for, before the slow work goes to the `ExportQueue`."""

from collections.abc import Callable
from typing import NamedTuple

from bot.service.common.services import Services
from bot.service.exports.archive import check_size, pack
from bot.service.exports.importing import check_quota
from bot.service.exports.reporting import battle_report
from bot.service.exports.writing import archive_of, exported_state, pictures_in
from bot.service.games.session import Session
from bot.store.archives import whole_log
from bot.store.attachments import all_attachments
from renderers.pictures.picture import Picture
from rules.core.model.base import PUBLIC


class ExportJobs(NamedTuple):
    """The work of writing each of an export's two files."""

    report: Callable[[], Picture]
    game_file: Callable[[], Picture]


async def export_jobs(session: Session) -> ExportJobs:
    """Reads all that the files need from the database."""
    record, view = session.record, session.view(PUBLIC)
    steps = await whole_log(session.database, record.id, record.referee_state.version)
    attachments = await all_attachments(session.database, record.id)
    name = f"{record.game}-{record.id}"
    public, own = await pictures_in(session, view.state), await pictures_in(session, exported_state(session))

    def report() -> Picture:
        return Picture(f"{name}-report.html", battle_report(session, steps, public), "The battle report")

    def game_file() -> Picture:
        data, ending = pack(archive_of(session, steps, own, attachments))
        return Picture(name + ending, data, "The game, for /game import and veilpost verify")

    return ExportJobs(report, game_file)


async def check_import(services: Services, user_id: int, size: int) -> None:
    """Refuses a file that is too large, or a person who has imported too many, before it is downloaded."""
    check_size(size)
    await check_quota(services.database, user_id, services.now())
