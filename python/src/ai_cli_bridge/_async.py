"""The client for asyncio. Cancelling a task cancels its call in the app."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Generator, Mapping
from typing import Any, Self, Unpack

from ._connection import Connection, ConnectOptions, Message
from ._methods import AsyncMethods, OnProgress
from .types import SubscribeParams


class AsyncSubscription(AsyncIterator[dict[str, Any]]):
    """The events of a subscription, until it or its connection is closed."""

    def __init__(self, connection: Connection, subscription: str, inbox: asyncio.Queue[Message]) -> None:
        self._connection, self._subscription, self._inbox = connection, subscription, inbox

    async def __anext__(self) -> dict[str, Any]:
        event: dict[str, Any]
        kind, event = message = await self._inbox.get()
        if kind == "event":
            return event
        self._inbox.put_nowait(("end", None))
        raise message[1] if kind == "error" else StopAsyncIteration

    def close(self) -> None:
        self._connection.unsubscribe(self._subscription)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        self.close()


class AsyncBridge(AsyncMethods):
    """A connection to the app. Each method returns its JSON, or raises a `BridgeError`."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def call(
        self, method: str, params: Mapping[str, Any] | None = None, *, on_progress: OnProgress | None = None
    ) -> Any:
        """Calls any method by its name."""
        return await self._call(method, params or {}, asyncio.Queue(), on_progress)

    async def subscribe(self, **params: Unpack[SubscribeParams]) -> AsyncSubscription:
        """Starts a stream of events."""
        inbox: asyncio.Queue[Message] = asyncio.Queue()
        answer = await self._call("subscribe", params, inbox)
        return AsyncSubscription(self._connection, answer["subscription"], inbox)

    def close(self) -> None:
        """Ends this connection. `close_pane` closes a pane."""
        self._connection.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        self.close()

    async def _call(
        self,
        method: str,
        params: Mapping[str, Any],
        inbox: asyncio.Queue[Message],
        on_progress: OnProgress | None = None,
    ) -> Any:
        loop = asyncio.get_running_loop()

        def deliver(message: Message) -> None:
            # The answer to a cancelled call can come after its loop has closed.
            with contextlib.suppress(RuntimeError):
                loop.call_soon_threadsafe(inbox.put_nowait, message)

        call_id = self._connection.start(method, params, deliver)
        try:
            kind, value = await inbox.get()
            while kind == "progress":
                if on_progress:
                    on_progress(value)
                kind, value = await inbox.get()
        except BaseException:
            self._connection.cancel(call_id)
            raise
        if kind == "error":
            raise value
        return value


class _Connecting:
    """Works with `await` and with `async with`."""

    def __init__(self, options: ConnectOptions) -> None:
        self._options = options

    def __await__(self) -> Generator[Any, None, AsyncBridge]:
        return self.__aenter__().__await__()

    async def __aenter__(self) -> AsyncBridge:
        connection = await asyncio.to_thread(Connection, self._options)
        self._bridge = AsyncBridge(connection)
        try:
            await self._bridge.call("hello", connection.hello)
        except BaseException:
            connection.close()
            raise
        return self._bridge

    async def __aexit__(self, *_: object) -> None:
        self._bridge.close()


def connect_async(**options: Unpack[ConnectOptions]) -> _Connecting:
    """Connects to the app, and starts it if it is not running."""
    return _Connecting(options)
