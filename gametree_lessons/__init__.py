"""Game-tree search that you can watch. Start reading at `search.py`."""

from importlib import import_module
from typing import TYPE_CHECKING

from .games import NumberHalving, TicTacToe, Tree, random_tree
from .search import (
    alphabeta,
    alphabeta_fail_hard,
    alphabeta_strict,
    max_value,
    min_value,
    minimax,
    negamax,
    negamax_alphabeta,
)
from .solving import best_move
from .tracing import Trace, count_nodes, record

if TYPE_CHECKING:
    from .drawing.charts import chart_growth, chart_moves, chart_starts
    from .drawing.picture import draw
    from .exercises.checking import check
    from .exercises.practice import practice
    from .exercises.worksheets import worksheet
    from .widgets.cards import flash_cards
    from .widgets.code import show_code
    from .widgets.panel import explore
    from .widgets.playing import play
    from .widgets.stepper import compare, step_through

# Loaded on first use, so that games and searches need no Jupyter, Graphviz or matplotlib.
_LAZY = {
    "chart_growth": "drawing.charts",
    "chart_moves": "drawing.charts",
    "chart_starts": "drawing.charts",
    "check": "exercises.checking",
    "compare": "widgets.stepper",
    "draw": "drawing.picture",
    "explore": "widgets.panel",
    "flash_cards": "widgets.cards",
    "play": "widgets.playing",
    "practice": "exercises.practice",
    "show_code": "widgets.code",
    "step_through": "widgets.stepper",
    "worksheet": "exercises.worksheets",
}

__all__ = [
    "NumberHalving",
    "TicTacToe",
    "Trace",
    "Tree",
    "alphabeta",
    "alphabeta_fail_hard",
    "alphabeta_strict",
    "best_move",
    "chart_growth",
    "chart_moves",
    "chart_starts",
    "check",
    "compare",
    "count_nodes",
    "draw",
    "explore",
    "flash_cards",
    "max_value",
    "min_value",
    "minimax",
    "negamax",
    "negamax_alphabeta",
    "play",
    "practice",
    "random_tree",
    "record",
    "show_code",
    "step_through",
    "worksheet",
]


def __getattr__(name: str) -> object:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_LAZY[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
