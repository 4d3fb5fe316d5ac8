import json

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from campaign.archive.contents import BY_LABEL, LEFT_OUT
from campaign.archive.numbering import Numbering
from campaign.campaigns.models import Campaign, Membership
from campaign.characters.models import Character, Dossier
from campaign.journal.models import Page
from campaign.journal.pages.reading import readable_pages
from campaign.play.gate import writing
from campaign.play.models import Action, Seat
from campaign.play.projection import entries
from campaign.play.viewer import Viewer
from rules.story import Line
from tests.campaign.archive.moving import count_from_far, far_ids, files_of, pack, unpack, webp
from tests.campaign.encounters.chase.chasing import start_chase
from tests.campaign.everything import LONG_AGO, something_of_everything
from tests.campaign.table import Table


@pytest.fixture(autouse=True)
def far(db):
    count_from_far()


def moved(table):
    """The same people, at the imported copy. The players have joined, and claimed nobody."""
    members = {each.user.username: each.user for each in table.campaign.memberships.all()}
    campaign = unpack(pack(table.campaign), members.pop("Greta"))
    for user in members.values():
        Membership.objects.create(campaign=campaign, user=user)
    clients = (each.client for each in (table.gm, table.player, table.other_player))
    return Table(campaign, campaign.encounters.earliest("pk"), *clients)


def member(table, name):
    return table.campaign.memberships.get(user__username=name)


def claim(table, who, pc):
    Seat.objects.create(campaign=table.campaign, key=table.id(pc), member=member(table, who))


def log_of(table, who):
    found = entries(Viewer(member(table, who)), most=99)
    return [(each.title, each.by, each.ended, [line.text for line in each.story]) for each in found]


def test_every_model_and_field_is_carried_or_listed_as_left_out():
    overlooked = []
    for model in apps.get_models():
        label = model._meta.label_lower
        if not model.__module__.startswith("campaign.") or LEFT_OUT.keys() & {label, model._meta.app_label}:
            continue
        carried = {each.name for each in BY_LABEL[label].fields.values()} if label in BY_LABEL else set()
        fields = {each.name for each in (*model._meta.fields, *model._meta.many_to_many)}
        overlooked += [f"{label}.{name}" for name in fields - carried - {"id", "campaign"}]
    assert set(overlooked) - LEFT_OUT.keys() == set()


def test_a_campaign_with_something_of_everything_arrives_whole(gm, stranger):
    campaign = something_of_everything(gm)

    data = pack(campaign)
    copy = unpack(data, stranger)

    assert all(files_of(data).values()), "a section is empty"
    assert files_of(pack(copy)) == files_of(data)
    assert far_ids(data) == []
    assert gm.password.encode() not in b"".join(files_of(data).values())
    assert {armoury_item.notes for armoury_item in copy.armouryitems.all()} == {"Maker: Orl"}
    assert {unit.notes for unit in copy.units.all()} == {"Wargear: a banner"}
    arrived = copy.pages.get(title="The mill")
    assert (arrived.updated, arrived.game_session.starts) == (LONG_AGO, LONG_AGO)
    assert bytes(arrived.pictures.get().webp) == webp("blue")
    twin = arrived.links.get().to_character
    assert (twin.campaign, twin.name) == (copy, campaign.characters.earliest("pk").name)
    assert bytes(Dossier.of(twin).portrait.webp) == webp("red")


def test_the_log_reads_the_same_and_can_be_rewound(table):
    table.gm.adjusts("Vex", "wound", 5)
    first = table.last
    table.gm.attacks("Thug 1", "Bram", "99")
    table.gm.confirms()
    table.gm.ends_turn()
    assert far_ids(pack(table.campaign)) == []
    original = table.snapshot()

    copy = moved(table)
    assert not copy.campaign.seats.exists()
    claim(copy, "Piet", "Vex")
    claim(copy, "Oona", "Bram")
    for who in ("Greta", "Piet", "Oona"):
        assert log_of(copy, who) == log_of(table, who)
    assert copy.turn == (1, "Vex")
    assert copy["Vex"].damage == table["Vex"].damage > 0

    copy.gm.undoes()
    assert copy.turn == (1, "Thug squad")
    copy.gm.rewinds(copy.campaign.actions.get(number=Action.objects.get(pk=first.pk).number))
    assert (copy["Vex"].damage, copy["Thug 1"].weapons[0].ammo) == (0, 6)
    assert table.snapshot() == original


