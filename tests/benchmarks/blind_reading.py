"""Can a turn be read from its last message and a 400 px picture alone?

    python -m tests.benchmarks.blind_reading write FOLDER    # samples in FOLDER/samples, the truth in FOLDER/truth.json
    python -m tests.benchmarks.blind_reading mark FOLDER     # marks FOLDER/answers/*.json

A reader is given only the samples, which include the questions. The truth comes from the game's state.
"""

import asyncio
import json
import sys
import tempfile
from collections import Counter
from io import BytesIO
from itertools import count
from pathlib import Path

from PIL import Image

from bot.local.driver import open_driver
from bot.settings import Settings
from bot.store.log import read_steps
from tests.support.inspection import session_of

TURNS, WIDTH = 10, 400
PLAYERS = {"frostgrave": 3, "ghost-front": 2, "ghost-legions": 2, "nightmares": 2, "ghost-star": 1}
TO_ACT = "the players who must now act, such as player1"
QUESTIONS = {
    "frostgrave": {
        "winning": "the player or players in the lead",
        "died": "figures and creatures that fell this turn",
        "holds": "figures that now carry treasure",
        "threatens": "wild creatures on the table, and every figure that is now in a fight",
        "to do": TO_ACT,
    },
    "ghost-front": {
        "winning": "the number of captures so far",
        "died": "hunters killed or fled, and entities captured, this round",
        "holds": "hunters that now hold a Lock",
        "threatens": "entities now on the board",
        "to do": TO_ACT,
    },
    "ghost-legions": {
        "winning": "the player or players in the lead",
        "died": "whole units that were lost this round",
        "holds": "for each objective that scored this round, its name and holder, as `Objective 1 player2`",
        "threatens": "units that now have hits on them",
        "to do": TO_ACT,
    },
    "nightmares": {
        "winning": "the number of successes so far toward closing the Nexus",
        "died": "creatures slain and Hunters put out of action this turn",
        "holds": "the crew's Clues and Arcana, as `2 Clues` and `0 Arcana`",
        "threatens": "every Hunter and creature that is now in a fight",
        "to do": TO_ACT,
    },
    "ghost-star": {
        "winning": "the number of the Sector that has been reached, or 4 for the Gate",
        "died": "enemies that were beaten in this message",
        "holds": "the Memory that is left, as a number",
        "threatens": "enemies that are now present",
        "to do": TO_ACT,
    },
}


def truth(session, before, events):
    world, game = session.referee.world, session.game
    state = world.state
    player = {seat: held.person.name for seat, held in session.record.seats.items()}
    fighting = [piece.name for piece in world.on_board() if game.melee(world, piece)]
    gone = [
        was.name
        for key, was in before.pieces.items()
        if was.team and not (was.group or was.out or "down" in was.statuses)
        if (now := state.pieces.get(key)) is None or now.out not in (None, "left") or "down" in now.statuses
    ]
    # Something may arrive and fall within one turn.
    gone += [event.fallen.name for event in events if event.fallen and event.fallen.id not in before.pieces]
    scores = game.scores(world) or getattr(state, "scores", {})
    leaders = [player[seat] for seat, score in scores.items() if score == max(scores.values())]
    if game.id == "frostgrave":
        wild = [piece.name for piece in world.on_board() if piece.team == "wild"]
        rest = leaders, [piece.name for piece in world.on_board() if piece.effect("carrying-treasure")], wild + fighting
    elif game.id == "ghost-front":
        captures = sum(len(side.captures) for side in state.sides.values())
        locking = [world.piece(lock.hunter).name for lock in state.locks if not lock.echo]
        rest = [captures], locking, [piece.name for piece in world.on_board("entity")]
    elif game.id == "ghost-legions":
        held = [each.holders for each in events if each.kind == "objectives_scored"][-1]
        scored = [f"{name} {player[seats[0]]}" for name, seats in held.items() if len(seats) == 1]
        rest = leaders, scored, [unit.name for unit in world.on_board("unit") if unit.counters.get("hits")]
    elif game.id == "nightmares":
        closing = sum(nexus.counters.get("successes", 0) for nexus in world.on_board("nexus"))
        rest = [closing], [f"{state.clues} Clues", f"{state.arcana} Arcana"], fighting
    else:
        gone = [event.name for event in events if event.kind == "enemy_unravelled"]
        enemies = [piece.name for piece in world.in_play("entity", "gatekeeper")]
        rest = [state.sector], [state.pieces["captain"].counters["memory"]], enemies
    answers = dict(zip(("winning", "holds", "threatens"), rest, strict=True))
    return answers | {"died": gone, "to do": [player[seat] for seat in session.record.waiting]}


