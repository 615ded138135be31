"""The app's errors as exceptions, one class for each code."""

from typing import Any, ClassVar

from .types import Reply


class BridgeError(Exception):
    """A call failed. The message says what happened and what to do next."""

    code: ClassVar[str] = "E000"
    retry: ClassVar[bool] = False
    """Whether trying again later can help."""

    def __init__(self, message: str, details: dict[str, Any] | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.details = details or {}

    def __str__(self) -> str:
        return f"{self.code} {self.message}"


class NoDisplayError(BridgeError):
    """There is no graphical display, or the app cannot start on it."""

    code = "E001"


class NotReadyError(BridgeError):
    """The app is not running, or the pane is not ready, as when it is signed out."""

    code = "E002"
    retry = True


class ConfigError(BridgeError):
    """A config can't be parsed or is invalid."""

    code = "E003"


class PartNotFoundError(BridgeError):
    """A part of the page was not found, or a selector is invalid."""

    code = "E004"


class AlreadyOpenError(BridgeError):
    """The target is already open."""

    code = "E005"
    retry = True


class OutOfRangeError(BridgeError):
    """An index is out of range."""

    code = "E006"


class BlockTypeError(BridgeError):
    """The block can't be extracted that way, or the reply is not of the shape that was asked for."""

    code = "E007"


class VersionError(BridgeError):
    """A config or archive has a version that this release can't read."""

    code = "E008"


class AttachmentError(BridgeError):
    """A file could not be attached."""

    code = "E009"


class FileError(BridgeError):
    """A file or folder can't be written or read."""

    code = "E010"


class SiteRefusedError(BridgeError):
    """The site refused, with a usage limit, an error banner or a human check."""

    code = "E011"
    retry = True


class IncompleteError(BridgeError):
    """The reply or job is incomplete. The site may have the prompt, so don't simply send it again."""

    code = "E012"


class NotAllowedError(BridgeError):
    """The safety mode does not allow the call, or approval was denied."""

    code = "E013"


class InputError(BridgeError):
    """An input file or argument can't be used."""

    code = "E014"


_classes = {error.code: error for error in BridgeError.__subclasses__()}


def error_for(code: str | None, message: str, details: dict[str, Any] | None = None) -> BridgeError:
    """The exception for one of the app's codes."""
    return _classes.get(code or "", BridgeError)(message, details)


def text_of(reply: Reply) -> str:
    """A whole reply's text. For one that failed or is partial, it raises the reply's own error.

    `ask` does not raise for such a reply, because the other targets may have answered.
    """
    if "error" in reply:
        error = reply["error"]
        raise error_for(error["code"], error["message"], error.get("details"))
    if reply["status"] != "complete":
        raise IncompleteError(f"{reply['target']}'s reply is {reply['status']}.")
    return reply["text"]
