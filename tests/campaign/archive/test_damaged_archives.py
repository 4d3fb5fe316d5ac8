import json
import random
import zlib
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.db import transaction

from campaign.archive import versions
from campaign.archive.packing import LIGHTEST
from campaign.characters.models import Portrait
from rules.record import Refused
from tests.campaign.archive.moving import (
    everything,
    files_of,
    pack,
    records_of,
    unpack,
    webp,
    with_records,
    zipped,
)

ODD = [None, True, -1, 0, 3, 2**62, 1.5, "", "7", "\0", "x" * 300, [], [[]], {}, {"name": 1}]


@pytest.fixture
def files(table):
    table.gm.adjusts("Vex", "wound", 5)
    table.gm.attacks("Thug 1", "Vex", "34")
    Portrait.objects.create(character_id=table.id("Vex"), webp=webp("red"))
    return files_of(pack(table.campaign))


def refusal(files, gm):
    before = everything()
    with pytest.raises(Refused) as refused:
        unpack(zipped(files), gm)
    assert everything() == before
    return str(refused.value)


def edited(files, section, **values):
    first, *rest = records_of(files, section)
    return with_records(files, section, [first | values, *rest])


def test_each_kind_of_damage_is_named(files, gm):
    def change(**values):
        sound = {"model": "characters", "pk": 1, "path": ["sheet", "damage"], "before": 0, "after": 1}
        return edited(files, "actions", changes=[sound | values])

    newer = json.dumps({"format": "fateburn-campaign", "version": 99})
    for damaged, why in [
        ({"notes.txt": b"hello"}, "not a campaign's archive"),
        (files | {"manifest.json": newer}, "version 99 of the format"),
        ({name: each for name, each in files.items() if name != "wares.jsonl"}, "no 'wares.jsonl'"),
        (files | {"portraits/1.webp": b"<svg/>"}, "not a whole WebP"),
        (edited(files, "campaign", line="dh9"), "no line called"),
        (edited(files, "campaign", published=True), "knows no “published”"),
        (edited(files, "characters", name="x" * 81), "at most 80"),
        (edited(files, "characters", sheet={"wounds": 0}), "Record 1 of the characters"),
        (edited(files, "combatants", encounter=2), "not among the encounters"),
        (edited(files, "characters", id=2), "not above the one before"),
        (
            edited(files, "actions", lines=[{"text": "", "picture": {"kind": "no", "parts": {}}}]),
            "do not fit",
        ),
        (change(pk=99), "not among the characters"),
        (change(model="accounts.user"), "does not hold"),
        (change(path=["campaign_id"]), "does not hold"),
        (change(path=["combatant"], before=99), "not among the combatants"),
        (change(before="lots"), "Expected `int`"),
    ]:
        assert why in refusal(damaged, gm)


@pytest.mark.parametrize("limit", ["SWELLING", "RECORDS", "FILES", "MEGAPIXELS"])
def test_past_a_limit_neither_way_works(limit, files, table, gm, monkeypatch):
    monkeypatch.setattr(versions, f"MOST_{limit}", 0)

    assert "over the limit" in refusal(files, gm)
    with pytest.raises(Refused, match=r"none was made.*over the limit"):
        pack(table.campaign)


def test_a_bomb_is_refused_unopened_and_no_export_is_one(table, gm):
    bomb = BytesIO()
    with ZipFile(bomb, "w", ZIP_DEFLATED) as archive:
        archive.writestr("actions.jsonl", b"")
        archive.getinfo("actions.jsonl").file_size = 2**31 - 1
    with pytest.raises(Refused, match="250 times its size"):
        unpack(bomb.getvalue(), gm)

    dullest = bytes(2**23)
    assert len(dullest) / len(zlib.compress(dullest, LIGHTEST)) < versions.MOST_SWELLING


def test_an_older_version_is_upgraded(files, gm, monkeypatch):
    def call_it_name(old):
        def new(section):
            return (
                each | {"name": each["name"].upper()} if section == "campaign" else each
                for each in old(section)
            )

        return new

    monkeypatch.setattr(versions, "UPGRADES", [*versions.UPGRADES, call_it_name])

    assert unpack(zipped(files), gm).name == "THE ASHEN TITHE"


def spoilt(value, dice):
    if not isinstance(value, dict | list) or not value or dice.random() < 0.15:
        return dice.choice(ODD)
    copy, key = value.copy(), dice.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if dice.random() < 0.15:
        del copy[key]
    else:
        copy[key] = spoilt(value[key], dice)
    return copy


def test_whatever_is_spoilt_it_is_read_or_refused(files, gm):
    dice, whole, outcomes = random.Random(6), zipped(files), set()
    for _ in range(120):
        section = dice.choice(["campaign", "encounters", "characters", "portraits", "actions", "actions"])
        data = zipped(with_records(files, section, spoilt_records(records_of(files, section), dice)))
        if dice.random() < 0.2:
            at = dice.randrange(len(whole))
            data = whole[:at] + dice.randbytes(2) + whole[at + 2 :] * dice.randrange(2)
        with transaction.atomic():
            try:
                unpack(data, gm)
                outcomes.add("read")
            except Refused:
                outcomes.add("refused")
            transaction.set_rollback(True)
    assert outcomes == {"read", "refused"}


def spoilt_records(records, dice):
    at = dice.randrange(len(records))
    return [spoilt(each, dice) if place == at else each for place, each in enumerate(records)]
