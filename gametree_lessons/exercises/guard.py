"""Runs a student's code so that no mistake in it can hang the kernel or flood the page."""

import ctypes
import io
import linecache
import random
import sys
import threading
import traceback
from collections.abc import Callable, Iterable
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from types import FrameType
from typing import Any

MOST_SECONDS = 1.0  # for one run; only a wait, or a loop that catches every exception, gets there
MOST_CALLS_DEEP = 300
MOST_PRINTED = 600


class Stopped(BaseException):
    """Not an Exception, so that a student's `except Exception` lets it through."""


@dataclass
class Outcome:
    result: Any = None
    error: BaseException | None = None
    endless: str = ""  # "recursion", "loop" or "wait", if it had to be stopped
    line: str = ""  # of her code, where it failed or was stopped
    printed: str = ""
    calls: int = 0  # of her own functions


class Prints(io.StringIO):
    def write(self, text: str) -> int:
        if self.tell() < MOST_PRINTED:
            super().write(text[:MOST_PRINTED])
        return len(text)


class Guard:
    def __init__(self, scope: dict[str, Any], things: Iterable[object] = ()) -> None:
        """`scope` is the globals of her code. Memos among `things` are put back after each run."""
        self.scope = scope
        self.memos = [
            (thing, thing.copy()) for thing in things if isinstance(thing, dict | list | set)
        ]

    def run(self, action: Callable[[], Any], most_lines: int) -> Outcome:
        outcome, chance = Outcome(), random.getstate()
        # A thread, since Windows has no alarm signal, and a notebook's own thread must go on.
        thread = threading.Thread(target=self.work, args=(action, most_lines, outcome), daemon=True)
        random.seed(0)  # she may break ties by chance
        with redirect_stdout(prints := Prints()), redirect_stderr(prints):
            try:
                thread.start()
                thread.join(MOST_SECONDS)
            finally:
                if thread.is_alive():
                    outcome = self.stop(thread)
                random.setstate(chance)
                self.restore_memos()
        outcome.printed = prints.getvalue()
        return outcome

    def work(self, action: Callable[[], Any], most_lines: int, outcome: Outcome) -> None:
        lines = depth = 0

        def on_call(frame: FrameType, event: str, _: Any) -> Any:
            nonlocal depth
            if frame.f_globals is not self.scope:
                return None
            depth += 1
            outcome.calls += 1
            return on_event

        def on_event(frame: FrameType, event: str, _: Any) -> Any:
            nonlocal lines, depth
            lines += 1
            depth -= event == "return"
            if lines > most_lines or depth > MOST_CALLS_DEEP:
                looping = lines > most_lines
                outcome.endless = "loop" if looping else "recursion"
                callers = traceback.walk_stack(frame if looping else frame.f_back)
                outcome.line = self.her_line(callers)
                raise Stopped
            return on_event

        try:
            sys.settrace(on_call)
            outcome.result = action()
        except Stopped:
            pass
        except BaseException as error:  # even exit()
            outcome.error = error
            outcome.line = self.her_line(reversed(list(traceback.walk_tb(error.__traceback__))))
        finally:
            sys.settrace(None)

    def stop(self, thread: threading.Thread) -> Outcome:
        frame = sys._current_frames().get(thread.ident or 0)
        line = self.her_line(traceback.walk_stack(frame)) if frame else ""
        for _ in range(60):  # again and again, as a bare `except` may catch some
            if thread.is_alive():
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    ctypes.c_ulong(thread.ident or 0), ctypes.py_object(Stopped)
                )
                thread.join(0.002)
        return Outcome(endless="wait", line=line)

    def her_line(self, innermost_first: Iterable[tuple[FrameType, int]]) -> str:
        for frame, number in innermost_first:
            if frame.f_globals is self.scope:
                text = linecache.getline(frame.f_code.co_filename, number).strip()
                return f"line {number}: {text}".removesuffix(": ")
        return ""

    def restore_memos(self) -> None:
        for memo, saved in self.memos:
            if len(memo) != len(saved):
                memo.clear()
                memo.extend(saved) if isinstance(memo, list) else memo.update(saved)
