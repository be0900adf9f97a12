"""QR codes for the page to draw. The text comes in a body: it may hold a token, and URLs get logged."""

from typing import Annotated

import segno
from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.routing import Route

from cardhall.protocol import limits
from cardhall.protocol.errors import RateLimited
from cardhall.protocol.replies import QrCode
from cardhall.web.addresses import address_of
from cardhall.web.operations import Body, Operation
from cardhall.web.replies import Reply
from cardhall.web.site import Site


class QrText(Struct, forbid_unknown_fields=True):
    text: Annotated[str, Meta(min_length=1, max_length=limits.QR_LENGTH)]


def qr_route(site: Site) -> Route:
    async def draw_qr_code(request: Request, body: Body[QrText]) -> Reply[QrCode]:
        """Gives the modules of a text's QR code."""
        wanted = await body.read("text for a QR code")
        site.rates.heavy_requests.charge(address_of(request))
        await site.lobby.services.pacer.turn()
        # Trying all eight masks would hold the event loop several times as long, for no gain on a screen.
        code = segno.make_qr(wanted.text, error="m", mask=0)
        return Reply(QrCode(["".join(map(str, row)) for row in code.matrix]))

    return Operation("POST", "/api/qr", draw_qr_code, refuses=[RateLimited])
