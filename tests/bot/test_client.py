import pytest

from bot.client import INVITE_PERMISSIONS, discover_cogs
from bot.local.limits import tree_breaches


async def test_the_whole_command_tree_is_within_discords_limits(driver):
    commands = driver.bot.command_payloads()
    assert list(tree_breaches(commands)) == []
    assert [command["name"] for command in commands if command["description"] == "…"] == []


def node(name, **fields):
    return {"name": name, "description": "d"} | fields


def choices(count, length=2):
    return [{"name": "n" * length, "value": "v" * length}] * count


@pytest.mark.parametrize(
    ("commands", "breach"),
    [
        ([node(f"c{number}") for number in range(101)], "101 commands"),
        ([node("Roll")], "lower-case"),
        ([node("r" * 33)], "up to 32"),
        ([node("roll", description="d" * 101)], "description"),
        ([node("gm", options=[node(f"o{number}") for number in range(26)])], "26 options"),
        ([node("gm", options=[node("set", options=[node("stat", choices=choices(26))])])], "/gm set stat has 26"),
        ([node("gm", options=[node("a"), node("a")])], "2 options called a"),
        ([node("gm", options=[node("a", choices=choices(1), autocomplete=True)])], "both"),
        ([node("gm", options=[node(name, choices=choices(20, 100)) for name in "ab"])], "8007 characters"),
    ],
)
def test_each_limit_on_the_tree_is_noticed(commands, breach):
    (found,) = tree_breaches(commands)
    assert breach in found


def test_cogs_are_found_in_subpackages_and_helpers_are_passed_over(tmp_path, monkeypatch):
    setup = "async def setup(bot): ..."
    for name, text in {"__init__": "", "a": setup, "helper": "", "deep/__init__": "", "deep/b": setup}.items():
        path = tmp_path / "some_cogs" / f"{name}.py"
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    assert [setup.__module__ for setup in discover_cogs("some_cogs")] == ["some_cogs.a", "some_cogs.deep.b"]


@pytest.mark.parametrize("cogs", [[]])
async def test_a_service_is_made_once_for_each_bot(driver):
    class Service:
        def __init__(self, bot):
            self.bot = bot

    first = driver.bot.service(Service)
    assert driver.bot.service(Service) is first
    await driver.restart()
    assert driver.bot.service(Service).bot is driver.bot is not first.bot


def test_the_invite_asks_for_the_documented_permissions():
    assert INVITE_PERMISSIONS.value == 2252109051448320
