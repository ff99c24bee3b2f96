"""The local table in Chromium, on a phone's screen. Only `.ci/check-wheel` runs these, since they need a browser.

    pip install -c constraints.txt -e ".[dev,browser]" && pytest tests/browser/play.py

`TABLE_PROGRAM` names an installed `veilpost` to play instead of this checkout.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]
PHONE = {"width": 390, "height": 844}
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
MOST_TAPS = 150
RESULT = re.compile("🏆|gives the battle report")

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def chromium():
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    assert program, "Chromium is not on PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=OFFLINE)


@pytest.fixture
def page(chromium, tmp_path):
    """A new table. The test fails if the program stops or reports a fault, or a script on the page raises."""
    installed = os.environ.get("TABLE_PROGRAM")
    command = [installed] if installed else [sys.executable, "-m", "bot"]
    with subprocess.Popen(
        [*command, "local", "--no-browser", "--seed", "1"],
        cwd=tmp_path if installed else ROOT,
        env=os.environ | {"VEILPOST_DB": str(tmp_path / "table.db")},
        stdout=subprocess.PIPE,
        text=True,
    ) as program:
        try:
            tab = chromium.new_page(viewport=PHONE, is_mobile=True, has_touch=True)
            tab.goto(program.stdout.readline().removeprefix("The table is at "))
            expect(tab.get_by_role("status").filter(has_text="Viewport updated")).to_be_visible()
            yield tab
            assert not tab.page_errors()
            tab.close()
            assert program.poll() is None
        finally:
            program.terminate()
        assert "went wrong" not in program.stdout.read()


def newest(page):
    return page.get_by_role("log").get_by_role("article").filter(has_not_text="pinned a message").last


def send_button(page):
    return page.get_by_role("button", name="Send", exact=True)


def type_line(page, text):
    expect(send_button(page)).to_be_enabled()
    page.get_by_placeholder("Message #table").click()
    page.keyboard.type(text)


def enter(page, text):
    type_line(page, text)
    page.keyboard.press("Enter")


def tap(page, button):
    with page.expect_response("**/api/action"):
        button.tap()
    expect(send_button(page)).to_be_enabled()


def start_tutorial(page, game):
    enter(page, f"/game new game:{game} options:tutorial")
    tap(page, newest(page).get_by_role("button", name="Join", exact=True))
    tap(page, newest(page).get_by_role("button", name="Start", exact=True))


@pytest.mark.parametrize("game", ["Ghost Front", "Frostgrave", "Ghost Legions", "When Nightmares Come"])
def test_the_first_button_plays_a_tutorial_to_its_result(page, game):
    start_tutorial(page, game)
    for _ in range(MOST_TAPS):
        expect(send_button(page)).to_be_in_viewport(ratio=1)
        if RESULT.search(newest(page).inner_text()):
            return
        tap(page, newest(page).locator(".message-components").get_by_role("button").first)
    pytest.fail(f"No result after {MOST_TAPS} taps: {newest(page).inner_text()}")


def test_a_figures_orders_are_picked_from_its_list_and_sent(page):
    start_tutorial(page, "Ghost Front")
    expect(newest(page).locator("img.attachment-image")).to_have_js_property("complete", True)
    for label in ("Give orders", "Scout"):
        tap(page, newest(page).get_by_role("button", name=label, exact=True))
    newest(page).get_by_text("More choices…").tap()
    tap(page, page.get_by_role("option", name="Let the bot decide"))
    expect(newest(page)).to_contain_text("Scout: as I see fit")
    tap(page, newest(page).get_by_role("button", name="Send: run orders now"))
    expect(newest(page)).to_contain_text("Round 2")


def test_a_command_runs_however_it_is_entered(page):
    enter(page, "/help")
    expect(newest(page)).to_contain_text("Try it in two minutes")
    enter(page, "/roll dice:2d6")
    expect(newest(page)).to_contain_text(re.compile(r"2d6 \(\d, \d\) = \d+"))

    type_line(page, "")
    page.keyboard.insert_text("/roll dice:3d6")
    send_button(page).tap()
    expect(newest(page)).to_contain_text("3d6 (")

    enter(page, "/roll")
    page.keyboard.type("dice:4d6")
    page.keyboard.press("Enter")
    expect(newest(page)).to_contain_text("4d6 (")

    enter(page, "/game new")
    page.keyboard.type("frost")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(newest(page)).to_contain_text("Frostgrave")


def test_an_empty_option_lists_its_choices_and_send_stays_on_screen(page):
    start_tutorial(page, "Ghost Front")
    enter(page, "/move")
    choice = page.get_by_role("option", name=re.compile("^Scout: "))
    expect(choice.first).to_be_visible()
    for width, height in [(1280, 720), (844, 390), (390, 400), (320, 568), PHONE.values()]:
        page.set_viewport_size({"width": width, "height": height})
        expect(send_button(page)).to_be_in_viewport(ratio=1)
    choice.first.tap()
    tap(page, send_button(page))
    expect(newest(page)).to_contain_text("Scout moves")
