"""The client for ordinary code. It may be shared between threads."""

import queue
import threading
from collections.abc import Iterator, Mapping
from typing import Any, Self, Unpack

from ._connection import Connection, ConnectOptions, Message
from ._methods import Methods, OnProgress
from .errors import IncompleteError
from .types import SubscribeParams

_CHECK_CANCEL_SECONDS = 0.05


class Subscription(Iterator[dict[str, Any]]):
    """The events of a subscription, until it or its connection is closed."""

    def __init__(self, connection: Connection, subscription: str, inbox: queue.SimpleQueue[Message]) -> None:
        self._connection, self._subscription, self._inbox = connection, subscription, inbox

    def __next__(self) -> dict[str, Any]:
        event: dict[str, Any]
        kind, event = message = self._inbox.get()
        if kind == "event":
            return event
        self._inbox.put(("end", None))
        raise message[1] if kind == "error" else StopIteration

    def close(self) -> None:
        self._connection.unsubscribe(self._subscription)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Bridge(Methods):
    """A connection to the app. Each method returns its JSON, or raises a `BridgeError`."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def call(
        self,
        method: str,
        params: Mapping[str, Any] | None = None,
        *,
        on_progress: OnProgress | None = None,
        cancel: threading.Event | None = None,
    ) -> Any:
        """Calls any method by its name. Once `cancel` is set, the call returns what the app had by then."""
        return self._call(method, params or {}, queue.SimpleQueue(), on_progress, cancel)

    def subscribe(self, **params: Unpack[SubscribeParams]) -> Subscription:
        """Starts a stream of events."""
        inbox: queue.SimpleQueue[Message] = queue.SimpleQueue()
        return Subscription(self._connection, self._call("subscribe", params, inbox)["subscription"], inbox)

    def close(self) -> None:
        """Ends this connection. `close_pane` closes a pane."""
        self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _call(
        self,
        method: str,
        params: Mapping[str, Any],
        inbox: queue.SimpleQueue[Message],
        on_progress: OnProgress | None = None,
        cancel: threading.Event | None = None,
    ) -> Any:
        if cancel and cancel.is_set():
            raise IncompleteError("Cancelled before it began. Nothing was done.")
        call_id = self._connection.start(method, params, inbox.put)
        try:
            while True:
                if cancel and cancel.is_set():
                    self._connection.cancel(call_id)
                    cancel = None
                try:
                    kind, value = inbox.get(timeout=_CHECK_CANCEL_SECONDS if cancel else None)
                except queue.Empty:
                    continue
                if kind != "progress":
                    break
                if on_progress:
                    on_progress(value)
        except BaseException:
            # Ctrl-C, or a fault in `on_progress`: nobody is waiting for the work any more.
            self._connection.cancel(call_id)
            raise
        if kind == "error":
            raise value
        return value


def connect(**options: Unpack[ConnectOptions]) -> Bridge:
    """Connects to the app, and starts it if it is not running."""
    connection = Connection(options)
    bridge = Bridge(connection)
    try:
        bridge.call("hello", connection.hello)
    except BaseException:
        bridge.close()
        raise
    return bridge
