"""JSON-RPC over the app's socket. One thread reads, and hands each message to the call or subscription that it is for."""

import contextlib
import itertools
import json
import os
import selectors
import socket
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypedDict

from ._dial import dial
from .errors import BridgeError, IncompleteError, InputError, NotAllowedError, NotReadyError, error_for

Mode = Literal["safe", "standard", "trusted"]
Kind = Literal["progress", "result", "error", "event", "end"]
Message = tuple[Kind, Any]
Deliver = Callable[[Message], object]
"""Called on the reading thread, so it only queues the message."""

_MODES = ("safe", "standard", "trusted")
_PING_AFTER_SECONDS = 3
# Long enough for an overloaded machine, since giving up also cancels the calls in progress.
_GIVE_UP_SECONDS = 30


class ConnectOptions(TypedDict, total=False):
    name: str
    """The name that approvals and the audit log show."""
    mode: Mode
    """By default `standard`. AI_CLI_BRIDGE_MODE sets it too; where both do, the tighter one holds."""
    allow_read: Sequence[str | os.PathLike[str]]
    """Folders whose files `safe` mode reads without approval."""
    start: bool
    """Whether to start the app if it is not running, as is the default."""
    command: Sequence[str]
    """The CLI that starts it, by default `["ai-cli-bridge"]`."""
    env: Mapping[str, str]
    """In place of `os.environ`: the home, the socket and config overrides."""


@dataclass
class _Call:
    method: str
    deliver: Deliver
    job_id: str | None = None


class Connection:
    def __init__(self, options: ConnectOptions) -> None:
        for name in ("allow_read", "command"):
            # A string is a sequence too, and the letters of "./" would allow reading the whole disk.
            if isinstance(options.get(name), str | os.PathLike):
                raise InputError(f"{name} takes a list. Put the value in brackets.")
        env = options.get("env", os.environ)
        self.hello = _hello(options, env)
        self._env = {name: value for name, value in env.items() if name.startswith("AI_CLI_BRIDGE_")}
        self._limits: dict[str, int] = {}
        self._link = dial(env, options.get("start", True), options.get("command", ["ai-cli-bridge"]))
        self._ids = itertools.count(1)
        self._calls: dict[int, _Call] = {}
        self._subscriptions: dict[str, Deliver] = {}
        # A subscription's first events can come before the answer that names it.
        self._early_events: dict[str, list[Any]] = {}
        self._ended: str | None = None
        self._closed_by_us = False
        self._state = threading.Lock()
        self._writing = threading.Lock()
        threading.Thread(target=self._read, name="ai-cli-bridge", daemon=True).start()

    def start(self, method: str, params: Mapping[str, Any], deliver: Deliver) -> int:
        """Sends a call and returns its id. `deliver` gets its progress, and then one result or error."""
        call_id = next(self._ids)
        meta = {"env": self._env, "progress": True, **params.get("_meta", {})}
        line = self._line({"id": call_id, "method": method, "params": {**params, "_meta": meta}})
        with self._state:
            if self._ended:
                raise NotReadyError(f"{self._ended} Nothing was done. Connect again.")
            self._calls[call_id] = _Call(method, deliver)
        self._send(line)
        return call_id

    def cancel(self, call_id: int) -> None:
        """The call still answers, with what the app had by then."""
        self._send(self._line({"method": "cancel", "params": {"id": call_id}}))

    def unsubscribe(self, subscription: str) -> None:
        with self._state:
            deliver = self._subscriptions.pop(subscription, None)
        if deliver:
            deliver(("end", None))
            self._send(self._line({"method": "unsubscribe", "params": {"subscription": subscription}}))

    def close(self) -> None:
        self._closed_by_us = True
        with contextlib.suppress(OSError):
            self._link.shutdown(socket.SHUT_RDWR)

    def _line(self, message: dict[str, Any]) -> bytes:
        """The app refuses a message that it can't read without naming the call, so that is done here."""
        try:
            line = json.dumps({"jsonrpc": "2.0", **message}, allow_nan=False, default=_absolute_path).encode()
        except (TypeError, ValueError, RecursionError) as error:
            raise InputError(f"The parameters can't be written as JSON ({error}). Correct them.") from error
        if self._limits and (
            len(line) > self._limits["socket_message_bytes"] or _depth(message) > self._limits["json_depth"]
        ):
            raise InputError("The message is larger, or nests deeper, than the app allows. Send less at once.")
        return line + b"\n"

    def _send(self, line: bytes) -> None:
        # The reading thread notices a broken socket, and fails every call.
        with self._writing, contextlib.suppress(OSError):
            self._link.sendall(line)

    def _read(self) -> None:
        cause = "The app closed before it answered."
        try:
            for line in self._lines():
                self._receive(json.loads(line))
        except TimeoutError:
            cause = f"The app has not answered for {_GIVE_UP_SECONDS} s, so it is suspended or frozen."
        except ConnectionError:
            pass
        finally:
            self._end("The connection was closed." if self._closed_by_us else cause)

    def _lines(self) -> Iterator[bytes]:
        """Tells a long call from an app that is frozen, by pinging the app whenever it has been silent for a while."""
        pieces: list[bytes] = []
        silent_seconds = 0
        with selectors.DefaultSelector() as selector:
            selector.register(self._link, selectors.EVENT_READ)
            while silent_seconds < _GIVE_UP_SECONDS:
                if not selector.select(1):
                    # With the most calls running that the app allows, a ping would only queue behind them.
                    waiting = len(self._calls) < self._limits.get("running_calls", 2) and (
                        self._calls or self._subscriptions
                    )
                    silent_seconds = silent_seconds + 1 if waiting else 0
                    if silent_seconds == _PING_AFTER_SECONDS:
                        ping = self._line({"id": 0, "method": "health"})
                        # A write to a frozen app can block, and this thread has to go on counting.
                        threading.Thread(target=self._send, args=[ping], daemon=True).start()
                    continue
                silent_seconds = 0
                data = self._link.recv(1 << 18)
                if not data:
                    return
                *ends, rest = data.split(b"\n")
                for end in ends:
                    yield b"".join([*pieces, end])
                    pieces.clear()
                pieces.append(rest)
        raise TimeoutError

    def _receive(self, message: dict[str, Any]) -> None:
        notice, params = message.get("method"), message.get("params", {})
        with self._state:
            if notice == "event" and params["subscription"] in self._subscriptions:
                self._subscriptions[params["subscription"]](("event", params["event"]))
            elif notice == "event" and any(call.method == "subscribe" for call in self._calls.values()):
                self._early_events.setdefault(params["subscription"], []).append(params["event"])
            elif notice == "dropped":
                for deliver in self._subscriptions.values():
                    deliver(("event", {"type": "dropped", **params}))
            elif notice == "progress" and (call := self._calls.get(params["id"])):
                call.job_id = call.job_id or params["update"].get("job", {}).get("id")
                call.deliver(("progress", params["update"]))
            elif notice is None and (call := self._calls.pop(message["id"], None)):
                kind, value = answer = self._answer(call, message)
                call.deliver(answer)
                if kind == "result" and call.method == "subscribe":
                    self._subscriptions[value["subscription"]] = call.deliver
                    for event in self._early_events.pop(value["subscription"], []):
                        call.deliver(("event", event))

    def _answer(self, call: _Call, message: dict[str, Any]) -> Message:
        if error := message.get("error"):
            data = error.get("data", {})
            return "error", error_for(data.get("code"), error["message"], data.get("details"))
        result = message["result"]
        if isinstance(result, dict) and "planned_actions" in result:
            return "error", NotAllowedError(f"This is a dry run, so {call.method} did nothing.", result)
        if call.method == "hello":
            self._limits = result["limits"]
        return "result", result

    def _end(self, cause: str) -> None:
        with self._state:
            self._ended = cause
            for call in self._calls.values():
                call.deliver(("error", _interrupted(call, cause)))
            for deliver in self._subscriptions.values():
                deliver(("end", None) if self._closed_by_us else ("error", NotReadyError(f"{cause} Connect again.")))
            self._calls.clear()
            self._subscriptions.clear()
        self.close()
        with self._writing:
            self._link.close()


