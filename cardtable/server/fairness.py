"""Sharing one thread among connections, so that a busy one slows only itself.

A key sets off a dozen small steps. Left to asyncio, they would alternate with everyone else's,
and all would finish last. So the connections take turns, and the work that is due first runs to
its end. The answer to a key is due at once. Anything else, such as news of another's move, is due
a little later, since nobody can tell. Input also waits while its owner is over their share.
"""

import asyncio
from collections.abc import Callable, Coroutine, Generator
from contextvars import Context, ContextVar
from time import monotonic, thread_time
from typing import Any

from cardtable.lobby.limits import TokenBucket
from cardtable.server.load import Load

_TURN = 0.015
"""Seconds of work after which a connection goes to the back of the queue."""
_ANSWER = 0.15
"""Seconds after a key in which work counts as its answer, which may come in several turns."""
_PATIENCE = 0.2
"""Seconds after which other work is due."""
_BURST = 1.5
"""Seconds of work that are never held up: enough for any few screens in a row."""
_BUSY = 0.4
_DEARER = 5
"""While the others keep the server busy a share is smaller, or a few could use it all up."""


class Turns:
    """The queue of connections that have work."""

    def __init__(self, load: Load) -> None:
        self.load = load
        self.holder: Share | None = None
        self._waiting: dict[Share, list[asyncio.Future[None]]] = {}
        self._loop = asyncio.get_running_loop()
        self._context = Context()

    def __contains__(self, share: "Share") -> bool:
        return share is self.holder or share in self._waiting

    def ask(self, share: "Share") -> asyncio.Future[None] | None:
        """What one of its tasks must wait for, unless nobody has the turn."""
        if share not in self._waiting:
            share.set_due()
        if self.holder is None:
            self._give(share)
            return None
        turn = self._loop.create_future()
        self._waiting.setdefault(share, []).append(turn)
        return turn

    def _give(self, share: "Share | None") -> None:
        self.holder = share
        if share:
            for turn in self._waiting.pop(share, ()):
                if not turn.cancelled():
                    turn.set_result(None)
            self._loop.call_soon(self._review, share, context=self._context)

    def _review(self, holder: "Share") -> None:
        """Once in each round of the loop. A holder that took no step in one has finished."""
        if holder.stepped:
            holder.stepped = False
            self._waiting[holder] = []
        had_enough = holder.worked > _TURN
        if had_enough:
            holder.go_to_the_back()
        # The holder wins a tie, which a coarse clock makes common.
        first = min(self._waiting, key=lambda share: (share.due, share is not holder), default=None)
        self._give(first)
        if had_enough or self.holder is not holder:
            holder.end_turn()


class Share:
    """One connection's place in the queue, and its allowance of processor time."""

    def __init__(self, percent: int, turns: Turns) -> None:
        self.turns = turns
        self.time = TokenBucket(percent / 100, _BURST)
        self.on_exit: Callable[[BaseException], object] = lambda error: None
        """Gets a `sys.exit()` from one of the tasks, which would have ended the server."""
        self.due = 0.0
        """When its waiting work should run. The earliest has the next turn."""
        self.worked = 0.0
        """Seconds of processor in this turn."""
        self.stepped = False
        """Whether one of its tasks has run in this round of the loop."""
        self._asked = 0.0
        self._answer_by = 0.0
        self._used = 0.0
        self._own_load = Load(lambda: self._used)
        self._afterwards: list[Callable[[], object]] = []

    def context(self) -> Context:
        """For a task, which passes it on to those that it starts."""
        context = Context()
        context.run(_SHARE.set, self)
        return context

    def key_pressed(self) -> None:
        now = monotonic()
        self._asked = now
        self.due = min(self.due, now)
        self._answer_by = now + _ANSWER

    def set_due(self) -> None:
        now = monotonic()
        self.due = self._asked if now < self._answer_by else now + _PATIENCE

    def go_to_the_back(self) -> None:
        self._asked = monotonic()
        self.set_due()

    def after_turn(self, then: Callable[[], object]) -> None:
        if self.turns.holder is self:
            self._afterwards.append(then)
        else:
            asyncio.get_running_loop().call_soon(then)

    def end_turn(self) -> None:
        self._used += self.worked
        others = self.turns.load.level - self._own_load.level
        self.time.spend(self.worked * (_DEARER if others > _BUSY else 1))
        self.worked = 0.0
        afterwards = self._afterwards
        self._afterwards = []
        for then in afterwards:
            then()

    async def rest(self) -> None:
        if wait := self.time.wait():
            await asyncio.sleep(wait)


_SHARE: ContextVar[Share] = ContextVar("share")


class _InTurn(Coroutine[Any, Any, Any]):
    """A task's work, which takes a step only in its connection's turn, and is timed."""

    def __init__(self, inner: Coroutine[Any, Any, Any], share: Share) -> None:
        self._inner = inner
        self._share = share

    def send(self, value: Any) -> Any:
        share = self._share
        if share.turns.holder is not share and (turn := share.turns.ask(share)):
            return next(turn.__await__())  # What `await turn` would give the task.
        share.stepped = True
        return self._step(self._inner.send, value)

    def throw(self, *error: Any) -> Any:
        try:
            return self._step(self._inner.throw, *error)
        finally:
            del error  # Its traceback holds this frame, so the two would wait for the collector.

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
            self._share.worked += thread_time() - began
            del given


def _make_task(loop: asyncio.AbstractEventLoop, work: Any, **how: Any) -> asyncio.Task[Any]:
    context = how.get("context")
    share = _SHARE.get(None) if context is None else context.get(_SHARE)
    return asyncio.Task(_InTurn(work, share) if share else work, loop=loop, **how)


def install() -> None:
    """Again as each app starts: Textual puts in an eager factory, under which logins hang."""
    asyncio.get_running_loop().set_task_factory(_make_task)