async def turns_of(game, seed):
    """Each turn's last message, with the truth. Everybody sends the suggested orders, or taps the first button."""
    players = [f"player{number}" for number in range(1, PLAYERS[game] + 1)]
    with tempfile.TemporaryDirectory() as folder:
        async with open_driver(Settings(_env_file=None, db=Path(folder) / "veilpost.db"), seed=seed) as driver:
            lobby = [f"gm: /game new game:{game}", *(f"{each}: /game join" for each in players), "gm: /game start"]
            seen = await driver.play("\n".join(lobby))
            while not (session := await session_of(driver)).referee.state.outcome:
                before, first = session.referee.state, session.record.referee_state.version + 1
                if by_post := before.options.by_post and (before.round > 0 or game == "ghost-legions"):
                    for seat in list(session.record.waiting):
                        name = session.record.people(seat)[0].name
                        seen = await driver.play(f"{name}: click Give orders\n{name}: click Send")
                else:
                    seen = await driver.play(f"player1: click {seen.posts[-1].buttons[0]}")
                session = await session_of(driver)
                steps = await read_steps(session.database, session.record.id, first)
                events = [told.event for step in steps for told in step.record.told]
                if (by_post or len(players) == 1) and not session.referee.state.outcome:
                    last = [post for post in seen.posts if not post.private and post.buttons][-1]
                    if last.files:
                        yield last, truth(session, before, events)
                await driver.wait("1m")


async def write(folder):
    truths = {}
    for game, questions in QUESTIONS.items():
        (samples := folder / "samples" / game).mkdir(parents=True)
        (samples / "questions.json").write_text(json.dumps(questions, indent=1))
        taken = []
        for seed in count(11):
            turns = [each async for each in turns_of(game, seed)]
            taken += turns[:: max(1, len(turns) // 5)][:5]
            if len(taken) >= TURNS:
                break
        for number, (post, facts) in enumerate(taken[:TURNS], 1):
            (samples / f"{number}.txt").write_text(f"{post.text}\n{' '.join(f'[{each}]' for each in post.buttons)}\n")
            picture = Image.open(BytesIO(post.files[0].data)).convert("RGB")
            size = WIDTH, round(picture.height * WIDTH / picture.width)
            picture.resize(size, Image.Resampling.LANCZOS).save(samples / f"{number}.png")
            truths.setdefault(game, {})[number] = facts
    (folder / "truth.json").write_text(json.dumps(truths, indent=1))


def mark(folder):
    """An answer is right only if it lists all of the truth and nothing else."""
    for game, turns in json.loads((folder / "truth.json").read_text()).items():
        answers, right = json.loads((folder / "answers" / f"{game}.json").read_text()), Counter()
        for number, facts in turns.items():
            for question, wanted in facts.items():
                given, true = (
                    {str(each).lower().removesuffix("s") for each in side}
                    for side in (answers[number][question], wanted)
                )
                right[question] += given == true
                if given != true:
                    print(f"  {game} {number}, {question}: {sorted(given)} for {sorted(true)}")
        print(game, ", ".join(f"{question} {right[question]}/{len(turns)}" for question in QUESTIONS[game]))


if __name__ == "__main__":
    command, where = sys.argv[1], Path(sys.argv[2])
    asyncio.run(write(where)) if command == "write" else mark(where)
