"""The HTTP routes that sign a player's other devices in and out, and that erase their name and chat."""

from msgspec import Struct
from starlette.requests import Request
from starlette.routing import Route

from cardhall.lobby.devices import LINK_S, Devices
from cardhall.protocol.errors import Banned, Forbidden, RateLimited, Unauthorized
from cardhall.protocol.messages import Player
from cardhall.protocol.replies import DeviceLink, Identity, RecoveryCode
from cardhall.storage.sign_in_codes import Kind, StoredCode
from cardhall.web.addresses import address_of
from cardhall.web.http import needed_token_of
from cardhall.web.operations import Body, Operation
from cardhall.web.replies import Accepted, Created, Reply
from cardhall.web.site import Site


class SignInCode(Struct, forbid_unknown_fields=True):
    """24 letters and digits, in any letter case and with any spaces or dashes."""

    code: str


def device_routes(site: Site) -> list[Route]:
    def devices() -> Devices:
        if site.own_sign_in:
            raise Forbidden("This site's own sign-in looks after your devices.")
        return Devices(site.lobby.services.journal, site.clock)

    async def new_code(request: Request, kind: Kind) -> str:
        own = devices()
        with site.lobby.in_time():
            device = await site.lobby.players.device_with(needed_token_of(request))
            site.rates.own_changes.charge(device.player.player)
            return await own.new_code(device, kind)

    async def code_in(request: Request, body: Body[SignInCode]) -> StoredCode:
        typed = await body.read("a code")
        with site.lobby.in_time():
            return await devices().find_code(typed.code, site.rates.wrong_sign_ins, address_of(request))

    async def create_device_link(request: Request) -> Created[DeviceLink]:
        """Makes a code that signs another device in, once."""
        return Created(DeviceLink(await new_code(request, "link"), LINK_S))

    async def create_recovery_code(request: Request) -> Created[RecoveryCode]:
        """Makes a code that does not expire, and may be used again."""
        return Created(RecoveryCode(await new_code(request, "recovery")))

    async def preview_sign_in(request: Request, body: Body[SignInCode]) -> Reply[Player]:
        """Says whose code this is, and leaves it unused."""
        return Reply((await code_in(request, body)).player)

    async def sign_in(request: Request, body: Body[SignInCode]) -> Created[Identity]:
        """Gives this device a token of its own, for a code."""
        code = await code_in(request, body)
        # Counted apart, so that a stranger who has a code cannot use up what its owner needs to cancel it.
        site.rates.own_changes.charge((code.player.player, "sign-in"))
        with site.lobby.in_time():
            return Created(Identity.of(code.player, await devices().sign_in(code)))

    async def sign_out_others(request: Request) -> Reply[Player]:
        """Cancels both codes, and every token but the one sent."""
        own, player = devices(), await site.player(request)
        site.rates.own_changes.charge((player.player, "sign-out"))
        with site.lobby.in_time():
            site.sign_outs.apply(await own.sign_out_all_but(needed_token_of(request)))
        return Reply(player)

    async def erase(request: Request) -> Accepted[Player]:
        """Takes your name and chat out of your rooms. The token keeps working."""
        player = await site.player(request)
        site.rates.own_changes.charge(player.player)
        with site.lobby.in_time():
            return Accepted(await site.lobby.moderation.erase(player))

    rate, codes = [RateLimited], [Unauthorized, Forbidden, Banned, RateLimited]
    return [
        Operation("POST", "/api/me/erase", erase, token="needed", refuses=rate),
        Operation("POST", "/api/me/device-link", create_device_link, token="needed", refuses=rate),
        Operation("POST", "/api/me/recovery-code", create_recovery_code, token="needed", refuses=rate),
        Operation("POST", "/api/me/sign-out-others", sign_out_others, token="needed", refuses=rate),
        Operation("POST", "/api/sign-in", sign_in, refuses=codes),
        Operation("POST", "/api/sign-in/preview", preview_sign_in, refuses=codes),
    ]
