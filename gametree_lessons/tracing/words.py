"""How numbers, counts, positions and moves are written."""

import re
import textwrap
from math import inf
from typing import Any

from ..games import Tree
from ..games.connect_four import Grid
from ..games.protocol import Game, Move, State
from ..games.tic_tac_toe import is_board

UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
SMALL_COUNTS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"]


def number(value: Any) -> str:
    """A value with a real minus sign, which the back row can see."""
    if value in (inf, -inf):
        text = "∞" if value > 0 else "-∞"
    elif value == int(value) and abs(value) < 10**12:
        text = str(int(value))
    else:
        text = str(value) if len(str(abs(value))) <= 12 else f"{float(value):.4g}"
    return text.replace("-", "−")


def signed(value: Any) -> str:
    return "+" * int(value > 0) + number(value)


def spelled(count: int) -> str:
    """A small count in words, so that it is not taken for a value."""
    return SMALL_COUNTS[count] if count < len(SMALL_COUNTS) else f"{count:,}"


def counted(count: int, noun: str) -> str:
    plural = "es" if noun.endswith(("ch", "ss")) else "s"
    return f"{count:,} {noun}{'' if count == 1 else plural}"


def printable(text: str) -> str:
    """Users' text as typed, but wrapped if long, and with control characters spelled out."""
    text = UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text[:400]).expandtabs(4)
    lines = [
        part
        for line in text.split("\n")
        for part in (textwrap.wrap(line, 40) if len(line) > 40 else [line])
    ]
    return "\n".join(lines if len(lines) <= 8 else [*lines[:7], "…"])


def player(max_to_move: bool) -> str:
    return "MAX" if max_to_move else "MIN"


def node_name(game: Game, state: State) -> str:
    return printable(state.node.name or "") if isinstance(game, Tree) else ""


def state_text(game: Game, state: State) -> str:
    """A position in words: the game's own `label(state)` if it has one."""
    if callable(label := getattr(game, "label", None)):
        return printable(str(label(state)))
    if isinstance(state, list | tuple) and {type(row) for row in state} in ({list}, {tuple}):
        return printable("\n".join(map(str, state)))
    text = str(state)
    if text == object.__repr__(state):
        fields = object.__getstate__(state)  # a pair if the class has __slots__
        text = str(fields[1] if isinstance(fields, tuple) else fields)
    elif text != repr(state):  # somebody chose this text, so keep its lines
        return printable(text)
    text = re.sub(r" object at 0x\w+", "", text)
    return printable(textwrap.fill(text[:400], 14, break_long_words=False))


def board_rows(game: Game, state: State) -> list[str]:
    """A position that is a board of X, O and dots, row by row. Any other has no rows."""
    if isinstance(state, Grid) and not hasattr(game, "label"):
        return state.rows
    text = state_text(game, state)
    return [text[:3], text[3:6], text[6:]] if is_board(text) else []


def move_name(game: Game, move: Move, child: State) -> str:
    """What an edge carries. A tree's moves are only positions, so it has the node's name."""
    return node_name(game, child) if isinstance(game, Tree) else printable(str(move))


def move_phrase(game: Game, move: Move, child: State) -> str:
    """A move, for the middle of a sentence."""
    if not isinstance(game, Tree):
        if isinstance(child, Grid):
            return f"column {move}"
        if isinstance(move, int):
            return f"square {move}" if is_board(child) else f"the move {move}"
        return f"the move “{printable(str(move))}”"
    if name := node_name(game, child):
        return f"the move to {name}"
    option = f"{ORDINALS[move]} option" if move < len(ORDINALS) else f"option number {move + 1}"
    return f"{player(not child.max_to_move)}'s {option}"


def move_title(game: Game, move: Move, child: State) -> str:
    """A move on its own, as in the call stack."""
    if not isinstance(move, int) or node_name(game, child):
        return move_name(game, move, child)
    return re.sub("^(the|MAX's|MIN's) ", "", move_phrase(game, move, child))
