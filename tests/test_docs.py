import re
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from bot.cli.commands import reference
from bot.cli.reference import page as rule_reference

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]


async def test_the_command_reference_is_current(driver):
    """Renew it with `veilpost commands > docs/commands.md`."""
    assert (ROOT / "docs" / "commands.md").read_text(encoding="utf-8") == reference(driver.bot.command_payloads())


def test_the_rule_reference_is_current():
    """Renew it with `veilpost reference > docs/rule-reference.md`."""
    assert (ROOT / "docs" / "rule-reference.md").read_text(encoding="utf-8") == rule_reference()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_between_pages_leads_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_source_path_that_a_page_names_exists(page):
    paths = re.findall(r"`((?:bot|cogs|data|renderers|rules|tests)/[\w/.]+)`", page.read_text(encoding="utf-8"))
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_verb_in_the_contributors_guide_works(tmp_path):
    """In another process, since its tag and refusal would otherwise stay registered in this one."""
    guide = (ROOT / "CONTRIBUTING.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```(?:python|jinja)\n(.*?) *```", guide, re.DOTALL)
    verb, macros, test = map(textwrap.dedent, blocks)
    (tmp_path / "kneel.j2").write_text(macros, encoding="utf-8")
    installing = f"""
from pathlib import Path
from renderers.text import Wording
import tests.support.playtest
folders = [Path("renderers/templates"), Path("renderers/freeform/templates"), Path({str(tmp_path)!r})]
tests.support.playtest.wording = lambda *_: Wording(folders, "in")
type(GAME).verbs += (Kneel,)
test_a_token_kneels_once()
"""
    ran = subprocess.run(
        [sys.executable, "-c", verb + test + installing], cwd=ROOT, capture_output=True, text=True, check=False
    )
    assert (ran.returncode, ran.stderr) == (0, "")
