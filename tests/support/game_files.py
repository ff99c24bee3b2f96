"""Game files made by random play, and forgeries of them."""

import json
from contextlib import suppress
from random import Random

from bot.model.game_record import GameRecord, KeyFrame, Person, Seat, Status
from bot.registry import game_for
from bot.service.common.notices import SeedCommitted, SeedRevealed
from bot.service.exports.archive import checksum, pack, parse
from bot.service.exports.writing import archive_of
from bot.service.games.session import Session
from bot.store.archives import StoredStep
from bot.store.log import step_rows
from data.loader import load_content
from rules.core.dice.source import commitment
from rules.core.engine.referee import Referee
from rules.core.engine.snapshot import Snapshot
from rules.core.engine.steps import Step
from rules.core.simulation.playing import Policy, play_game
from rules.core.state.events import Told

ASKER = Person(id=1, name="Ann")


def played_files(game_id, seed, **options):
    """The finished game's file, the first seat's file from half way through, and the number of draws."""
    game, content, steps = game_for(game_id), load_content(game_id), []
    played = play_game(game, content, Random(seed), Policy.RANDOM, options, watch=lambda _, step: steps.append(step))
    referee_state, last = played.referee.own_state, played.referee.snapshot
    sealed = Told(event=SeedCommitted(commitment=commitment(bytes.fromhex(referee_state.seed))))
    blank = Snapshot(last.state)
    steps = [Step(0, None, (sealed,), blank), *steps]
    steps.append(Step(referee_state.version + 1, None, (Told(event=SeedRevealed(seed=referee_state.seed)),), last))
    rows = [StoredStep(row[0], 0, *row[1:5], False, *row[5:]) for row in step_rows(game, steps, blank, KeyFrame())]

    def file(status, count):
        seats = {seat: Seat(person=ASKER if seat == "p1" else None) for seat in last.state.seats}
        record = GameRecord(game=game_id, status=status, seats=seats, referee_state=referee_state)
        session = Session(
            None, None, None, record, Referee(game, content, steps[count - 1].after, referee_state), ASKER, 0
        )
        return pack(archive_of(session, rows[:count], {}))[0]

    return file(Status.ENDED, len(steps)), file(Status.LIVE, len(steps) // 2 + 1), referee_state.drawn


def forged(data, change):
    """Altered by somebody who knows to mend the checksum."""
    document = json.loads(data)
    del document["checksum"]
    change(document)
    with suppress(ValueError, OverflowError):  # A file that holds infinity has no checksum.
        document["checksum"] = checksum(parse(json.dumps(document).encode()))
    return json.dumps(document).encode()
