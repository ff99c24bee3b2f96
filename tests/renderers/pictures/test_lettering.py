import pytest

from renderers.pictures import fonts
from renderers.pictures.lettering import fit, wrap


@pytest.mark.parametrize(
    ("text", "shown"),
    [("Жуков Ωμέγα Łódź", "Жуков Ωμέγα Łódź"), ("Hans 🔥", "Hans"), ("田中", "T1"), ("🔥", "T1"), ("a\n\tb\0", "a b")],
)
def test_with_no_system_fonts_text_loses_symbols_or_falls_back(monkeypatch, text, shown):
    monkeypatch.setattr(fonts, "SYSTEM_FONTS", ())
    assert fonts.showable(text, "T1") == shown


def test_fit_shrinks_before_it_cuts():
    shrunk, cut = fit("Sergeant Ashdown", 180, 40, smallest=12), fit("Sergeant Ashdown", 180, 40)
    assert shrunk.text == "Sergeant Ashdown"
    assert cut.text.endswith("…")
    assert max(shrunk.width, cut.width) <= 180


def test_wrap_keeps_every_letter_within_the_width():
    text = "A short line, then " + "x" * 60 + "\nand a last"
    lines = wrap(text, 200, 24, indent=120)
    assert "".join(line.text for line in lines).replace(" ", "") == "".join(text.split())
    assert lines[0].width <= 80
    assert all(line.width <= 200 for line in lines)
