import runpy

import ifaddr
import pytest

from campaign import settings as site_settings
from campaign.hosting import environment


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
    assert environment.site_url(typed) == origin


@pytest.mark.parametrize(
    "typed", ["fate.example", "ftp://fate.example", "https://", "https://fate.example:x"]
)
def test_a_malformed_site_url_is_refused_with_an_example(typed):
    with pytest.raises(environment.CannotStart, match="should look like https://"):
        environment.site_url(typed)


def test_a_malformed_database_url_is_refused_without_repeating_its_password(tmp_path):
    with pytest.raises(environment.CannotStart, match="DATABASE_URL") as refusal:
        environment.database("postgress://gm:hunter2@localhost/fate", tmp_path)
    assert "hunter2" not in str(refusal.value)


def test_the_secret_key_is_made_once(tmp_path):
    assert environment.secret_key(tmp_path) == environment.secret_key(tmp_path) != ""


# Each adapter is its description, its name and its address, in the order that they should be offered.
LINUX = [
    ("wlp3s0", "wlp3s0", "10.20.0.4"),
    ("eth0", "eth0", "192.168.0.9"),
    ("tailscale0", "tailscale0", "100.70.1.2"),
    ("docker0", "docker0", "172.17.0.1"),
]
MAC = [("en0", "en0", "172.20.10.2"), ("en5", "en5", "192.168.0.9"), ("utun4", "utun4", "192.168.0.2")]
WINDOWS = [
    ("Intel(R) Dual Band AC 8265", "WLAN", "10.0.0.23"),
    ("Microsoft Wi-Fi Direct Virtual Adapter #2", "Local Area Connection* 2", "192.168.137.1"),
    ("Realtek PCIe GbE Family Controller", "Ethernet", "10.1.0.5"),
    ("Bluetooth Device (Personal Area Network)", "Bluetooth", "169.254.3.3"),
    ("TAP-Windows Adapter V9", "Ethernet 2", "192.168.0.6"),
    ("WireGuard Tunnel", "office", "10.0.0.2"),
]


@pytest.mark.parametrize("machine", [LINUX, MAC, WINDOWS])
def test_the_wifi_comes_before_a_hotspot_a_cable_and_a_vpn(monkeypatch, machine):
    adapters = [
        ifaddr.Adapter(name, description, [ifaddr.IP(address, 24, name)])
        for description, name, address in [("lo", "lo", "127.0.0.1"), *reversed(machine)]
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert list(environment.networks().items()) == [(address, name) for _, name, address in machine]


def test_on_a_lan_the_laptop_answers_to_its_local_name(monkeypatch, settings, as_gm):
    monkeypatch.setenv("FATEBURN_LAN", "1")
    monkeypatch.setattr(ifaddr, "get_adapters", list)
    settings.ALLOWED_HOSTS = runpy.run_path(site_settings.__file__)["ALLOWED_HOSTS"]

    assert as_gm.get("/", headers={"Host": "Gretas-MacBook.local:8000"}).status_code == 200
    assert as_gm.get("/", headers={"Host": "elsewhere.example"}).status_code == 400
