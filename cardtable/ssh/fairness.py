"""Sharing one thread among connections, so that a busy one slows only itself.

Every task that a connection's app starts is timed. One that has had its slice steps aside for
the other connections, and input waits while its owner is over their share. Whoever has just
pressed a key goes first, since nobody notices if news of another's move comes a little later.
"""

import asyncio
from collections.abc import Callable, Coroutine, Generator
from contextvars import Context, ContextVar
from time import monotonic, thread_time
from typing import Any

from cardtable.lobby.limits import TokenBucket

_SLICE = 0.002
_ANSWER, _PATIENCE = 0.3, 0.2
"""Seconds for which a key puts its connection first, and the longest that any other gives way."""
_BURST = 1.5
"""Seconds of work that are never held up: enough for any few screens in a row."""
_BUSY, _DEARER = 0.4, 5
"""While the others keep the server busy a share is smaller, or a few could use it all up."""


class Share:
    def __init__(self, percent: int, load: "Load") -> None:
        self._load = load
        self.time = TokenBucket(percent / 100, _BURST)
        self.on_exit: Callable[[BaseException], object] = lambda error: None
        """Gets a `sys.exit()` from one of the tasks, which would have ended the server."""
        self.stepping_aside = False
        self._slice = self._used = 0.0
        self._own_load = Load(lambda: self._used)
        self.first_until = 0.0
        self._waiting_since: float | None = None

    def go_first(self) -> None:
        self.first_until = monotonic() + _ANSWER

    def gives_way(self, to_others: bool) -> bool:
        """`to_others`: some connection that goes first has had a turn since this one last asked."""
        now = monotonic()
        if not to_others or now < self.first_until:
            self._waiting_since = None
        elif self._waiting_since is None:
            self._waiting_since = now
        elif now - self._waiting_since > _PATIENCE:
            self.go_first()
        return self._waiting_since is not None

    def context(self) -> Context:
        """For a task, which passes it on to those that it starts."""
        context = Context()
        context.run(_SHARE.set, self)
        return context

    def charge(self, seconds: float) -> None:
        self._used += seconds
        others = self._load.level - self._own_load.level
        self.time.spend(seconds * (_DEARER if others > _BUSY else 1))
        self._slice += seconds
        if self._slice > _SLICE and not self.stepping_aside:
            self.stepping_aside = True
            asyncio.get_running_loop().call_soon(self._next_slice)

    async def rest(self) -> None:
        if wait := self.time.wait():
            await asyncio.sleep(wait)

    def _next_slice(self) -> None:
        self._slice, self.stepping_aside = 0.0, False


_SHARE: ContextVar[Share] = ContextVar("share")


class _Timed(Coroutine[Any, Any, Any]):
    first_turns = 0
    """How many steps have been taken for connections that go first."""

    def __init__(self, inner: Coroutine[Any, Any, Any], share: Share) -> None:
        self._inner, self._share, self._seen = inner, share, 0

    def send(self, value: Any) -> Any:
        share, seen, self._seen = self._share, self._seen, _Timed.first_turns
        if share.stepping_aside or share.gives_way(seen != self._seen):
            return None  # To a task, that means "run me again on the loop's next round".
        _Timed.first_turns += monotonic() < share.first_until
        return self._step(self._inner.send, value)

    def throw(self, *error: Any) -> Any:
        return self._step(self._inner.throw, *error)

    def close(self) -> None:
        self._inner.close()

    def __await__(self) -> Generator[Any, None, Any]:
        return self._inner.__await__()

    def _step(self, step: Callable[..., Any], *given: Any) -> Any:
        began = thread_time()
        try:
            return step(*given)
        except SystemExit as error:
            self._share.on_exit(error)
            raise StopIteration from None
        finally:
            self._share.charge(thread_time() - began)


def _make_task(loop: asyncio.AbstractEventLoop, work: Any, **how: Any) -> asyncio.Task[Any]:
    context = how.get("context")
    share = _SHARE.get(None) if context is None else context.get(_SHARE)
    return asyncio.Task(_Timed(work, share) if share else work, loop=loop, **how)


def install() -> None:
    """Again as each app starts: Textual puts in an eager factory, under which logins hang."""
    asyncio.get_running_loop().set_task_factory(_make_task)


class Load:
    """How busy the thread has been lately, from 0 to 1. Worked out only when asked."""

    def __init__(self, work: Callable[[], float] = thread_time) -> None:
        """`work` gives the seconds of work so far: by default, all of the thread's."""
        self._work = work
        self._level, self._when, self._used = 0.0, monotonic(), work()

    @property
    def level(self) -> float:
        if (passed := monotonic() - self._when) > 0.05:
            used, weight = self._work(), min(1.0, passed / 0.3)
            self._level += ((used - self._used) / passed - self._level) * weight
            self._when, self._used = self._when + passed, used
        return self._level
