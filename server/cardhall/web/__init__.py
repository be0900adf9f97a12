"""The Starlette app: HTTP routes, the websocket endpoint and the page."""
