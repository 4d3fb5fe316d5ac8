import sqlite3
from contextlib import closing
from pathlib import Path

from campaign.hosting import environment
from campaign.hosting.database.backup import worth_keeping


def stamped(*stamps):
    return [Path(f"daily-{stamp}.sqlite3") for stamp in stamps]


def test_no_number_of_starts_in_one_day_pushes_out_the_evenings_before():
    monthly = stamped(*(f"2026-{month:02}-20-230000" for month in range(1, 9)))
    weekly = stamped(*(f"2026-09-{day}-{hour}0000" for day in ("01", "08", 15, 22) for hour in (19, 21, 23)))
    starts = stamped(*(f"2026-09-29-10{minute:02}00" for minute in range(20)))

    assert (
        sorted(worth_keeping(monthly + weekly + starts))
        == [
            *monthly[3:],  # April to August
            *stamped(*(f"2026-09-{day}-{hour}0000" for day in ("08", 15, 22) for hour in (19, 23))),
            starts[0],
            *starts[-3:],
        ]
    )


def test_a_commit_waits_for_the_disk(tmp_path):
    with closing(sqlite3.connect(tmp_path / "site")) as db:
        db.executescript(environment.database("", tmp_path)["OPTIONS"]["init_command"])
        full = [db.execute(f"PRAGMA {name}").fetchone() for name in ("synchronous", "fullfsync")]
    assert full == [(2,), (1,)]
