from contextlib import contextmanager
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from PIL import Image

from campaign.journal.models import Link, Page, Picture
from campaign.journal.pages import editing, links, markup, reading
from campaign.journal.pages.reading import Reader, readable_pages
from campaign.play.viewer import Viewer
from campaign.website.demo import write_journal
from tests.campaign.table import NONSENSE, words


def text_for(viewer, page):
    return Reader(viewer.campaign, viewer).known(page, page.text)


def pictures_for(viewer, page):
    return Reader(viewer.campaign, viewer).pictures(page)


@pytest.fixture
def at(campaign):
    return lambda route, *more: reverse(f"journal:{route}", args=[campaign.pk, *more])


@pytest.fixture
def write(at):
    def write(client, title, text="", **fields):
        sent = {"title": title, "text": text, "kind": "handout", "audience": "group"} | fields
        assert client.post(at("new"), sent).status_code == 302
        return Page.objects.latest("pk")

    return write


@pytest.fixture
def opened(at):
    """The editor's fields, as someone finds them."""

    def opened(client, page):
        form = client.get(at("edit", page.pk)).context["form"]
        return {field.name: field.value() for field in form if field.value()}

    return opened


@pytest.fixture
def edit(at, opened):
    def edit(client, page, **changes):
        response = client.post(at("edit", page.pk), opened(client, page) | changes)
        page.refresh_from_db()
        return response

    return edit


def body(response):
    return response.content.decode()


def png(size=(30, 20)):
    written = BytesIO()
    Image.new("RGB", size).save(written, "PNG")
    return SimpleUploadedFile("traitor.png", written.getvalue())


def test_each_page_reaches_only_its_audience(
    at, write, as_gm, as_anonymous, player_member, other_player_member
):
    for audience in ("gm", "chosen", "group", "anyone"):
        write(as_gm, f"For {audience}", audience=audience, readers=[player_member.pk])

    def audiences(viewer):
        return {page.audience for page in readable_pages(viewer)}

    assert audiences(Viewer(player_member)) == {"chosen", "group", "anyone"}
    assert audiences(Viewer(other_player_member)) == {"group", "anyone"}
    assert as_anonymous.get(at("public_index")).status_code == 404
    as_gm.post(at("publish"), {"published": ""})
    public = body(as_anonymous.get(at("public_index")))
    assert "For anyone" in public and "For group" not in public
    as_gm.post(at("publish"))
    assert as_anonymous.get(at("public_index")).status_code == 404


def test_a_public_recap_gives_away_no_secret(table, at, write, as_gm, as_player, as_anonymous, player_member):
    table.set(published=True)
    write(as_gm, "Ossuary", "Under [[Day one]].", kind="place", audience="gm")
    text = "[[Vex]] met [[Thug]] and [[Thug|a porter]] at [[Ossuary]], seeking [[Grail]]."
    recap = write(as_gm, "Day one", text, gm_text="Poison!", kind="recap", audience="anyone")

    for client, prefix in ((as_player, ""), (as_anonymous, "public_")):
        page, index = client.get(at(f"{prefix}page", recap.pk)), client.get(at(f"{prefix}index"))
        search = client.get(at(f"{prefix}index"), {"q": "PORTER vex"})
        assert "Vex met someone and a porter at somewhere, seeking something." in words(body(page))
        assert "1 page found" in body(search) and "Mentioned in" not in body(page)
        for secret in ("Thug", "Ossuary", "Grail", "Poison", "Places"):
            assert secret not in body(page) + body(index) + body(search)
            assert "No page has those words" in body(client.get(at(f"{prefix}index"), {"q": secret}))
    assert text_for(Viewer(player_member), recap) == (
        "[[Vex]] met someone and a porter at somewhere, seeking something."
    )
    assert "2 pages found" in body(as_gm.get(at("index"), {"q": "ossuary"}))


