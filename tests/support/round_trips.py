"""A game played at random through the bot, with all that can get into its file."""

from contextlib import suppress

from PIL import Image

from bot.local.lines import ScriptError
from bot.model.game_record import Status
from bot.registry import game_for
from bot.service.games.game_service import GameService
from rules.core.model.refusals import Refusal
from rules.core.simulation.playing import act_at_random
from tests.support.inspection import session_of

AWKWARD = (
    "Ærø «the Bold»",
    'say "hi", \\ or; not',
    "=1+1 @all #1",
    "雪の魔女 🐉",
    "d6 [x] {y} <z>",
    "O’Neil “Red”",
    "ab" * 32,
)


def picture(folder, rng, side=32):
    """Noise, so that it is like no other."""
    path = folder / f"{rng.getrandbits(32)}.png"
    Image.frombytes("RGB", (side, side), rng.randbytes(3 * side * side)).save(path)
    return path


async def bring_a_roster(driver, seat, game_id, rng, folder):
    """A saved random one, a saved ready one, a random one for this game alone, or whatever is lent."""
    rules, session = game_for(game_id).rosters, await session_of(driver)
    how = rng.choice(("saved", "saved", "ready", "random", "lent")) if rules else "lent"
    if how in ("random", "lent"):
        await driver.play(f"{seat}: /game join" + " roster:random" * (how == "random"))
        return
    start = "random" if how == "saved" else rng.choice(rules.ready(session.referee.content)).name
    await driver.play(f"{seat}: /roster create game:{game_id} name:{rng.choice(AWKWARD)} start:{start}")
    for member in (await driver.play(f"{seat}: complete /roster portrait figure:")).choices[:1]:
        await driver.play(f"{seat}: /roster portrait figure:{member.value} picture:{picture(folder, rng)}")
    own = (await driver.play(f"{seat}: complete /game join roster:")).choices[0]
    await driver.play(f"{seat}: /game join roster:{own.value}")


async def begin_at_random(driver, game_id, rng, folder):
    game = game_for(game_id)
    await driver.play(f"gm: /game new game:{game_id}")
    for name, value in game.random_options(rng).items():
        if value is not None and rng.random() < 0.5:
            await driver.play(f"gm: /game options change:{name}={value}")
    session = await session_of(driver)
    most = session.seating.most
    for number in range(1, rng.randint(1, min(most, 2)) + 1):
        await bring_a_roster(driver, f"player{number}", game_id, rng, folder)
    await driver.play("gm: /game start")


async def take_turns(driver, rng, count):
    """In one post, which is quicker."""
    found = await session_of(driver)
    if found.record.status is not Status.LIVE:
        return
    async with driver.bot.service(GameService).changing(found.record.id, None) as session:
        referee = session.referee
        for _ in range(count):
            if referee.state.outcome or not (waiting := [s for s in referee.waiting_on() if s in referee.state.seats]):
                break
            if question := referee.questions.get(seat := rng.choice(waiting)):
                referee.answer(seat, rng.choice(list(question.choices)))
            else:
                with suppress(Refusal):
                    act_at_random(referee, seat, rng)


async def meddle(driver, rng, folder):
    """One thing that people do round a game. The bot may refuse it."""
    pieces = list((await session_of(driver)).referee.state.pieces.values())
    piece, text, square = rng.choice(pieces).handle if pieces else "x", rng.choice(AWKWARD), f"E{rng.randint(2, 9)}"
    line = rng.choice(
        (
            f"gm: /gm picture file:{picture(folder, rng)}",
            f"gm: /gm picture figure:{piece} file:{picture(folder, rng)}",
            f"gm: /gm set figure:{piece} what:name to:{text}",
            f"gm: /gm set figure:{piece} what:luck to:{rng.randint(0, 9)}",
            f"gm: /gm place what:marker at:{square} name:{text} hidden:{rng.random() < 0.5}",
            f"gm: /gm move figure:{piece} to:{square}",
            f"gm: /gm hide figure:{piece}",
            f"gm: /gm remove figure:{piece}",
            f"gm: /gm modifier what:move by:2 figure:{piece} reason:{text}",
            f"gm: /gm terrain add look:ruin at:{square} name:{text}",
            "gm: /gm dice faces:1 2",
            "gm: /gm advance figures:act automatically",
            "gm: /gm redo",
            "gm: /game undo",
            f"gm: /gm narrate text:{text}",
            f"gm: /gm whisper player:player1 text:{text}",
            f"player1: /say text:{text}",
            "player1: /roll dice:2d6 for *luck*",
        )
    )
    seen = await driver.play(line)
    await confirm(driver, "gm", seen)


async def confirm(driver, seat, seen):
    """Taps the button of a private question, if the bot asked one."""
    if seen.private and seen.buttons:
        with suppress(ScriptError):
            await driver.play(f"{seat}: click {seen.buttons[0]}")
