"""What `cardhall serve` prints once it listens."""

import os
import socket
import sys
from contextlib import suppress
from ipaddress import ip_address

import segno

_EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}
# Reserved for documentation, so it is routed like the internet but is no one's.
_SOMEWHERE_ELSE = ("192.0.2.1", 9)


def print_welcome(host: str, port: int) -> None:
    print(f"cardhall is ready at {_url(_EVERY_ADDRESS.get(host, host), port)}")
    if _is_loopback(host):
        flag = 'make run ARGS="--host 0.0.0.0"' if "MAKELEVEL" in os.environ else "add --host 0.0.0.0"
        print(f"Only this machine can open it. To let in phones on your network: {flag}")
    elif address := (_lan_address() if host in _EVERY_ADDRESS else host):
        print(f"On your network it is at {_url(address, port)}")
        with suppress(UnicodeEncodeError):
            segno.make_qr(_url(address, port)).terminal(compact=True)
    sys.stdout.flush()


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _lan_address() -> str | None:
    # Connecting a UDP socket only chooses a route. Nothing is sent.
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_SOMEWHERE_ELSE)
        return str(probe.getsockname()[0])
    with suppress(OSError):
        return next(
            (a for a in socket.gethostbyname_ex(socket.gethostname())[2] if not _is_loopback(a)), None
        )
    return None
