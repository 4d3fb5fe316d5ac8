from datetime import timedelta

from campaign.accounts import links
from campaign.accounts.links import first_account_path
from campaign.accounts.models import User


def test_the_printed_link_makes_the_owner_and_works_once(as_anonymous, password):
    link = first_account_path()

    assert as_anonymous.post(link, {"username": "Olive", "password": password}).url == "/"
    assert as_anonymous.get("/people/").status_code == 200

    again = as_anonymous.post(link, {"username": "Stig", "password": password})
    assert "already has its owner" in again.text
    assert [user.username for user in User.objects.all()] == ["Olive"]
    assert first_account_path() is None


def test_a_visitor_without_the_link_is_told_where_it_is(as_anonymous, password):
    assert "printed in its terminal" in as_anonymous.get("/", follow=True).text

    cut_short = as_anonymous.post(first_account_path()[:-5] + "/", {"username": "Stig", "password": password})
    assert "incomplete or too old" in cut_short.text
    assert not User.objects.exists()


def test_an_old_link_has_expired(as_anonymous, monkeypatch):
    monkeypatch.setattr(links, "LIFETIME", timedelta(seconds=-1))
    assert "too old" in as_anonymous.get(first_account_path()).text


def test_a_short_password_is_explained_and_nothing_typed_is_lost(as_anonymous):
    page = as_anonymous.post(first_account_path(), {"username": "Olive", "password": "k9x"}).text
    assert "too short" in page
    assert 'value="Olive"' in page
    assert 'value="k9x"' in page
    assert not User.objects.exists()