def _hello(options: ConnectOptions, env: Mapping[str, str]) -> dict[str, Any]:
    wanted = [mode for mode in (options.get("mode"), env.get("AI_CLI_BRIDGE_MODE", "").strip().lower()) if mode]
    if unknown := [mode for mode in wanted if mode not in _MODES]:
        raise InputError(f'There is no mode "{unknown[0]}". Choose from {", ".join(_MODES)}.')
    return {
        "client": options.get("name", "A Python script"),
        "mode": min(wanted, key=_MODES.index, default="standard"),
        "allow_read": [os.path.abspath(folder) for folder in options.get("allow_read", [])],
    }


def _interrupted(call: _Call, cause: str) -> BridgeError:
    """A call that may have sent a prompt never fails with an error that invites a retry."""
    if call.method in ("ask", "ask.detach", "send", "batch", "run"):
        look = f'jobs_wait(id="{call.job_id}") looks for the reply' if call.job_id else "Look at jobs_list() first"
        return IncompleteError(
            f"{cause} A site may already have the prompt, so don't send it again yet. {look}.", {"job_id": call.job_id}
        )
    return NotReadyError(f"{cause} If {call.method} changes anything, check how far it got before you repeat it.")


def _absolute_path(value: object) -> str:
    """The app has a working folder of its own."""
    if isinstance(value, os.PathLike):
        return os.path.abspath(os.fsdecode(value))
    raise TypeError(f"{type(value).__name__} is not a JSON type")


def _depth(value: object) -> int:
    depth, level = 0, [value]
    while level := [item for item in level if isinstance(item, dict | list | tuple)]:
        depth += 1
        level = [
            child
            for item in level
            if isinstance(item, dict | list | tuple)
            for child in (item.values() if isinstance(item, dict) else item)
        ]
    return depth
