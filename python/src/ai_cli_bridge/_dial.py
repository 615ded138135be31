"""Finds the app's socket, and starts the app if nothing listens there."""

import hashlib
import os
import re
import socket
import subprocess
import sys
from collections.abc import Mapping, Sequence

from .errors import FileError, NotReadyError, error_for

# These rules are the app's own, in src/node/paths.ts.
_LONGEST_SOCKET_PATH = 103
# A suspended app's backlog fills up, and connecting then blocks.
_CONNECT_SECONDS = 10


def socket_path(env: Mapping[str, str]) -> str:
    if named := env.get("AI_CLI_BRIDGE_SOCKET"):
        return os.path.abspath(os.path.expanduser(named))
    home = os.path.abspath(os.path.expanduser(env.get("AI_CLI_BRIDGE_HOME") or "~/.ai_cli_bridge"))
    cache = os.path.join(home, "cache")
    usual = os.path.join(cache, "bridge.sock")
    if len(os.fsencode(usual)) <= _LONGEST_SOCKET_PATH:
        return usual
    folder = f"/tmp/ai-cli-bridge-{os.getuid()}"
    if os.path.lexists(folder) and os.lstat(folder).st_uid != os.getuid():
        raise FileError(f"{folder} belongs to another user. Set AI_CLI_BRIDGE_SOCKET to a short path of your own.")
    return f"{folder}/{hashlib.sha256(os.fsencode(cache)).hexdigest()[:16]}.sock"


def dial(env: Mapping[str, str], start: bool, command: Sequence[str]) -> socket.socket:
    if sys.platform == "win32":
        raise NotReadyError("This client needs a Unix socket. On Windows, use `ai-cli-bridge serve` or the CLI.")
    path = socket_path(env)
    link = _connect(path)
    if link is None and start:
        _start_app(env, command)
        link = _connect(path)
    if link is None:
        raise NotReadyError(f"The app is not running: nothing listens at {path}. Start it with `ai-cli-bridge`.")
    return link


def _connect(path: str) -> socket.socket | None:
    link = socket.socket(socket.AF_UNIX)
    link.settimeout(_CONNECT_SECONDS)
    try:
        link.connect(path)
    except OSError as error:
        link.close()
        if isinstance(error, FileNotFoundError | ConnectionRefusedError):
            return None
        raise NotReadyError(f"Can't connect to {path} ({error}). Check it with `ai-cli-bridge status`.") from error
    link.settimeout(None)
    return link


def _start_app(env: Mapping[str, str], command: Sequence[str]) -> None:
    """The CLI starts the app for any call that needs it, and knows why it would not start."""
    try:
        done = subprocess.run(
            [*command, "rpc", "panes"], env=env, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8"
        )
    except OSError as error:
        raise NotReadyError(
            f"The app is not running, and `{command[0]}` could not be run to start it ({error.strerror}). "
            "Start the app, or give connect() the CLI's path as `command`."
        ) from error
    if done.returncode != 0:
        said = re.search(r"^(E\d{3}) (.*)", done.stderr, re.MULTILINE)
        raise error_for(said[1], said[2]) if said else NotReadyError(f"The app did not start: {done.stderr.strip()}")