def test_an_open_attack_is_finished_by_whoever_claims_its_target(table):
    table.gm.attacks("Thug 1", "Vex", "34")

    copy = moved(table)
    claim(copy, "Oona", "Vex")
    assert not copy.player.questions()
    copy.other_player.answers("dodge", "99")
    copy.other_player.answers("no")
    copy.gm.types("4")
    copy.gm.confirms()

    assert (copy["Vex"].damage, table["Vex"].damage) == (4 + 3 - 2, 0)


def test_a_chase_still_knows_its_runners_and_its_fight(table):
    start_chase(table, pursues=["Thug squad"], flees=["Vex"])
    assert far_ids(pack(table.campaign)) == []

    copy = moved(table)

    state = copy.campaign.encounters.get(kind="chase").state
    assert state["fight"] == copy.fight.pk
    assert state["pursuits"][0]["quarry"] == copy.id("Vex")


def test_what_only_looks_like_an_id_stays(table):
    number = table.id("Bram")
    table.give("Vex", name=number, talents=(number,))
    table.player.tests(number, "bs", "20", reason=number, modifier=5)

    copy = moved(table)

    assert copy[number].talents == (number,)
    assert (copy.last.plan["reason"], copy.last.plan["character"]) == (number, copy.id(number))


def test_each_sort_of_key():
    numbering = Numbering({"characters": {9: 99, 12: 102}, "encounters": {9: 4}})
    old = ["12", "12-1", "g9", "side9a", "side9b-12", "gm", "", "member12", "13", " 12"]
    assert [numbering.key(each) for each in old] == [
        *("102", "102-1", "g99", "side4a", "side4b-12", "gm", ""),
        *("0", "0", "0"),
    ]
    assert numbering.marked("pair", "9 and 12") == "102 and 99"
    note = {"key": "by9.caught.12.note#12", "answer": {"value": "12"}}
    assert numbering.answer(note) == {"key": "by99.caught.102.note#12", "answer": {"value": "12"}}
    assert numbering.answer({"key": "room#1", "answer": {"value": ["9"]}})["answer"] == {"value": ["99"]}


def test_nobody_comes_to_read_more_than_before(table):
    piet = member(table, "Piet")
    with writing(Viewer(piet), "A secret roll") as gate:
        gate.tell(Line("For Piet alone", audience=(Viewer(piet).own_seat,)))
    page = Page.objects.create(campaign=table.campaign, title="Orders", audience="chosen", author=piet)
    page.readers.add(piet)
    table.set(published=True)

    copy = moved(table)

    assert not copy.campaign.published
    assert "For Piet alone" in copy.gm.reads(copy.log)
    assert "member" not in json.dumps(copy.last.lines)
    for who in ("Piet", "Oona"):
        assert log_of(copy, who) == []
        assert not readable_pages(Viewer(member(copy, who))).exists()


def test_an_outdated_action_keeps_its_place_in_the_log(table):
    table.player.tests("Vex", "bs", "20")
    Action.objects.update(version=0, setup={"of": "another shape"})

    assert log_of(moved(table), "Greta") == log_of(table, "Greta")


def test_from_one_page_to_the_other(table, as_gm, as_owner):
    data = as_gm.get(reverse("exports:archive", args=[table.campaign.pk])).getvalue()

    cut = as_owner.post(reverse("exports:arrive"), {"archive": SimpleUploadedFile("a.zip", data[:-40])})
    assert "damaged or cut short" in cut.content.decode()
    whole = as_owner.post(reverse("exports:arrive"), {"archive": SimpleUploadedFile("a.zip", data)})

    _, copy = Campaign.objects.order_by("pk")
    assert whole["Location"] == copy.get_absolute_url()
    assert [(each.user.username, each.role) for each in copy.memberships.all()] == [("Olive", "gm")]


def test_the_commands(table, tmp_path):
    file = tmp_path / "tithe.zip"
    call_command("export_campaign", table.campaign.pk, file)
    call_command("import_campaign", file, "piet")

    assert Character.objects.filter(name="Vex").count() == 2
    with pytest.raises(CommandError, match="File exists"):
        call_command("export_campaign", table.campaign.pk, file)
    with pytest.raises(CommandError, match="Nobody here is called Zed"):
        call_command("import_campaign", file, "Zed")
