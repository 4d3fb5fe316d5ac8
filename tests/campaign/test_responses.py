"""What every response has in common, and the pages for when something goes wrong."""

from django.test import Client
from django.urls import reverse


def test_pages_are_never_cached_and_allow_nothing_inline(as_player):
    page = as_player.get("/")
    assert "no-store" in page["Cache-Control"]
    assert "HX-Request" in page["Vary"]
    assert "default-src 'self'" in page["Content-Security-Policy"]
    assert "unsafe" not in page["Content-Security-Policy"]


def test_a_page_is_sent_without_its_templates_indentation(as_player):
    page = as_player.get("/").text
    assert "\n<main" in page and "\n " not in page


def test_when_a_sign_in_expires_a_fragment_sends_the_whole_page_there_and_back(as_anonymous):
    htmx = {"HX-Request": "true", "HX-Current-URL": "https://fate.example/c/1/?step=2"}
    response = as_anonymous.get("/c/1/members/", headers=htmx)
    assert response.status_code == 200
    assert response["HX-Redirect"] == "/sign-in/?next=/c/1/%3Fstep%3D2"


def test_an_unknown_host_is_told_about_site_url(as_anonymous):
    page = as_anonymous.get("/", headers={"Host": "fate.example"})
    assert page.status_code == 400
    assert "fate.example" in page.text
    assert "SITE_URL" in page.text


def test_a_form_sent_through_an_unannounced_proxy_is_told_about_site_url(db):
    page = Client(enforce_csrf_checks=True).post("/sign-in/", headers={"Origin": "https://fate.example"})
    assert page.status_code == 403
    assert "sent from <code>https://fate.example" in page.text
    assert "SITE_URL" in page.text


def test_too_long_a_form_is_told_the_limit_that_the_browser_checks(as_player, settings):
    for headers, kind in (({}, "text/html"), ({"HX-Request": "true"}, "text/plain")):
        page = as_player.post(reverse("accounts:password"), {"text": "x" * 3_000_000}, headers=headers)
        assert page.status_code == 400 and kind in page["Content-Type"] and "2.5 MB" in page.text
    assert "MOST_MEGABYTES = 2.5;" in (settings.ASSETS_DIR / "static/js/long_paste.js").read_text()


def test_a_crash_gets_an_apology(as_owner, monkeypatch):
    monkeypatch.setattr("campaign.accounts.views.render", lambda *arguments: 1 / 0)
    as_owner.raise_request_exception = False
    page = as_owner.get("/people/")
    assert page.status_code == 500
    assert "The fault is ours" in page.text
