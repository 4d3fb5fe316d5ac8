"""Where SQLite and PostgreSQL would differ. CI runs these on both."""

from django.urls import reverse

from campaign.campaigns.models import Campaign
from campaign.characters.models import Character
from campaign.encounters.models import Encounter


def test_stored_keys_are_read_in_one_order(table):
    Encounter.objects.update(state={"runners": {"Zeb": 1, "9": 3, "Al the Long": 4, "10": 2}})
    assert list(Encounter.objects.get().state["runners"]) == ["10", "9", "Al the Long", "Zeb"]


def test_a_name_may_outgrow_what_can_be_typed(table):
    Character.objects.filter(name="Vex").update(name=(name := "V" * 80 + " 12"))
    assert Character.objects.filter(name=name).exists()


def test_a_query_looks_inside_json(table):
    assert Character.objects.get(sheet__skills__dodge=0).name == "Vex"
    assert Character.objects.get(sheet__skills__icontains="DODGE").name == "Vex"


def test_a_saved_row_keeps_its_place(db):
    campaign = Campaign.objects.create(name="Twins")
    first, second = (Encounter.objects.create(campaign=campaign, name="Twin") for _ in range(2))
    first.save()
    assert list(Encounter.objects.all()) == [first, second]


def test_a_nul_in_an_address_a_search_or_a_cookie_finds_nothing(campaign, as_player, as_anonymous, settings):
    assert as_player.get("/join/a%00b/").status_code == 404
    found = as_player.get(reverse("journal:index", args=[campaign.pk]), {"q": "Th\0ug"})
    assert (found.status_code, "Th\ufffdug" in found.text) == (200, True)
    cookie = f'{settings.SESSION_COOKIE_NAME}="abcdefgh\\000"'
    assert as_anonymous.get("/", headers={"Cookie": cookie}).status_code == 302


def test_a_nul_in_a_form_is_marked_and_the_rest_is_kept(campaign, as_gm):
    page = {"kind": "handout", "title": "O\0cial", "text": "From a PDF", "audience": "gm"}
    as_gm.post(reverse("journal:new", args=[campaign.pk]), page)
    assert list(campaign.pages.values_list("title", "text")) == [("O\ufffdcial", "From a PDF")]
