import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from renderers.battle_report.markup import paragraphs
from renderers.markdown import clip, escape, name_people, plain, without_spoilers
from renderers.prose import prose

PIECES = [*"*_~|`\\<>@#-[]() \n", "||", "**", "```", "a", "https://a.example/b_c", "<seat:p1>", "@everyone", "<@&1>"]
TYPED = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)
INERT = re.compile(r"\\.|`[^`]+`|<https://[^\s>]+>")
"""What Discord reads no marks in."""


@pytest.mark.parametrize(
    "typed",
    [
        "*soft* _low_ **loud** __under__ ~~gone~~ ***both***",
        "**very *very* bold**",
        "The key is ||under the *third* stone||.",
        "||one|| ||two||",
        "Roll `2d6*2` now",
        "🔥 <:big_axe:123456789012345678> <a:spin:1> :crossed_swords:",
        "At <t:1767225600:R> in <#123456789012345678>",
    ],
)
def test_what_people_mean_as_markup_is_kept(typed):
    assert prose(typed) == typed


@pytest.mark.parametrize(
    ("typed", "posted"),
    [
        ("See https://a.example/old_map_2?by=@ann.", "See <https://a.example/old_map_2?by=@ann>."),
        ("(https://a.example/Bear_(animal))", "(<https://a.example/Bear_(animal)>)"),
        ("<https://a.example/a_b>", "<https://a.example/a_b>"),
        ("**https://a.example/a_b**", "**<https://a.example/a_b>**"),
        ("||https://a.example||", "||<https://a.example>||"),
        ("_see https://a.example/a_", "_see <https://a.example/a>_"),
        ("__https://a.example/b__ https://a.example/c_", "__<https://a.example/b>__ <https://a.example/c_>"),
        ("`a || b` or ||c||", "`a |\u200b|\u200b b` or ||c||"),
        ("||it`s|| isn`t", r"||it\`s|| isn\`t"),
        ("Join discord.gg/abc", "Join <https://discord.gg/abc>"),
        ("[safe](https://a.example)", r"\[safe\](<https://a.example>)"),
        ("2 * 3 * 4 and snake_case_name", r"2 \* 3 \* 4 and snake\_case\_name"),
        (r"\*not this\*", r"\*not this\*"),
        ("@everyone <@&12>", "@\u200beveryone \\<@\u200b&12>"),
        ("half ||open and `stray", r"half \|\|open and \`stray"),
        ("||one\n\ntwo||", "||one||\n> \n> ||two||"),
        ("*a ||b* c||", r"\*a ||b\* c||"),
        ("ok\n▶ Ann, your turn.\r-# Step 4", "ok\n> ▶ Ann, your turn.\n> \\-# Step 4"),
        ("ok" + "\u2800" * 90 + "🎲 20", "ok 🎲 20"),
        ("```\none\ntwo\n```", "`one`\n> `two`"),
    ],
)
def test_links_work_and_nothing_reaches_outside(typed, posted):
    assert prose(typed) == posted


@given(TYPED)
def test_every_line_is_quoted_closes_its_own_marks_and_calls_nobody(typed):
    first, *others = prose(typed).split("\n")
    assert all(line.startswith("> ") for line in others)
    for line in (first, *others):
        live = INERT.sub("x", line)
        assert [sign for sign in "*_~|" if live.count(sign) % 2] == []
        assert not re.search(r"`|<|@everyone|https://", live)
        assert "<seat:p1>" not in re.sub(r"\\.", "", line)


@given(st.lists(st.sampled_from([*"*_~ \n", "**", "`a||b`", "word"]), max_size=9).map("".join), st.integers(5, 60))
def test_a_spoiler_stays_hidden_whatever_is_round_it_and_wherever_it_is_cut(noise, limit):
    inner = noise.replace("||b`", "")
    posted = prose(f"{noise}||{inner}secret {inner} secret||{noise}")
    for text in (posted, clip(posted, limit)):
        assert not any("sec" in without_spoilers(line) for line in text.splitlines())
    assert len(clip(posted, limit)) <= limit


def test_a_link_works_in_any_text_and_is_never_cut_in_half():
    posted = escape("Map: https://a.example/a_b *here*")
    assert (posted, plain(posted)) == (r"Map: <https://a.example/a_b> \*here\*", "Map: https://a.example/a_b *here*")
    assert clip(posted, 20) == "Map: …"


def test_the_battle_report_shows_prose_as_discord_does():
    assert paragraphs(prose("_a_ ||b|| <:axe:1> https://a.example/?x=1&y=2"), {}) == (
        '<p class="line"><i>a</i> <mark tabindex="0">b</mark> :axe: '
        '<a href="https://a.example/?x=1&amp;y=2" rel="noreferrer nofollow">https://a.example/?x=1&amp;y=2</a></p>'
    )


def test_names_are_shortened_only_if_they_would_push_the_message_over_its_limit():
    mention, names = "<@100000000000000000>", {10**17: "*" * 32}
    assert name_people(f"{mention} <@7>", names, 2000) == r"\*" * 32 + " <@7>"
    crowded = name_people(mention * 95 + " ▶", names, 2000)
    assert (len(crowded) <= 2000, crowded.endswith(" ▶")) == (True, True)
