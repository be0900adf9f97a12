import pytest

from cardhall.client import Address
from cardhall.client.address import is_loopback


@pytest.mark.parametrize(
    ("url", "base", "room"),
    [
        ("http://cards.test:8000", "http://cards.test:8000", None),
        (" http://cards.test/hall/ ", "http://cards.test/hall", None),
        ("https://cards.test/r/K7QF2M", "https://cards.test", "K7QF2M"),
        ("https://cards.test/r/hall/r/k7qf2m/?from=chat#top", "https://cards.test/r/hall", "k7qf2m"),
        ("http://[::1]:8000/r/K7QF2M", "http://[::1]:8000", "K7QF2M"),
    ],
)
def test_an_address_is_a_base_url_or_an_invite_link(url, base, room):
    assert Address.parse(url) == Address(base, room)


@pytest.mark.parametrize(
    "url", ["", "K7QF2M", "cards.test:8000", "ftp://cards.test", "http://", "http://a.test:x"]
)
def test_anything_else_is_refused_with_an_example(url):
    with pytest.raises(ValueError, match="like http://host:8000/"):
        Address.parse(url)


def test_sockets_and_invites_keep_the_prefix_and_tls():
    address = Address.parse("https://cards.test/hall/")
    assert address.socket_url("K7QF2M") == "wss://cards.test/hall/ws/K7QF2M"
    assert address.invite_link("K7QF2M") == "https://cards.test/hall/r/K7QF2M"


def test_a_room_code_cannot_name_another_route():
    assert Address("http://cards.test").socket_url("../a?b") == "ws://cards.test/ws/%2E%2E%2Fa%3Fb"


def test_loopback_is_known_by_name_or_number():
    assert all(map(is_loopback, ["http://localhost:1", "ws://127.0.0.1", "http://[::1]:1/hall"]))
    assert not any(map(is_loopback, ["http://cards.test", "http://127.0.0.1.cards.test"]))
