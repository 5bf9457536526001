"""Why a forum call failed. Of a write, only `OutcomeUnknownError` leaves any doubt."""

from datetime import datetime

from rules.facts.errors import AdjutantasError


class ForumError(AdjutantasError):
    """The root of all forum errors. An error's class is a good key for "one alert per fault"."""


class TryLaterError(ForumError):
    """A fault that should pass by itself. Until `not_before` the call fails without a request."""

    def __init__(self, message: str, not_before: datetime) -> None:
        super().__init__(message)
        self.not_before = not_before


class UnreachableError(TryLaterError):
    """No connection, no whole answer in time, or an error status."""


class MaintenanceError(TryLaterError):
    """The forum is closed for maintenance."""


class TooSoonError(TryLaterError):
    """It is too early to send, as it might meet flood control, so nothing was tried."""


class OvertakenError(TooSoonError):
    """The thread has a new post, which must be read before posting. Nothing was stored."""


class FloodError(TryLaterError):
    """The forum refused a message as a flood. A few of these ban the account."""


class UnreadableError(ForumError):
    """The answer is not the page that was asked for, or cannot be read."""

    def __init__(self, message: str, url: str, content: bytes) -> None:
        super().__init__(message)
        self.url = url
        self.content = content
        """As received: it may hold form tokens and private text."""


class MissingError(UnreadableError):
    """The site has no page at this address."""


class EndlessError(UnreadableError):
    """One redirect leads to the next, and no page comes."""


class UnsupportedError(ForumError):
    """The forum runs a release that the client cannot work with."""


class UnknownOffsetError(ForumError):
    """Nothing tells in which zone the forum shows its times; `time_zone` must be set."""


class UnknownDateOrderError(ForumError):
    """Nothing tells which number in the forum's dates is the day; `date_format` must be set."""


class NoAccessError(ForumError):
    """The thread or private message is missing, or is not for this account."""


class LoginError(ForumError):
    """The call needs a login, and there is none."""


class LoginFailedError(LoginError):
    """The forum does not accept the password or the browser's cookie."""


class BannedError(LoginError):
    """The account is banned, suspended or not activated."""


class DisplacedError(LoginError):
    """Another login to the account ended ours, and the client is leaving it in peace."""


class RefusedError(ForumError):
    """A write was not stored, and repeating it as it is will not help."""


class ReadOnlyError(RefusedError):
    """The configuration forbids writing."""


class LockedError(RefusedError):
    """The thread takes no replies from this account."""


class RecipientFullError(RefusedError):
    """The recipient's inbox is full. It may have room another day."""


class OutcomeUnknownError(ForumError):
    """The message may have been stored. Look for it on the forum before sending it again."""


class QueuedError(ForumError):
    """The post is stored, but shows only once a moderator approves it. Do not send it again."""
