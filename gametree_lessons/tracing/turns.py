"""Works out how a search function wants to be told whose turn it is."""

import re
from typing import Any

from ..errors import GameTreeError

TURN = re.compile(r"(?i).*(max|min|colou?r|sign|side|turn|player).*")
MEANS_MIN = re.compile(r"(?i)min(?!imax|e)|opp")


class UnclearTurnError(GameTreeError):
    """The code does not tell which value of its `parameter` stands for which player."""

    def __init__(self, parameter: str, max_first: bool) -> None:
        self.parameter = parameter
        super().__init__(
            f"It is not clear which value of {parameter} means {'MAX' if max_first else 'MIN'}, "
            f"who moves first here. Say so by adding {parameter}=... after the game."
        )


def is_used_as_turn(name: str, clues: str) -> bool:
    """Is it tested for truth or against a constant, or multiplied by, as a window never is?"""
    tested = rf"\b(not|if) {name}([,):]| else\b)|\b{name} == ['\d-]"
    return bool(re.search(rf"{tested}|\b{name} \* |\* {name}\b", clues))


def first_turn(name: str, default: Any, clues: str, max_first: bool) -> Any:
    """The first call's argument for a parameter such as `maximizing`, `colour` or `player`."""
    compared = re.findall(rf"\b{name} [=!]= ('[^']*'|-?\d+)", clues)
    words = {word.lower(): word for word in re.findall(r"(?i)'(max|min)'", clues)}
    if compared and len(words) == 2:
        return words["max" if max_first else "min"]
    is_sign = re.search(rf"(-|\* ){name}\b|\b{name} (\*|[<>] 0)", clues)
    if is_sign or "-1" in clues and compared and set(compared) <= {"1", "-1"}:
        return 1 if max_first else -1
    if not compared and re.fullmatch("colou?r|sign", name) and default in (None, 1, -1):
        return 1 if max_first else -1
    if not compared and (default is None or isinstance(default, bool)):
        true_is_min = MEANS_MIN.search(name) or (default is False and "max" not in name.lower())
        return max_first != bool(true_is_min)
    if max_first and default is not None:
        return default
    raise UnclearTurnError(name, max_first)
