import ifaddr
import pytest

from campaign import hosting


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("", ""),
        ("https://Fate.Example/", "https://fate.example"),
        ("https://fate.example:443", "https://fate.example"),
        ("http://[::1]:8040", "http://[::1]:8040"),
    ],
)
def test_site_url_is_read_as_a_browser_would_send_it(typed, origin):
    assert hosting.site_url(typed) == origin


@pytest.mark.parametrize(
    "typed", ["fate.example", "ftp://fate.example", "https://", "https://fate.example:x"]
)
def test_a_malformed_site_url_is_refused_with_an_example(typed):
    with pytest.raises(hosting.CannotStart, match="should look like https://"):
        hosting.site_url(typed)


def test_a_malformed_database_url_is_refused_without_repeating_its_password(tmp_path):
    with pytest.raises(hosting.CannotStart, match="DATABASE_URL") as refusal:
        hosting.database("postgress://gm:hunter2@localhost/fate", tmp_path)
    assert "hunter2" not in str(refusal.value)


def test_the_secret_key_is_made_once(tmp_path):
    assert hosting.secret_key(tmp_path) == hosting.secret_key(tmp_path) != ""


def test_the_wifi_comes_before_virtual_networks(monkeypatch):
    machine = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "10.0.0.4", "wlan0": "192.168.1.20"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in machine.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert hosting.lan_addresses() == ["192.168.1.20", "10.0.0.4", "172.17.0.1"]
