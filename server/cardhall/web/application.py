"""All the routes as one ASGI app."""

import os

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import Lifespan

from cardhall.protocol.errors import Refusal
from cardhall.web.api import Api
from cardhall.web.catalog import catalog_routes
from cardhall.web.client_module import client_route
from cardhall.web.cors import Cors
from cardhall.web.description.routes import description_routes
from cardhall.web.fly import FlyClient
from cardhall.web.http import refusal_reply
from cardhall.web.monitoring import monitoring_routes
from cardhall.web.page import page_routes, wrong_address
from cardhall.web.qr import qr_route
from cardhall.web.redirects import redirect_relatively
from cardhall.web.replays import replay_routes
from cardhall.web.site import Site
from cardhall.web.sockets import socket_route
from cardhall.web.tournaments import TournamentApi


def build_app(site: Site, lifespan: Lifespan[Starlette]) -> Starlette:
    routes = [
        socket_route(site),
        *Api(site).routes(),
        *TournamentApi(site).routes(),
        *monitoring_routes(site),
        *replay_routes(site),
        qr_route(site),
        *catalog_routes(site),
    ]
    app = Starlette(
        routes=[*routes, *description_routes(routes), client_route(), *page_routes(site)],
        middleware=[Middleware(GZipMiddleware, minimum_size=600, compresslevel=5)],
        exception_handlers={Refusal: refusal_reply, HTTPException: wrong_address},
        lifespan=lifespan,
    )
    app.state.site = site
    redirect_relatively(app.router)
    if site.origins.allowed:
        app.add_middleware(Cors, site.origins.allowed)
    if "FLY_APP_NAME" in os.environ:
        app.add_middleware(FlyClient)
    return app