def test_links_outlast_renaming(table, at, write, edit, as_gm, as_player, player_member):
    letter = write(as_gm, "Letter", "[[Vex]] is at [[the mill]], [[The Mill|there]].")
    mill = write(as_gm, "The Mill")
    drafted = table.campaign.pages.create(title="Draft", text="[[The Mill]]", audience="group")
    edit(as_gm, mill, title="The Ruin")
    table.give("Vex", name="Vexilla")
    write(as_gm, "The Mill")

    assert text_for(Viewer(player_member), letter) == "[[Vexilla]] is at [[The Ruin]], [[The Ruin|there]]."
    assert text_for(Viewer(player_member), drafted) == "[[The Ruin]]"
    edit(as_gm, letter)
    assert f'href="{mill.get_absolute_url()}"' in body(as_player.get(letter.get_absolute_url()))
    assert "Mentioned in Draft Letter" in words(body(as_player.get(mill.get_absolute_url())))


def test_a_players_edit_keeps_what_they_cannot_see(table, write, edit, opened, as_gm, as_player):
    notes = write(as_player, "Notes")
    edit(as_gm, notes, text="We saw [[Thug|a porter]]. Then [[Thug]] ran.", gm_text="He lies.")
    assert opened(as_player, notes)["text"] == "We saw a porter. Then someone ran."

    edit(as_player, notes, text="Today [[Bram]] saw a porter. Then someone ran off.", gm_text="Mine")
    assert notes.text == "Today [[Bram]] saw [[Thug|a porter]]. Then [[Thug]] ran off."
    assert notes.gm_text == "He lies."

    edit(as_player, notes, text="Today Bram saw a porter.", audience="anyone")
    assert (notes.text, notes.audience) == ("Today Bram saw [[Thug|a porter]].", "group")
    assert notes.gm_text == "He lies.\n\nThe author’s edit took out: [[Thug]]"


def test_a_players_namesake_does_not_unmask_a_secret_link(
    table, write, edit, as_gm, as_player, player_member
):
    notes = write(as_player, "Notes")
    edit(as_gm, notes, text="We saw [[Thug]].")
    write(as_player, "Thug")
    edit(as_player, notes, text="We saw someone. Was it [[Thug]]?")
    assert text_for(Viewer(player_member), notes) == "We saw someone. Was it [[Thug]]?"
    edit(as_gm, notes)
    assert text_for(Viewer(player_member), notes) == "We saw someone. Was it [[Thug]]?"


def test_guessing_a_secret_tells_a_player_nothing(table, at, write, as_gm, as_player):
    write(as_gm, "Ossuary", audience="gm")
    letter = write(as_gm, "Letter", "Find [[Grail]].")
    for guess in ("Ossuary", "Thug", "Nonesuch"):
        refused = as_player.post(at("new"), {"title": "Guess", "kind": "place", "text": f"[[{guess}]]"})
        assert f"Nothing that you can read is called {guess}." in body(refused)
    write(as_player, "Ossuary")
    write(as_player, "Grail")
    assert "Find something." in body(as_player.get(letter.get_absolute_url()))


def test_a_stale_edit_is_refused_and_keeps_both_versions(at, write, edit, opened, as_gm, as_player):
    notes = write(as_player, "Notes", "First.")
    mine = opened(as_player, notes) | {"text": "Mine."}
    edit(as_gm, notes, text="Theirs.", gm_text="Poison!")

    refused = as_player.post(at("edit", notes.pk), mine)
    assert refused.status_code == 409 and Page.objects.get().text == "Theirs."
    assert "Mine." in body(refused) and "Theirs." in body(refused) and "Poison" not in body(refused)
    as_player.post(at("edit", notes.pk), mine | {"revision": refused.context["form"]["revision"].value()})
    assert Page.objects.get().text == "Mine."


def test_a_picture_is_as_secret_as_the_text_that_shows_it(at, write, edit, as_gm, as_player, player_member):
    page = write(as_player, "Map")
    added = edit(as_gm, page, text="Typed so far", picture=png((4000, 100)), step="text")
    picture = Picture.objects.get()
    shown, url = f"![Picture]({picture.name})", at("picture", page.pk, picture.name)
    assert f"Typed so far\n\n{shown}" in body(added) and "traitor" not in body(added)
    sent = Image.open(BytesIO(as_gm.get(url).content))
    assert (sent.format, sent.size) == ("WEBP", (2000, 50))
    assert as_player.get(url).status_code == 404

    edit(as_gm, page, text=f"`{shown}`", gm_text=shown)
    assert edit(as_player, page, text=shown).status_code == 422
    assert as_player.get(url).status_code == 404 and not pictures_for(Viewer(player_member), page)
    edit(as_gm, page, text=shown)
    assert as_player.get(url).status_code == 200


