"""What the settings learn from the machine: where data lives, and which addresses are ours."""

import os
import re
import secrets
import socket
from ipaddress import IPv4Address
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import ifaddr
import platformdirs

from campaign.hosting.faults import Fault, diagnose

DEFAULT_PORT = 8000
LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
WIRELESS = re.compile(r"^(wl|en0\b)|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)
VIRTUAL = re.compile(
    r"^(br-|bridge|docker|feth|ipsec|lx[cd]|podman|ppp|tap|u?tun|vbox|veth|virbr|vmnet|wg|zt)"
    r"|virtual|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi|nordlynx|mullvad|anyconnect|warp",
    re.IGNORECASE,
)
WINDOWS_HOTSPOT = "192.168.137.1"


class CannotStart(Exception):
    """Something about the machine or its settings is wrong. The message says what to do about it."""


def data_folder() -> Path:
    chosen = os.environ.get("FATEBURN_DATA") or platformdirs.user_data_dir("fateburn", appauthor=False)
    folder = Path(chosen).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise unusable(folder, error) from error
    return folder


def secret_key(folder: Path) -> str:
    """The key that signs sessions and links: made on the first run, and readable only by this user."""
    file = folder / "secret-key"
    try:
        if not file.exists() or not file.stat().st_size:
            file.touch(mode=0o600)
            file.write_text(secrets.token_urlsafe(50))
        return file.read_text().strip()
    except OSError as error:
        raise unusable(folder, error) from error


def unusable(folder: Path, error: OSError) -> CannotStart:
    full = diagnose(error) is Fault.FULL
    way_out = Fault.FULL if full else "Set FATEBURN_DATA to a folder that you can write to."
    return CannotStart(f"Its data folder, {folder}, cannot be used: {error.strerror}. {way_out}")


def database(url: str, folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "fateburn.sqlite3"}
    if url:
        try:
            config = dict(dj_database_url.parse(url, conn_health_checks=True))
        except ValueError as error:
            # The address itself is left out: it may hold a password.
            raise CannotStart("DATABASE_URL should look like postgres://user:password@host/name.") from error
    if config["ENGINE"].endswith("sqlite3"):
        config["OPTIONS"] = {
            # In WAL mode readers never wait. An answered tap is on the disk, which takes fullfsync on macOS.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
            # Writers queue at BEGIN, where they would otherwise fail halfway with "database is locked".
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        }
    else:
        config["OPTIONS"] = {"connect_timeout": 5} | config.get("OPTIONS", {})
    return config | {"CONN_MAX_AGE": 600}


def site_url(text: str) -> str:
    """SITE_URL as browsers write an origin (lower case, no default port, no slash), or "" if unset."""
    if not text:
        return ""
    malformed = CannotStart(f"SITE_URL is {text!r}, but should look like https://fateburn.example.org.")
    try:
        url = urlsplit(text.strip().lower())
        port = url.port
    except ValueError as error:
        raise malformed from error
    default_port = {"http": 80, "https": 443}.get(url.scheme)
    if not default_port or not url.hostname or url.username or url.query or url.fragment:
        raise malformed
    if url.path.strip("/"):
        raise CannotStart(
            f"SITE_URL is {text!r}, but the site cannot run under a sub-path ({url.path}). "
            "Give it a host name of its own, such as https://fateburn.example.org."
        )
    host = f"[{url.hostname}]" if ":" in url.hostname else url.hostname
    return f"{url.scheme}://{host}" + ("" if port in (None, default_port) else f":{port}")


def networks() -> dict[str, str]:
    """Each IPv4 address of this machine, to its adapter's name. The likeliest for a phone comes first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            if each.is_IPv4 and not (address := IPv4Address(each.ip)).is_loopback:
                # Windows describes the hardware in one name, and keeps what its user calls it in the other.
                rank = _rank(f"{adapter.nice_name} {each.nice_name}", address)
                ranked.append((rank, str(address), each.nice_name))
    return {address: name for _, address, name in sorted(ranked)}


def _rank(adapter: str, address: IPv4Address) -> tuple[bool, ...]:
    """The Wi-Fi, then this machine's own hotspot, then cables, and last VPNs and virtual machines."""
    hotspot = "Wi-Fi Direct" in adapter or str(address) == WINDOWS_HOTSPOT
    virtual = not hotspot and bool(VIRTUAL.search(adapter))
    wireless = hotspot or bool(WIRELESS.search(adapter))
    home_router = str(address).startswith("192.168.")
    return virtual, address.is_link_local, not wireless, hotspot, not home_router


def lan_names() -> list[str]:
    """Any `.local` name will do: only this network can answer for one, and a Mac's is not its host name."""
    return [".local", socket.gethostname().lower()]
