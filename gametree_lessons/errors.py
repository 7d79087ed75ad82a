"""The one error that bad input raises, and the limits on size."""

MAX_TEXT_LENGTH = 1_000_000
MAX_DEPTH = 200
MAX_TREE_NODES = 500_000
MAX_RECORDED_NODES = 200_000
MAX_SOLVED_POSITIONS = 50_000
MAX_BOARD_SIDE = 50


class GameTreeError(ValueError):
    """Bad input, with a message that names the cause and the cure."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of a traceback through code the student did not write.
        return [f"{type(self).__name__}: {self}"]


class TooBigError(GameTreeError):
    """A search visits more nodes than can be recorded."""


def brief(thing: object) -> str:
    """Quote something in a message, on one short line."""
    text = " ".join(repr(thing).split())
    return text if len(text) <= 50 else text[:47] + "..."
