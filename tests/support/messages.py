"""Messages as the simulated Discord holds them, and making it refuse requests."""

import discord


async def said(driver, lines):
    return (await driver.play(lines)).text


def stored(driver, post):
    return next(held[post.id] for held in driver.simulator.backend.messages.values() if post.id in held)


def is_silent(driver, post):
    return discord.MessageFlags._from_value(stored(driver, post).flags).suppress_notifications


def fail(driver, method, path, status, code, times=None):
    """Returns the fault, whose `times` counts down with each request that it refuses."""
    driver.simulator.inject_error(method, path, status=status, code=code, times=times or 1000)
    return driver.simulator.backend.faults[-1]


def mend(driver):
    driver.simulator.backend.faults.clear()


def hide_boards(monkeypatch):
    """Drawing is most of the cost of a post."""
    monkeypatch.setattr("renderers.presenter.Presenter.picture", lambda *_, **__: None)


async def press(driver, seat, custom_id):
    """Presses a button with this id where the seats now are, as if the bot had once posted it there."""
    backend = driver.simulator.backend
    button = {"type": discord.ComponentType.button.value, "style": 1, "label": "Planted", "custom_id": custom_id}
    row = {"type": discord.ComponentType.action_row.value, "components": [button]}
    backend.create_message(driver.channel.id, backend.bot_user.id, components=[row])
    return await driver.play(f"{seat}: click Planted")


def permit(driver, **permissions):
    """Grants or denies the bot these permissions throughout the home server. The GM keeps them."""
    backend, guild = driver.simulator.backend, driver.world.server()
    for role in (backend.get_role(guild.id, each.id) for each in guild.roles.values()):
        if role.name in (backend.bot_user.name, "@everyone"):
            granted = discord.Permissions(role.permissions)
            granted.update(**permissions)
            role.permissions = granted.value
            backend.announce_role_updates(guild.id, [role])
    for name in (name for name, allowed in permissions.items() if not allowed):
        players = backend.get_role(guild.id, guild.roles["Referee"].id)
        players.permissions |= discord.Permissions(**{name: True}).value
