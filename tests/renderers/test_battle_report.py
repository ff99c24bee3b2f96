from html.parser import HTMLParser
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from renderers.battle_report.markup import paragraphs
from renderers.battle_report.page import Chapter, Report, write_report
from renderers.markdown import escape
from renderers.pictures.picture import encode
from rules.core.model.refusals import OverLimit


class Read(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


@given(st.lists(st.sampled_from([*"<>&\"'*_`~\\#-@|[]x ", "<seat:p1>", "<@1>", "<img>", "&lt;"])).map("".join))
def test_whatever_somebody_typed_reads_as_they_typed_it(typed):
    read = Read(paragraphs(f"a {escape(typed)} z", {}))
    assert (read.tags, read.text) == (["p"], f"a {typed} z")


def test_the_bots_own_markup_becomes_tags():
    assert paragraphs("-# **<seat:p1>** rolls `4`", {"p1": "<Ann>"}) == (
        '<p class="aside"><b><span class="who">&lt;Ann&gt;</span></b> rolls <code>4</code></p>'
    )


def test_boards_shrink_until_the_report_fits():
    board = encode(Image.frombytes("L", (1000, 1000), Random(1).randbytes(10**6)), "board", "Noise")
    report = Report("Game", {}, [], [], "", "", "", "", False, [Chapter(1, "", [], board, [])], [])
    assert len(write_report(report, 300_000)) <= 300_000 < len(write_report(report))
    with pytest.raises(OverLimit):
        write_report(report, 1000)
