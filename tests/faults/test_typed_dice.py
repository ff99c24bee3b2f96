"""Notation is never taken for a comment, and a quick roll takes its own options."""

import re


def _faces(seen):
    """Every face of a roll's one group, kept or dropped, rising."""
    return sorted(map(int, re.findall(r"\d+", re.search(r"\((.*?)\)", seen.text)[1])))


def _total(seen):
    return int(re.search(r"= (-?\d+)", seen.text)[1])


async def test_d1_after_dice_drops_the_lowest(script):
    played = await script("drop-shorthand-rolled-as-a-die")
    middle, best = played.after("3d20"), played.after("4d6")
    assert (len(_faces(middle)), _total(middle)) == (3, _faces(middle)[1])
    assert (len(_faces(best)), _total(best)) == (4, sum(_faces(best)[1:]))


async def test_a_modifier_is_applied_or_refused(script):
    played = await script("modifier-read-as-comment")
    low, exploding, kept = played.after("tl3"), played.after("ie6"), played.after("k3d1")
    assert f"{sum(face <= 3 for face in _faces(low))} hit" in low.text
    assert len(_faces(exploding)) == 4 + _faces(exploding).count(6)
    assert "4d6e6" in exploding.text
    assert _total(kept) == sum(_faces(kept)[3:])
    assert played.after("adv1").private
    assert "Write adv or dis alone" in played.after("adv1").text


async def test_ones_are_rerolled_when_asked_in_words(script):
    text = (await script("reroll-in-words")).everything.text
    again = [int(face) for face in re.findall(r"1→(\d)\b(?!→)", text)]
    assert len(again) == 3
    assert f"{5 + sum(face >= 3 for face in again)} hits" in text
    assert "3 re-rolls that I made" in text


async def test_a_signed_d20_has_advantage_or_disadvantage(script):
    played = await script("signed-d20-advantage")
    better, worse = played.after("+d20"), played.after("-d20")
    assert (len(_faces(better)), _total(better)) == (2, max(_faces(better)) + 5)
    assert (len(_faces(worse)), _total(worse)) == (2, min(_faces(worse)) + 3)
    assert "as disadvantage" in worse.text


async def test_a_quick_roll_takes_its_options(script):
    played = await script("quick-roll-refuses-its-options")
    assert not any(seen.private for _, seen in played.lines)
    assert re.search(r"Apprentice \w+ Leap: 🎲\d+ -2 apprentice", played.after("leap").text)
    assert re.search(r"Knight 🎲\d+ \+4 Fight .* vs Thug 🎲\d+ \+2 Fight", played.after("knight").text)
    assert "Bone Dart at Thug" in played.after("bone dart").text
