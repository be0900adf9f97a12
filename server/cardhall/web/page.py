"""Serving the page, and the tables that games bring with them."""

import gzip
import os
import re
from functools import lru_cache
from html import escape
from pathlib import Path

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from cardhall.engine import AnyRules
from cardhall.web.branding import ACCENT, FELT
from cardhall.web.http import refusal_reply
from cardhall.web.previews import Preview, preview_of, tournament_preview
from cardhall.web.site import Site

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel has the page inside the package, and a checkout has it beside server/.
STATIC = _PACKAGE / "static" if (_PACKAGE / "static").is_dir() else _PACKAGE.parent.parent / "static"

_MEDIA_TYPES = {
    ".css": "text/css",
    ".jpg": "image/jpeg",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
}

_TITLES = re.compile(r'(?<=<title>)[^<]*|(?<="og:title" content=")[^"]*')
_DESCRIPTIONS = re.compile(r'(?<=description" content=")[^"]*')
_SITE_NAME = re.compile(r'(?<="og:site_name" content=")[^"]*')
_BAR_COLOUR = re.compile(r'(?<="theme-color" content=")[^"]*')

_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'self'; form-action 'self'; "
    "frame-ancestors 'self'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    # Modules import each other by plain name, so a cached one could outlive an upgrade of the rest.
    "Cache-Control": "no-cache",
}


_KEPT_BYTES = 64 * 1024
_OF_THE_FILE = ("content-length", "accept-ranges")


class _Assets(StaticFiles):
    """Serves only the kinds of file that a page loads: a game's folder may hold its source too."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        media_type = _MEDIA_TYPES.get(os.path.splitext(path)[1])  # noqa: PTH122
        if media_type is None or "\0" in path:
            raise HTTPException(404)
        response = await super().get_response(path, scope)
        response.headers.update(_HEADERS)
        if response.status_code == 200:
            response.headers["Content-Type"] = media_type
        if isinstance(response, FileResponse) and _is_worth_keeping(response, Headers(scope=scope)):
            headers = {name: value for name, value in response.headers.items() if name not in _OF_THE_FILE}
            headers |= {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
            return Response(_compressed(str(response.path), response.headers["ETag"]), headers=headers)
        return response


def _is_worth_keeping(file: FileResponse, asked: Headers) -> bool:
    small = int(file.headers["Content-Length"]) <= _KEPT_BYTES
    return small and "gzip" in asked.get("Accept-Encoding", "") and "Range" not in asked


@lru_cache(maxsize=512)
def _compressed(path: str, version: str) -> bytes:
    """Each new visitor fetches about a hundred small modules."""
    return gzip.compress(Path(path).read_bytes())


def table_url(rules: AnyRules) -> str | None:
    """Where the page finds the game's own table, if it has one."""
    if rules.table_module:
        return f"static/games/{rules.id}/{rules.table_module.name}"
    url = f"games/{rules.id}/table.js"
    return f"static/{url}" if (STATIC / url).is_file() else None


def page_routes(site: Site) -> list[BaseRoute]:
    async def home(request: Request) -> Response:
        return _page(site, "./")

    async def room(request: Request) -> Response:
        return _page(site, "../", await preview_of(site, request))

    async def tournament(request: Request) -> Response:
        return _page(site, "../", await tournament_preview(site, request))

    async def colours(request: Request) -> Response:
        return Response(site.branding.stylesheet, headers=_HEADERS, media_type="text/css")

    async def icon(request: Request) -> Response:
        art = standard_icon.replace(FELT, site.branding.felt_like(FELT))
        return Response(art.replace(ACCENT, site.branding.readable_accent), 200, _HEADERS, "image/svg+xml")

    standard_icon = (STATIC / "art/icon.svg").read_text(encoding="utf-8")
    recoloured = [Route("/static/css/branding.css", colours), Route("/static/art/icon.svg", icon)]
    own_tables = [
        Mount(f"/static/games/{rules.id}", _Assets(directory=rules.table_module.parent))
        for rules in site.games
        if rules.table_module
    ]
    return [
        Route("/", home),
        Route("/r/{room}", room),
        Route("/t/{tournament}", tournament),
        *own_tables,
        *(recoloured if site.branding.stylesheet else ()),
        Mount("/static", _Assets(directory=STATIC)),
    ]


async def wrong_address(request: Request, error: Exception) -> Response:
    """JSON under /api; elsewhere the page for a browser, and a line of text for anything else."""
    assert isinstance(error, HTTPException)
    scope, root = request.scope, request.scope.get("root_path", "")
    if isinstance(scope.get("endpoint"), _Assets):
        root = root.rpartition("/static")[0]
    if error.status_code != 404 or f"{scope['path'].removeprefix(root)}/".startswith("/api/"):
        return await refusal_reply(request, error)
    if "text/html" not in request.headers.get("Accept", ""):
        return PlainTextResponse("There is nothing at that address.", 404, _HEADERS)
    # Counted as the browser does, for which an escaped slash starts no folder.
    slashes = (scope.get("raw_path") or scope["path"].encode()).count(b"/")
    return _page(request.app.state.site, "../" * (slashes - root.count("/") - 1) or "./", status=404)


def _page(site: Site, base: str, preview: Preview | None = None, status: int = 200) -> Response:
    # A relative base works under any prefix, with no need to trust a proxy's headers.
    html = (STATIC / "index.html").read_text(encoding="utf-8")
    html = html.replace('<base href="./">', f'<base href="{base}">')
    html = _TITLES.sub(
        lambda _: escape(preview.title if preview else site.branding.name), _in_site(html, site)
    )
    if preview:
        html = _DESCRIPTIONS.sub(lambda _: escape(preview.description), html)
    return HTMLResponse(html, status, _HEADERS)


def _in_site(html: str, site: Site) -> str:
    """Written in, so that the first paint already has the site's name and colours. lib/site.js reads it."""
    branding = site.branding
    if branding.stylesheet:
        html = html.replace("</head>", '  <link rel="stylesheet" href="static/css/branding.css">\n</head>')
        html = _BAR_COLOUR.sub(lambda standard: branding.felt_like(standard[0]), html)
    if site.own_sign_in:
        html = html.replace(" No account, nothing to install.", "")
    told = {
        "own-sign-in": site.own_sign_in and "yes",
        "authorizes": site.running and site.running.access.on and "yes",
        "sign-in-url": site.sign_in_url,
        "home-url": branding.home_url,
    }
    attributes = "".join(f' data-{name}="{escape(value)}"' for name, value in told.items() if value)
    return _SITE_NAME.sub(lambda _: escape(branding.name), html.replace("<html", f"<html{attributes}", 1))