def test_a_picture_on_a_new_page_shares_nothing_yet(at, as_player, as_other_player):
    added = as_player.post(
        at("new"), {"kind": "place", "text": "Half a thought", "picture": png(), "step": "text"}
    )
    picture = Picture.objects.get()
    assert "Half a thought" in body(added)
    assert as_player.get(at("picture", picture.page_id, picture.name)).status_code == 200
    assert as_other_player.get(at("page", picture.page_id)).status_code == 404

    typed = added.context["form"].data.dict() | {"title": "Map", "step": "save"}
    assert as_player.post(added.context["action"], typed).status_code == 302
    assert as_other_player.get(at("picture", picture.page_id, picture.name)).status_code == 200


def test_svg_is_refused_by_name_and_the_typing_stays(write, edit, as_gm):
    svg = SimpleUploadedFile("map.png", b'<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg"/>')
    refused = edit(as_gm, write(as_gm, "Map"), text="Typed so far", picture=svg)
    assert "SVG is refused" in body(refused) and "Typed so far" in body(refused)
    assert not Picture.objects.exists()


def test_markup_stays_text_and_nothing_outside_loads(write, as_gm):
    text = "<b>x</b> [a](javascript:x) [b](data:image/png;base64,AA) ![<i>map](https://example.org/m.png)"
    page = write(as_gm, "Odd", text + "\n\n|a|\n|-:|\n|[[Odd|here]]|")
    shown = as_gm.get(page.get_absolute_url()).context["text"]
    assert "&lt;b&gt;x" in shown and "&lt;i&gt;map" in shown and ">here</a></td>" in shown
    assert shown.count("href=") == 1 and "<img" not in shown and "style=" not in shown


def test_a_deleted_page_is_gone_from_links_until_it_is_taken_back(at, write, edit, as_gm, player_member):
    mill, letter = write(as_gm, "Mill"), write(as_gm, "Letter", "See [[Mill]].")
    as_gm.post(at("remove", mill.pk))
    assert as_gm.get(mill.get_absolute_url()).status_code == 404
    edit(as_gm, letter)
    assert text_for(Viewer(player_member), letter) == "See something."
    Page.objects.update(removed=False)
    assert text_for(Viewer(player_member), letter) == "See [[Mill]]."


def test_nonsense_is_read_or_refused(at, as_gm, as_player):
    for client in (as_gm, as_player):
        for odd in [*NONSENSE, "[[ ]] [[|]] [[\\|]] ![]([[a]])", "x" * 50_001]:
            for step in ("save", "preview"):
                sent = {"title": odd[:200], "text": odd, "kind": "place", "audience": "group", "step": step}
                assert client.post(at("new"), sent).status_code in (200, 302, 422)
            assert client.get(at("index"), {"q": odd}).status_code == 200
        assert client.get(at("page", 10**30)).status_code == 404


def test_the_index_asks_no_more_for_more_pages(at, write, as_gm, as_player):
    counts = []
    for number in range(4):
        write(as_gm, f"Page {number}", "[[Page 0]]")
        with CaptureQueriesContext(connection) as queries:
            as_player.get(at("index"))
        counts.append(len(queries))
    assert len(set(counts)) == 1


def test_a_deleted_picture_leaves_the_text_and_a_player_deletes_only_their_own(write, edit, as_gm, as_player):
    page = write(as_player, "Map")
    page.pictures.create(name="mine", webp=b"pixels", from_player=True)
    page.pictures.create(name="gms", webp=b"pixels")
    edit(as_gm, page, text="North\n\n![A map](mine)\n\nSouth", gm_text="Under ![](gms)it")
    assert edit(as_player, page, unwanted=["gms"]).status_code == 422
    edit(as_player, page, unwanted=["mine"], step="preview")
    assert page.pictures.count() == 2
    edit(as_player, page, unwanted=["mine"])
    edit(as_gm, page, unwanted=["gms"])
    assert (page.text, page.gm_text, page.pictures.count()) == ("North\n\nSouth", "Under it", 0)


