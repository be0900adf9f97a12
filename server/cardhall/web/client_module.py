"""The JavaScript client's short address. The modules behind it are the page's own."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route


def client_route() -> Route:
    async def client(request: Request) -> Response:
        source = 'export * from "./static/client/index.js";\n'
        return Response(source, headers={"X-Content-Type-Options": "nosniff"}, media_type="text/javascript")

    return Route("/client.js", client)
