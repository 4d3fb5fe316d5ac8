"""Scheduling a game, saying who is coming, and beginning it. Today is 1 March 2030."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse

from campaign.journal.models import GameSession
from tests.campaign.table import NONSENSE


@pytest.fixture(autouse=True)
def today(monkeypatch):
    monkeypatch.setattr("django.utils.timezone.now", lambda: datetime(2030, 3, 1, 12, tzinfo=UTC))


def url(table, name, *rest):
    return reverse(f"games:{name}", args=[table.campaign.pk, *rest])


def schedule(table, day="2030-03-15", time="19:30", zone="Europe/London", **rest):
    table.gm.taps(url(table, "plan"), day=day, time=time, zone=zone, **rest)
    return GameSession.objects.last()


@pytest.mark.parametrize(
    ("zone", "shown"),
    [
        ("Europe/Berlin", "Friday 15 March, 20:30 Berlin time"),
        ("America/New_York", "Friday 15 March, 15:30 New York time"),  # their clocks change first
        ("Australia/Adelaide", "Saturday 16 March, 06:00 Adelaide time"),
        ("Holy/Terra", "Friday 15 March, 19:30 UTC"),
    ],
)
def test_the_next_game_is_shown_in_each_viewers_own_zone(table, zone, shown):
    schedule(table)
    table.player.client.cookies["time_zone"] = zone
    assert shown in table.player.reads(table.home)


def test_the_gm_types_and_edits_in_their_own_zone(table):
    game = schedule(table, "2030-07-05", "19:00", "America/New_York")
    assert game.starts == datetime(2030, 7, 5, 23, tzinfo=UTC)
    table.gm.client.cookies["time_zone"] = "Europe/Berlin"
    form = table.gm.opens(url(table, "move", game.pk)).markup
    assert all(each in form for each in ('"2030-07-06"', '"01:00"', '"Europe/Berlin" selected'))


@pytest.mark.parametrize(
    ("day", "why"),
    [("2030-03-31", "skip 01:30"), ("0001-01-01", "already passed"), ("9999-12-31", "Check the year")],
)
def test_a_time_that_cannot_be_is_refused_and_the_typing_kept(table, day, why):
    form = table.gm.taps(url(table, "plan"), day=day, time="01:30", zone="Europe/London", place="The attic")
    assert why in form.text
    assert "The attic" in form.markup
    assert not GameSession.objects.exists()


def test_a_time_that_comes_twice_is_the_first(table):
    assert schedule(table, "2030-10-27", "01:30").starts == datetime(2030, 10, 27, 0, 30, tzinfo=UTC)


def test_nonsense_schedules_nothing(table):
    for text in NONSENSE:
        assert schedule(table, text, text, text, place=text) is None


def test_players_answer_for_themselves_and_the_gm_for_anyone(table, other_player_member):
    answer = url(table, "answer", schedule(table).pk)
    table.player.taps(answer, answer="maybe")
    table.player.taps(answer, answer="yes")
    table.gm.taps(answer, answer="no", member=other_player_member.pk)
    assert table.player.tries.taps(answer, answer="yes", member=other_player_member.pk).status == 403
    assert "Greta No answer Oona Not coming Piet Coming" in table.player.reads(table.home)


def test_a_move_to_another_hour_is_announced_and_asks_everyone_again(table):
    game = schedule(table)
    table.player.taps(url(table, "answer", game.pk), answer="yes")
    table.gm.taps(
        url(table, "move", game.pk), day="2030-03-15", time="20:30", zone="Europe/Paris", place="Mine"
    )
    assert game.attendances.count() == 1  # the same moment, in another zone

    table.gm.taps(url(table, "move", game.pk), day="2030-03-15", time="14:00", zone="UTC")
    assert game.attendances.count() == 0
    assert "This game has moved from Friday 15 March, 19:30." in table.player.reads(table.home)
    table.player.taps(url(table, "answer", game.pk), answer="no")
    assert "has moved" not in table.player.reads(table.home)


def test_the_calendar_file_holds_an_address_that_a_phone_can_reach_or_none(table, settings):
    calendar = url(table, "calendar", schedule(table).pk)
    assert "URL:" not in table.gm.opens(calendar).markup
    settings.LAN_ADDRESSES = ["192.168.1.20"]
    assert "URL:http://192.168.1.20" in table.gm.opens(calendar).markup


def test_a_recap_of_a_game_with_brackets_in_its_title_can_be_saved_and_linked_to(table):
    schedule(table, "2030-03-01", title="[Finale]")
    table.gm.taps(url(table, "begin"))
    table.gm.taps(url(table, "recap", GameSession.objects.get().pk))
    recap = GameSession.objects.get().recap
    editor = recap.get_absolute_url() + "edit/"
    form = table.gm.client.get(editor).context["form"]
    sent = {field.name: field.value() for field in form if field.value()}
    assert table.gm.client.post(editor, sent | {"text": "[[Session 1: Finale]]"}).status_code == 302
    recap.refresh_from_db()
    assert (recap.title, recap.links.get().to_page) == ("Session 1: [Finale]", recap)


def test_a_cancelled_game_refuses_a_late_answer_and_can_come_back(table):
    game = schedule(table, place="The attic")
    table.gm.taps(url(table, "cancel", game.pk))
    assert "The attic" not in table.player.reads(table.home)
    assert "cancelled" in table.player.tries.taps(url(table, "answer", game.pk), answer="yes").refusal
    table.gm.undoes(table.last)
    assert "The attic" in table.player.reads(table.home)


def test_the_calendar_file_keeps_text_as_text_and_its_uid_through_a_move(table):
    game = schedule(table, title="Ash; fire, a\\b\r\nEND:VEVENT", place="é" * 100)
    file = table.player.opens(url(table, "calendar", game.pk)).markup
    assert max(len(line.encode()) for line in file.split("\r\n")) == 75
    lines = file.replace("\r\n ", "").split("\r\n")
    assert r"SUMMARY:The Ashen Tithe: Ash\; fire\, a\\b\nEND:VEVENT" in lines
    assert {"LOCATION:" + "é" * 100, "DTSTART:20300315T193000Z"} <= set(lines)

    table.gm.taps(url(table, "move", game.pk), day="2030-03-16", time="20:00", zone="UTC")
    moved = table.player.opens(url(table, "calendar", game.pk)).markup.split("\r\n")
    assert {next(line for line in lines if line.startswith("UID:")), "DTSTART:20300316T200000Z"} <= set(moved)


def test_beginning_uses_todays_game_once_and_can_be_undone(table):
    schedule(table, "2030-03-01", title="Embers")
    table.give("Vex", fate=0)
    for _ in range(2):
        table.gm.taps(url(table, "begin"))
    assert (GameSession.objects.count(), table["Vex"].fate) == (1, 2)
    assert "Session 1: Embers" in table.player.reads(url(table, "index"))

    table.gm.undoes(table.last)
    assert (GameSession.objects.get().began_at, table["Vex"].fate) == (None, 0)


def test_an_unplanned_game_leaves_a_later_one_in_the_calendar(table):
    schedule(table)
    table.gm.taps(url(table, "begin"))
    page = table.player.reads(url(table, "index"))
    assert "Session 1 Friday 1 March 2030" in page
    assert "Friday 15 March, 19:30" in page


def test_the_gm_sees_that_a_game_is_under_way_until_the_next_day(table):
    pages = (table.home, url(table, "index"), reverse("panel:home", args=[table.campaign.pk]))
    table.gm.taps(url(table, "begin"))
    assert all("Game session under way" in table.gm.reads(page) for page in pages)

    GameSession.objects.update(starts=GameSession.objects.get().starts - timedelta(hours=13))
    assert all("Begin a game session: Fate returns" in table.gm.reads(page) for page in pages)


def test_games_played_come_twenty_at_a_time_each_with_its_share_of_the_log(table):
    for number in range(1, 23):
        table.campaign.game_sessions.create(
            starts=datetime(2029, 1, number, tzinfo=UTC), began_at=100 * number
        )
    assert re.findall(r"Session (\d+)", table.player.reads(url(table, "index")))[::19] == ["22", "3"]
    older = table.player.opens(url(table, "index"), page=2).markup
    assert re.findall(r"Session \d+|before=\d+", older) == [
        "Session 2",
        "before=300",
        "Session 1",
        "before=200",
    ]
