"""The server. It listens on loopback, answers only at its secret address, and opens no path."""

import os
import secrets
import signal
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from importlib.resources import files

import anyio
import uvicorn
from anyio import to_process
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from clew.drawing.replay import markup
from clew.play import document, jobs, opening

HOST = "127.0.0.1"
# Browsers keep a drawing by port, so the same one each time finds the last drawing again.
USUAL_PORT = 8539
# Files come in base 64, which is a third longer.
MOST_BYTES = opening.MOST_BYTES * 3 // 2
HERE = files("clew.play")
# What anyio raises when a worker dies, dies before it is ready, or gets the terminal's Ctrl-C.
WORKER_GONE = anyio.BrokenWorkerProcess, ProcessLookupError, KeyboardInterrupt


class Server:
    """A playground that holds its port, and has an address, from the moment that it is made."""

    def __init__(self, port: int | None, opened: object = None) -> None:
        try:
            self.socket = socket.create_server((HOST, USUAL_PORT if port is None else port))
        except OSError:
            if port is not None:
                raise
            self.socket = socket.create_server((HOST, 0))
        # Otherwise an answer's body can wait 40 ms behind its headers.
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        port = self.socket.getsockname()[1]
        # Browsers leave HTTP's own port out of the Host header.
        host, path = f"{HOST}:{port}".removesuffix(":80"), f"/{secrets.token_urlsafe(24)}/"
        self.address = f"http://{host}{path}"
        page = _page(opened)
        self.app = Starlette(
            routes=[
                Route(path, lambda _: HTMLResponse(page, headers={"cache-control": "no-store"})),
                *(Route(path + name, _work, methods=["POST"]) for name in jobs.JOBS),
            ],
            middleware=[Middleware(_guarded, host=host, path=path)],
            max_body_size=MOST_BYTES,
            lifespan=_warmed_up,
        )

    def run(self, announce: Callable[[], None]) -> None:
        """Announce the address, and serve until Ctrl-C."""
        # A student's own queue.py in the current folder must not be imported by a worker.
        os.environ["PYTHONSAFEPATH"] = "1"
        config = uvicorn.Config(
            self.app, log_level="critical", ws="none", timeout_graceful_shutdown=0
        )
        server = uvicorn.Server(config)
        # Uvicorn takes the signal only once its loop runs, and Ctrl-C may come sooner.
        usual = signal.signal(signal.SIGINT, server.handle_exit)
        try:
            announce()
            server.run([self.socket])
        finally:
            signal.signal(signal.SIGINT, usual)


def _page(opened: object) -> str:
    slots = {slot: markup.read(HERE / "parts" / f"{slot}.html") for slot in markup.SLOTS}
    limits = {"bytes": opening.MOST_BYTES, "cells": document.MOST_CELLS}
    data = {"opened": opened, "limits": limits, **jobs.CHOICES}
    return markup.page("clew", data, [markup.HERE, HERE], slots)


def _guarded(app: ASGIApp, host: str, path: str) -> ASGIApp:
    """Refuse other programs, which lack the secret, and other sites, which have another Host."""

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        allowed = scope["type"] == "lifespan" or (
            Headers(scope=scope).getlist("host") == [host]
            and secrets.compare_digest(scope["raw_path"][: len(path)], path.encode())
        )
        refusal = PlainTextResponse("Open the address that clew play printed.", 403)
        await (app if allowed else refusal)(scope, receive, send)

    return guard


@asynccontextmanager
async def _warmed_up(_: Starlette) -> AsyncIterator[None]:
    with suppress(*WORKER_GONE):
        await to_process.run_sync(jobs.prepare, cancellable=True)
    yield


async def _work(request: Request) -> Response:
    """Run a job in a worker process, which is killed if the page stops waiting for it."""
    reply = jobs.refusal("The work stopped, perhaps for lack of memory. Try a smaller maze.")
    try:
        body = await request.body()
    except ClientDisconnect:
        return Response(status_code=400)
    name = request.scope["path"].rpartition("/")[2]

    async def watch() -> None:
        await request.receive()
        tasks.cancel_scope.cancel()

    async with anyio.create_task_group() as tasks:
        tasks.start_soon(watch)
        with suppress(*WORKER_GONE):
            reply = await to_process.run_sync(jobs.run, name, body, cancellable=True)
        tasks.cancel_scope.cancel()
    return Response(reply.body, reply.status, {"x-extension": reply.extension}, reply.kind)
