"""A cog that does one of everything, well and badly, for testing the client and the driver."""

import asyncio
import io
from datetime import timedelta

import discord
from discord import app_commands, ui
from discord.ext import commands, tasks

from rules.core.model.refusals import OverLimit


class Press(ui.DynamicItem[ui.Button], template=r"press:(?P<label>.+)"):
    def __init__(self, label):
        super().__init__(ui.Button(label=label, custom_id=f"press:{label}"))

    @classmethod
    async def from_custom_id(cls, interaction, item, match):
        return cls(match["label"])

    async def callback(self, interaction):
        if self.item.label == "Break":
            raise RuntimeError("broken button")
        await interaction.response.edit_message(content=f"{interaction.user.name} pressed {self.item.label}")


class Menu(ui.View):
    @ui.select(options=[discord.SelectOption(label=name, value=name[0]) for name in ("Red", "Green")], max_values=2)
    async def colour(self, interaction, select):
        await interaction.response.send_message(f"chose {'+'.join(select.values)}")


class Notes(ui.Modal, title="Notes"):
    def __init__(self, **fixed):
        super().__init__(**fixed)
        self.heading = ui.Label(text="Heading", component=ui.TextInput(default="Untitled"))
        self.body = ui.Label(text="Body text", component=ui.TextInput(style=discord.TextStyle.long))
        self.add_item(self.heading).add_item(self.body)

    async def on_submit(self, interaction):
        await interaction.response.send_message(f"{self.heading.component.value}/{self.body.component.value}")


class Probe(commands.Cog):
    kit = app_commands.Group(name="kit", description="A group")

    def __init__(self, bot):
        self.bot = bot
        self.alarms = []
        self.ticks = 0

    async def cog_load(self):
        self.bot.add_dynamic_items(Press)
        self.tick.start()

    async def cog_unload(self):
        self.tick.cancel()

    @tasks.loop(minutes=1)
    async def tick(self):
        self.ticks += 1
        await self.bot.recall("anything")
        while self.alarms and self.alarms[0][0] <= self.bot.clock():
            _, channel, user = self.alarms.pop(0)
            await channel.send(f"{user.mention} wake up", allowed_mentions=discord.AllowedMentions(users=[user]))

    @app_commands.command(description="Say it back")
    async def echo(self, interaction, text: str, private: bool = False, times: int = 1):
        await interaction.response.send_message(text * times, ephemeral=private)

    @echo.autocomplete("text")
    async def suggest(self, interaction, typed):
        count = 26 if typed == "many" else interaction.namespace.times or 2
        return [app_commands.Choice(name=f"{typed}{number}", value=str(number)) for number in range(count)]

    @kit.command(description="Every kind of option")
    @app_commands.choices(game=[app_commands.Choice(name="Ghost Front", value="ghost-front")])
    async def give(self, interaction, game: str, to: discord.User, file: discord.Attachment | None = None):
        await interaction.response.send_message(f"{game} {to.name} {file and (await file.read()).decode()}")

    @app_commands.command(description="Post buttons")
    async def buttons(self, interaction, labels: str, private: bool = False):
        view = ui.View(timeout=None)
        for label in labels.split(","):
            view.add_item(Press(label))
        await interaction.response.send_message("Pick", view=view, ephemeral=private)

    @app_commands.command(description="Post a menu")
    async def menu(self, interaction):
        await interaction.response.send_message("Pick", view=Menu())

    @app_commands.command(description="Open a form")
    async def form(self, interaction):
        await interaction.response.send_modal(Notes())

    @app_commands.command(description="Mention the caller")
    async def ping(self, interaction, how: str):
        text, allowed = interaction.user.mention, discord.AllowedMentions(users=True)
        if how == "deferred":
            await interaction.response.defer()
            await interaction.followup.send(text, allowed_mentions=allowed)
        else:
            await interaction.response.send_message(text, **({"allowed_mentions": allowed} if how == "reply" else {}))

    @app_commands.command(description="Ping the caller later")
    async def alarm(self, interaction, hours: int):
        self.alarms.append((self.bot.clock() + timedelta(hours=hours), interaction.channel, interaction.user))
        await interaction.response.send_message("Set")

    @app_commands.command(description="Post pictures")
    async def picture(self, interaction, alt: str = "", size: int = 4):
        file = discord.File(io.BytesIO(b"x" * size), "board.png", description=alt or None)
        await interaction.response.send_message(file=file)

    @app_commands.command(description="Go wrong")
    async def fail(self, interaction, how: str):
        if how == "raise":
            raise RuntimeError("broken command")
        if how == "refuse":
            raise OverLimit("dice", 1000)
        if how == "think":
            await interaction.response.defer()
        if how == "hasty":
            await self.bot.remember("hasty", "stored")
            await interaction.response.send_message("Stored")
        if how == "form":
            await interaction.response.send_modal(Notes(custom_id="notes"))
        if how == "id":
            await interaction.response.send_message("Pick", view=ui.View().add_item(Press("x" * 95)))
        if how == "everyone":
            await interaction.response.send_message("@everyone", allowed_mentions=discord.AllowedMentions.all())

    @app_commands.command(description="Take a while over storing something")
    async def slow(self, interaction):
        await interaction.response.defer()
        await asyncio.sleep(0.3)
        await self.bot.remember("slow", "stored")
        await interaction.followup.send("finished")

    @app_commands.command(description="Say where this is")
    async def where(self, interaction):
        manages = interaction.permissions.manage_guild
        await interaction.response.send_message(f"{interaction.guild_id} {interaction.channel_id} {manages}")

    @app_commands.command(description="Count and roll")
    async def count(self, interaction):
        count = int(await self.bot.recall("count") or 0) + 1
        await interaction.response.send_message(f"count {count} die {self.bot.entropy.randrange(10**9)}")
        await self.bot.remember("count", str(count))


async def setup(bot):
    await bot.add_cog(Probe(bot))
