"""Keeping clear of flood control, which on some forums bans an account that it keeps refusing."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from daemon.forum.errors import FloodError, TooSoonError
from daemon.forum.http import wire
from daemon.forum.http.slots import Slots
from daemon.forum.protocol import Channel
from daemon.system.clock import Clock
from parsers.pages.model import ShownTime
from rules.facts.text import Translatable
from rules.facts.value import Value

_MARGIN = timedelta(seconds=5)
# The forum forgets a refusal within 12 minutes, so ours never add up.
_PAUSE_AFTER_REFUSAL = timedelta(minutes=20)


class _Timer(Value):
    """The flood timer of one channel, and the newest message that was seen to start it."""

    ready_at: datetime = datetime.fromtimestamp(0, UTC)
    newest_id: int = 0
    newest_shown: datetime | None = None
    """The time that the forum showed for that message."""
    own_id: int = 0
    """The last message that this client sent."""


class Pacing:
    """When each channel may next be sent on. With `one_timer`, sending on one holds up both."""

    def __init__(
        self, flood_seconds: int, slots: Slots, clock: Clock, *, one_timer: bool = False
    ) -> None:
        self._one_timer = one_timer
        self._interval = timedelta(seconds=flood_seconds) + _MARGIN
        self._longest_sending = timedelta(seconds=wire.DEADLINE_SECONDS) + self._interval
        self._clock = clock
        self._timers = {channel: slots(f"timer.{channel}", _Timer()) for channel in ("post", "pm")}

    def ready_at(self, channel: Channel) -> datetime:
        longest = max(_PAUSE_AFTER_REFUSAL, self._longest_sending)
        # Only a clock that was wrong can have set a longer wait.
        if self._timers[channel].get().ready_at > self._clock.now() + 2 * longest:
            self._wait(channel, longest)
        return self._timers[channel].get().ready_at

    def check(self, channel: Channel) -> None:
        ready_at = self.ready_at(channel)
        if self._clock.now() < ready_at:
            raise TooSoonError(
                Translatable("Sending waits for the forum's flood control."), ready_at
            )

    def notice(self, channel: Channel, messages: Mapping[int, ShownTime | None]) -> bool:
        """Starts the flood timer if any of these messages is new, and tells whether one was.

        Mail for the account, and posts by it, start the forum's own timer. A new one counts as sent
        just now, since shown times are too coarse to bet the account on. It has a higher id or, on
        a forum that was put back from its backup, a later time.
        """
        timer, newest = self._timers[channel].get(), max(messages, default=0)
        shown = time.at if (time := messages.get(newest)) else None
        is_later = shown and timer.newest_shown and shown > timer.newest_shown
        if newest <= timer.newest_id and not is_later:
            return False
        self._timers[channel].change(newest_id=newest, newest_shown=shown)
        if newest == timer.own_id:
            return False
        self._wait_at_least(channel)
        return True

    def note_own(self, message_id: int, channel: Channel = "post") -> None:
        """Notes a message that this client has just sent, so that it is no news when it is seen."""
        self._timers[channel].change(own_id=message_id)
        self._wait_at_least(channel)

    @contextmanager
    def sending(self, channel: Channel) -> Iterator[None]:
        """Wraps one sending: checks that it is not too soon, and starts the wait for the next.

        Should the request or the process die, the forum may still store the message, late.
        """
        self.check(channel)
        self._wait(channel, self._longest_sending)
        yield
        self._wait(channel, self._interval)

    def pause(self) -> None:
        """Stops all sending, since refusals of posts and of mail count towards the same ban."""
        self._wait_for_all(max(_PAUSE_AFTER_REFUSAL, self._interval))

    def resume(self) -> None:
        """Calls a pause off, when there proves to have been no refusal."""
        self._wait_for_all(self._interval)

    def refused(self, said: str = "") -> FloodError:
        """Pauses sending, and returns the error to raise. It ends with what the forum `said`."""
        self.pause()
        return FloodError(
            Translatable(
                "The forum refused a message as a flood, so sending pauses. If this repeats, "
                "raise flood_seconds.{said}",
                said=said,
            ),
            self.ready_at("pm"),
        )

    def _wait_at_least(self, channel: Channel) -> None:
        self._wait(channel, max(self._interval, self.ready_at(channel) - self._clock.now()))

    def _wait_for_all(self, wait: timedelta) -> None:
        self._wait("post", wait)
        self._wait("pm", wait)

    def _wait(self, channel: Channel, wait: timedelta) -> None:
        for timer in self._timers.values() if self._one_timer else [self._timers[channel]]:
            timer.change(ready_at=self._clock.now() + wait)
