import re
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.store.database import migrations

NOTICE = Path(__file__).parents[2] / "docs" / "privacy.md"


def test_the_privacy_notice_accounts_for_every_table_in_the_schema():
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript("\n".join(migrations().values()))
        schema = database.execute("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
        tables = {name for (name,) in schema}
    rows = [line for line in NOTICE.read_text(encoding="utf-8").splitlines() if line.startswith("|")]
    assert set(re.findall(r"`(\w+)`", "\n".join(rows))) == tables
