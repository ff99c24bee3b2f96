from bot.budget import TookTooLong


async def test_a_roster_is_still_exported_if_its_sheet_cannot_be_made(driver, monkeypatch):
    def abandoned(_printout):
        raise TookTooLong(10)

    await driver.play("player1: /roster create game:brawl start:Alley Cats")
    assert "sheet to print, on A4 or Letter" in (await driver.play("player1: /roster export")).text
    monkeypatch.setattr("renderers.printing.pdf.write_pdf", abandoned)
    seen = await driver.play("player1: /roster export")
    assert [file.name for file in seen.files] == ["alley-cats.json", "alley-cats.txt"]
    assert "There is no sheet to print" in seen.text
