import gzip
import re
from urllib.parse import urljoin

from django.conf import settings

from campaign.encounters.firefight import combatants
from campaign.hosting.server.static_files import digest
from campaign.play.gate import writing
from campaign.play.viewer import Viewer
from tests.campaign.table import THUG

BROWSER = {"Accept-Encoding": "gzip, deflate"}
SCRIPT = f"{settings.STATIC_URL}js/live.js"
FETCHED = re.compile(
    r'<link [^>]*href="([^"]+)"|<(?:script|img) [^>]*src="([^"]+)"|url\("(?!data:)([^"]+)"\)'
)


def test_a_file_is_compressed_for_those_who_ask_and_kept_for_good(client):
    written = (settings.ASSETS_DIR / "static/js/live.js").read_bytes()
    packed, plain = client.get(SCRIPT, headers=BROWSER), client.get(SCRIPT)
    sent = packed.getvalue()
    assert gzip.decompress(sent) == plain.getvalue() == written
    assert len(sent) < len(written) / 2
    for response in (packed, plain):
        assert "javascript" in response["Content-Type"]
        assert "immutable" in response["Cache-Control"]
        assert "Accept-Encoding" in response["Vary"]
    again = client.get(SCRIPT, headers=BROWSER | {"If-None-Match": plain["ETag"]})
    assert (again.status_code, again.getvalue()) == (304, b"")


def test_a_changed_file_changes_the_address(tmp_path):
    (tmp_path / "look.css").write_text("b { color: red }")
    before = digest(tmp_path)
    assert digest(tmp_path) == before
    (tmp_path / "look.css").write_text("b { color: tan }")
    assert digest(tmp_path) != before


def test_a_players_first_page_of_a_crowded_fight_weighs_under_150_kb(table, gm_member, as_player):
    with writing(Viewer(gm_member), "A crowd") as gate:
        combatants.add_npcs(gate, table.fight, THUG, 33)
    for number in range(6, 12):
        table.gm.attacks(f"Thug {number}", "Boss", "34")
        table.gm.types("1")
        table.gm.confirms()
    table.gm.attacks("Boss", "Vex", "34")

    weights, wanted = {}, [table.sheet("Vex")]
    for address in wanted:
        response = as_player.get(address, headers=BROWSER)
        assert response.status_code == 200, address
        sent = response.getvalue()
        weights[address] = len(response.serialize_headers()) + len(sent)
        text = (gzip.decompress(sent) if "Content-Encoding" in response else sent).decode()
        found = {urljoin(address, "".join(groups)) for groups in FETCHED.findall(text)}
        wanted += sorted(found - set(wanted)) if not address.endswith(".js") else []

    assert {"htmx-2.min.js", "base.css", "flame.svg"} <= {address.rpartition("/")[2] for address in weights}
    assert sum(weights.values()) < 150_000, weights
