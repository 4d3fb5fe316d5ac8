"""Every page that a GM can click through to reads the same after an export and an import."""

import html
import re
from collections import deque
from difflib import ndiff
from urllib.parse import urljoin

import pytest

from campaign.campaigns.models import Membership
from campaign.play.models import Seat
from tests.campaign.archive.moving import pack, unpack
from tests.campaign.everything import something_of_everything
from tests.campaign.play.test_redo import writes_notes
from tests.campaign.play.test_undo import busy_round
from tests.campaign.table import words
from tests.slow.crawls.crawling import route_of
from tests.slow.databases.make_release import RELEASES


def pages(client, campaign):
    """Each page's route and words, in the order in which links lead to them."""
    home = campaign.get_absolute_url()
    waiting, queued = deque([home]), {home}
    while waiting:
        url = waiting.popleft()
        response = client.get(url, follow=True)
        if not response["Content-Type"].startswith("text/html"):
            continue
        read = words("<main" + response.text.partition("<main")[2])
        yield route_of(url), response.status_code, re.sub(r"http://\S+|\d+\sminutes? ago", "", read)
        for link in re.findall(r'<a [^>]*href="([^"#]+)', response.text):
            target = urljoin(url, html.unescape(link))
            asks_the_same = "?" in target and not re.search(r"\?(before|edit|page)=", target)
            if target.startswith(home) and target not in queued and not asks_the_same:
                queued.add(target)
                waiting.append(target)


def assert_travels_whole(campaign, gm, client):
    Seat.objects.filter(campaign=campaign).delete()  # members do not travel
    Membership.objects.filter(campaign=campaign).exclude(user=gm).delete()
    copy = unpack(pack(campaign), gm)
    before, after = list(pages(client, campaign)), pages(client, copy)
    differing = [
        (original[0], [word for word in ndiff(original[2].split(), imported[2].split()) if word[0] in "+-"])
        for original, imported in zip(before, after, strict=True)
        if imported != original
        and original[0] != "forecast:show"  # it plays as many fights as there is time for
    ]
    assert not differing, differing
    assert any(
        route == "characters:history" and "Nothing has changed" not in text for route, _, text in before
    )


def test_an_evening_with_edits_deaths_a_bin_and_something_to_redo(table, gm, as_gm):
    writes_notes(table, "The Boss is my brother.")
    table.gm.taps(table.sheet("Thug") + "remove/")
    list(busy_round(table))
    table.gm.undoes()
    table.gm.adjusts("Bram", "kill")
    assert_travels_whole(table.campaign, gm, as_gm)


def test_something_of_everything(gm, as_gm):
    assert_travels_whole(something_of_everything(gm), gm, as_gm)


@pytest.mark.parametrize("archive", sorted(RELEASES.glob("*/played.zip")), ids=lambda path: path.parent.name)
def test_what_a_release_exported(archive, gm, as_gm):
    assert_travels_whole(unpack(archive.read_bytes(), gm), gm, as_gm)