def test_the_demos_links_outlast_a_renaming(as_gm, gm_member):
    write_journal(Viewer(gm_member))
    Page.objects.filter(title="The Slag Gate").update(title="The Iron Door")
    note = Page.objects.get(title="An unsigned note")
    assert ">The Iron Door</a> at the change of shift" in body(as_gm.get(note.get_absolute_url()))


HEAVY = {
    "15,000 table cells": ("|a" * 250 + "\n" + "|-" * 250 + "\n" + "|\n" * 260 + "\n") * 32,
    "60,000 steps": "![" * 25_000,
    "500,000 letters": f"[a]: /{'x' * 20_000}\n\n" + "[a] " * 7_000,
}


@pytest.mark.parametrize("limit", HEAVY)
def test_a_page_that_would_stall_the_site_is_refused_and_the_typing_stays(at, as_player, limit):
    refused = as_player.post(at("new"), {"title": "Heavy", "kind": "place", "text": HEAVY[limit]})
    assert refused.status_code == 422 and limit in body(refused) and HEAVY[limit] in body(refused)
    assert not Page.objects.exists()


@pytest.mark.parametrize("limit", HEAVY)
def test_such_a_page_from_an_archive_can_be_read_edited_and_deleted(table, at, edit, as_gm, as_player, limit):
    page = table.campaign.pages.create(title="Heavy", text=f"{HEAVY[limit]} [[Thug]]", audience="group")
    shown = body(as_player.get(page.get_absolute_url()))
    assert limit in shown and "someone</pre>" in shown and "Thug" not in shown and len(shown) < 70_000
    assert edit(as_gm, page, text="Light").status_code == 302
    assert as_gm.post(at("remove", page.pk)).status_code == 302


def test_lists_and_search_parse_no_page(at, write, as_gm, as_player, monkeypatch):
    page = write(as_gm, "Mill", "## Un**believ**able\n\n- [ÉTÉ](https://example.org/x) at the_mill ![](map)")
    page.pictures.create(name="map", webp=b"pixels")
    monkeypatch.setattr(markup, "_parsed", None)
    for asked in ({}, {"kind": "handout"}, {"q": "été unbelievable"}):
        listed = as_player.get(at("index"), asked)
        assert "Unbelievable ÉTÉ at the_mill" in body(listed).replace("<mark>", "").replace("</mark>", "")
        assert at("picture", page.pk, "map") in body(listed)


def test_a_snippet_never_ends_within_a_secret_name(table, at, write, as_gm, as_player):
    for length in range(575, 600, 4):
        write(as_gm, f"Page {length}", "*" * length + "[[Thug of the Ossuary]] ran.")
    assert "Thug" not in body(as_player.get(at("index"), {"kind": "handout"}))


def test_search_finds_a_link_by_the_name_that_it_has_now(table, at, write, edit, as_gm, as_player):
    mill = write(as_gm, "Mill")
    write(as_gm, "Letter", "[[Vex]] is at [[Mill]].")
    edit(as_gm, mill, title="Ruin")
    table.give("Vex", name="Ézra")
    assert "1 page found" in body(as_player.get(at("index"), {"q": "ézra ruin"}))
    assert "No page has" in body(as_player.get(at("index"), {"q": "mill"}))


def test_long_lists_are_paged_and_leave_nothing_out(campaign, at, as_player):
    titles = [f"Clue {number:02}" for number in range(40)]
    Page.objects.bulk_create(Page(campaign=campaign, title=title, audience="group") for title in titles)
    assert "All handouts" in body(as_player.get(at("index")))
    for asked in ({"kind": "handout"}, {"q": "clue"}):
        lists = [as_player.get(at("index"), asked | {"page": page}).context["listed"] for page in (1, 2, 3)]
        assert [each.title for listed in lists for each in listed.teasers] == titles
        assert [listed.has_more for listed in lists] == [True, True, False]


