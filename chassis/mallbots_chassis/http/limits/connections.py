"""Closes connections that never get as far as a request, which no route or middleware can see."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol


class ImpatientProtocol(HttpToolsProtocol):
    """Uvicorn's own waits for headers for ever, and any byte stops its keep-alive timer."""

    head_seconds = 10.0
    head_bytes = 1024 * 1024

    _closing: asyncio.TimerHandle | None = None
    _unanswered = 0
    # None unless a request's line and headers are arriving.
    _head_size: int | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._close_in(self.config.timeout_keep_alive)

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self._head_size is not None:
            self._head_size += len(data)
            if self._head_size > self.head_bytes:
                self.transport.close()

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._head_size = 0
        self._close_in(self.head_seconds)

    def on_headers_complete(self) -> None:
        self._head_size = None
        self._unanswered += 1
        self._close_in(None)
        super().on_headers_complete()

    def on_response_complete(self) -> None:
        super().on_response_complete()
        self._unanswered -= 1
        if not self._unanswered and self._head_size is None and not self.transport.is_closing():
            self._close_in(self.config.timeout_keep_alive)

    def connection_lost(self, exc: Exception | None) -> None:
        self._close_in(None)
        super().connection_lost(exc)

    def _close_in(self, seconds: float | None) -> None:
        if self._closing:
            self._closing.cancel()
        self._closing = self.loop.call_later(seconds, self.transport.close) if seconds else None
