"""A client for the AI-CLI-Bridge app.

with connect() as bridge:
    [reply] = bridge.ask(targets=["demo"], prompt="hi")
    print(text_of(reply))
"""

from . import errors, types
from ._async import AsyncBridge, AsyncSubscription, connect_async
from ._sync import Bridge, Subscription, connect
from .errors import BridgeError, text_of

__all__ = [
    "AsyncBridge",
    "AsyncSubscription",
    "Bridge",
    "BridgeError",
    "Subscription",
    "connect",
    "connect_async",
    "errors",
    "text_of",
    "types",
]