def test_ten_times_the_pages_are_listed_searched_and_saved_with_no_more_read(
    campaign, at, write, edit, as_gm, monkeypatch
):
    mill, names = write(as_gm, "Mill", "[[Mill]]"), []
    monkeypatch.setattr(reading, "linkable", lambda name: names.append(name) or name)
    monkeypatch.setattr(markup, "plain", lambda text: names.append(text) or text)

    def cost(numbers):
        clues = (Page(campaign=campaign, title=f"Clue {number}", text="A clue.") for number in numbers)
        Link.objects.bulk_create(
            Link(page=page, name="mill", to_page=mill) for page in Page.objects.bulk_create(clues)
        )
        names.clear()
        with CaptureQueriesContext(connection) as queries:
            for query in ("", "clue", "nonesuch"):
                as_gm.get(at("index"), {"q": query})
            edit(as_gm, mill)
        return len(queries), len(names)

    assert cost(range(20)) == cost(range(20, 200))


def test_a_long_table_keeps_its_secret_link_and_is_not_read_inside_the_lock(
    table, write, edit, opened, as_gm, as_player, monkeypatch
):
    @contextmanager
    def locked(campaign):
        with monkeypatch.context() as inside:
            inside.setattr(markup, "_parsed", None)
            inside.setattr(links, "_moved_letters", None)
            yield

    rows = "| a | b |\n" * 1_500
    notes = write(as_player, "Notes")
    Page.objects.update(text=f"| A | B |\n|-|-|\n{rows}| [[Thug]] | b |\n{rows}")
    monkeypatch.setattr(editing, "locked", locked)
    edit(as_player, notes, text=f"Top\n\n| A | B |\n|-|-|\n{rows}| c | d |\n| someone | e |\n{rows}\nFoot")
    assert notes.text == f"Top\n\n| A | B |\n|-|-|\n{rows}| c | d |\n| [[Thug]] | e |\n{rows}\nFoot"


def test_a_save_that_is_overtaken_before_the_lock_loses_neither_change(write, edit, as_player, monkeypatch):
    notes, locked = write(as_player, "Notes"), editing.locked

    def overtaken(campaign):
        monkeypatch.undo()
        theirs = Page.objects.get()
        theirs.gm_text = "He lies."
        theirs.save()
        return locked(campaign)

    monkeypatch.setattr(editing, "locked", overtaken)
    edit(as_player, notes, text="Mine.")
    assert (notes.text, notes.gm_text) == ("Mine.", "He lies.")


def test_a_link_leads_to_a_binned_page_that_is_written_again(at, write, as_gm, as_player, player_member):
    secret, mill, diary = (
        write(as_gm, "Crypt", audience="gm"),
        write(as_gm, "Mill"),
        write(as_player, "Diary"),
    )
    letter = write(as_gm, "Letter", "[[Mill]], [[Diary]], [[Crypt]]")
    for page in (secret, mill, diary):
        as_gm.post(at("remove", page.pk))
    new = {"mill": write(as_gm, "Mill").pk, "diary": write(as_player, "Diary").pk}
    write(as_player, "Crypt")
    assert dict(letter.links.values_list("name", "to_page")) == new | {"crypt": secret.pk}
    assert text_for(Viewer(player_member), letter) == "[[Mill]], [[Diary]], something"


def test_a_reload_after_adding_a_picture_makes_no_second_draft(at, as_player):
    def add(opened):
        sent = {"title": "Map", "kind": "place", "picture": png(), "step": "text", "opened": opened}
        return as_player.post(at("new"), sent)

    add("first")
    again = add("first")
    assert (Page.objects.count(), Picture.objects.count()) == (1, 1)
    typed = again.context["form"].data.dict() | {"step": "save"}
    assert as_player.post(again.context["action"], typed).status_code == 302
    add("another editor")
    assert sorted(Page.objects.values_list("title", flat=True)) == ["Map", "Untitled"]


def test_a_page_whose_one_reader_left_can_be_saved(write, edit, as_gm, player_member):
    orders = write(as_gm, "Orders", audience="chosen", readers=[player_member.pk])
    player_member.delete()
    assert edit(as_gm, orders, text="Burn this.").status_code == 302
    assert (orders.text, orders.audience) == ("Burn this.", "gm")
