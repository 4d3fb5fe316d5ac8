"""What uvicorn serves: Django's pages on a few threads, and the sockets of live pages beside them."""

import asyncio
import os
import socket
from tempfile import SpooledTemporaryFile
from typing import IO, Any

import uvicorn
from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application

from campaign.hosting.server.push import Push

THREADS = 4  # Python runs one at a time. The others are so that an import or a forecast holds nobody up
CHUNK = 2**20  # bytes
LARGEST_REQUEST = 2**30
LONGEST_SILENCE = 120  # seconds, in the middle of a request or between two


class Application:
    def __init__(self) -> None:
        django: Any = get_wsgi_application()  # its own ASGI handler takes three times as long
        self.pages: Any = WSGIMiddleware(django, workers=THREADS)
        self.push = Push()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] == "websocket":
            return await self.push(scope, receive, send)
        with SpooledTemporaryFile(CHUNK) as body:

            async def replay() -> dict[str, Any]:
                chunk = body.read(CHUNK)
                return {"type": "http.request", "body": chunk, "more_body": len(chunk) == CHUNK}

            if refusal := await _receive_whole(receive, body):
                status, why = refusal
                headers = [(b"content-type", b"text/plain"), (b"connection", b"close")]
                await send({"type": "http.response.start", "status": status, "headers": headers})
                return await send({"type": "http.response.body", "body": why.encode()})  # type: ignore[no-any-return]
            await self.pages(scope, replay, send)
        if scope["method"] == "POST":
            self.push.look_at(scope["path"])


async def _receive_whole(receive: Any, body: IO[bytes]) -> tuple[int, str] | None:
    """Or a phone that fell asleep in mid-upload would hold a thread, and half a form could be saved."""
    while body.tell() <= LARGEST_REQUEST:
        try:
            message = await asyncio.wait_for(receive(), LONGEST_SILENCE)
        except TimeoutError:
            message = {"type": "http.disconnect"}
        if message["type"] == "http.disconnect":
            return 408, "Only part of that arrived, so nothing was changed. Send it again."
        body.write(message["body"])
        if not message["more_body"]:
            body.seek(0)
            return None
    return 413, f"That is over the limit of {LARGEST_REQUEST // 2**20:,} MB."


def server_for(listener: socket.socket) -> uvicorn.Server:
    """Start it with `run([listener])`."""
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer's body waits 40 ms
    config = uvicorn.Config(
        Application(),
        interface="asgi3",
        lifespan="off",
        ws="websockets-sansio",
        ws_max_size=1024,
        ws_per_message_deflate=False,
        # Behind a proxy, believe what it says about each visitor's address and scheme.
        proxy_headers=bool(settings.SITE_URL),
        forwarded_allow_ips=os.environ.get("FATEBURN_PROXY", "127.0.0.1"),
        timeout_keep_alive=LONGEST_SILENCE,
        timeout_graceful_shutdown=5,
        server_header=False,
        access_log=False,
        log_config=None,
    )
    return uvicorn.Server(config)
