"""Checks an evaluation function for Connect Four, and plays it against another."""

import dis
import random
from collections import Counter
from dataclasses import dataclass
from functools import cache, partial
from numbers import Integral

from ..errors import GameTreeError, brief
from ..estimating import Estimator, misjudgement
from ..games.connect_four import ConnectFour, Grid, open_lines
from ..games.protocol import Evaluation
from ..progress import with_progress
from ..tracing.source import plain_function
from ..tracing.words import counted, number
from .examiner import accident
from .guard import Guard
from .report import NOT_ATTEMPTED, Report

GAME = ConnectFour()
OPENING_MOVES = 2  # made at random, or every game of a match would be the same
MOST_GAMES, DEEPEST = 1_000, 8
LOPSIDED = [([3, 3], [0, 6]), ([3, 2, 4], [0, 6, 0]), ([3, 3, 3], [0, 6, 0])]
BACKWARDS = {  # by the turns on which she favours the weaker side: True is X's
    (True, False): "Its guesses are high when O is ahead, but a score is always for MAX, who is X.",
    (False,): "It guesses for the player to move, but a score is always for MAX, who is X.",
    (True,): "It guesses for whoever moved last, but a score is always for MAX, who is X.",
}


def lopsided_pairs(max_to_move: bool) -> list[tuple[Grid, Grid]]:
    """One player has the middle and the other the edges: first X, then O."""

    def board(crosses: list[int], noughts: list[int]) -> Grid:
        moves = [move for pair in zip(crosses, noughts, strict=True) for move in pair]
        return ConnectFour(opening=moves if max_to_move else [*moves, 6]).start

    return [(board(strong, weak), board(weak, strong)) for strong, weak in LOPSIDED]


@cache
def sample_positions() -> list[Grid]:
    """Unfinished positions from random games, the emptiest first."""
    chance, positions = random.Random(0).random, []
    for _ in range(12):
        state = GAME.start
        while moves := GAME.moves(state):
            positions.append(state)
            state = GAME.play(state, moves[int(chance() * len(moves))])
    positions += [
        state for turn in (True, False) for pair in lopsided_pairs(turn) for state in pair
    ]
    return sorted(set(positions), key=lambda state: (-state.cells.count("."), state))


def name_of(evaluate: Evaluation) -> str:
    function = plain_function(evaluate)
    if function is None:
        raise GameTreeError(
            f"An evaluation is a function of a state, not {brief(evaluate)}. "
            "Give it without brackets, as in play_match(open_lines)."
        )
    return function.__name__


def does_nothing(evaluate: Evaluation) -> bool:
    """Is its body only `...` or `pass`? Then it neither names nor returns anything."""
    function = plain_function(evaluate)
    steps = dis.get_instructions(function) if function else ()
    return all(
        step.opname in ("RESUME", "NOP", "RETURN_VALUE") or step.argrepr == "None" for step in steps
    )


def guesses(evaluate: Evaluation) -> dict[Grid, float] | Report:
    """Her guess for each sample position, or the report on the first that goes wrong."""
    name, guard = name_of(evaluate), Guard(getattr(plain_function(evaluate), "__globals__", {}))
    if does_nothing(evaluate):
        return Report(False, f"{name}: {NOT_ATTEMPTED}", attempted=False)
    found: dict[Grid, float] = {}
    for state in sample_positions():
        outcome = guard.run(partial(evaluate, state), most_lines=50_000)
        fault = accident(outcome)
        if facts := fault.facts if fault else misjudgement(outcome.result):
            stop = "" if ", at line " in facts else "."
            message = f"Not yet. On the board {state}, {name} {facts}{stop}"
            return Report(False, message, printed=outcome.printed)
        found[state] = outcome.result
    return found


def favours_the_weaker(hers: dict[Grid, float], max_to_move: bool) -> tuple[Grid, Grid] | None:
    """A pair of boards that she ranks the wrong way, if she ranks none the right way."""
    pairs = lopsided_pairs(max_to_move)
    if any(hers[x_ahead] > hers[o_ahead] for x_ahead, o_ahead in pairs):
        return None
    return next((pair for pair in pairs if hers[pair[0]] < hers[pair[1]]), None)


def check_evaluation(evaluate: Evaluation) -> Report:
    """No guess is the right one, so this checks only what every evaluation must do."""
    hers, name = guesses(evaluate), name_of(evaluate)
    if isinstance(hers, Report):
        return hers
    if len(set(hers.values())) == 1:
        return Report(False, f"Not yet. {name} makes the same guess for every board.")
    if wrong := {turn: pair for turn in (True, False) if (pair := favours_the_weaker(hers, turn))}:
        x_ahead, o_ahead = next(iter(wrong.values()))
        return Report(
            False,
            f"Not yet. X is well ahead on {x_ahead} and O on {o_ahead}, but {name} guesses "
            f"{number(hers[x_ahead])} and {number(hers[o_ahead])}.\n"
            f"Likely mistake: {BACKWARDS[tuple(wrong)]}",
        )
    return Report(
        True,
        f"Passed: {name} gives a usable guess for {len(hers)} boards. "
        "Only a match can tell how good its guesses are.",
    )


@dataclass(frozen=True)
class Score:
    """A match's result, for its first player."""

    title: str
    wins: int
    draws: int
    losses: int

    def __repr__(self) -> str:
        losses = f"{self.losses:,} loss{'es' * (self.losses != 1)}"
        return f"{self.title}: {counted(self.wins, 'win')}, {counted(self.draws, 'draw')}, {losses}"


def one_game(players: list[Estimator], seed: str) -> int:
    """The score for `players[0]`, who is X. Chance makes the opening, and breaks ties."""
    state, chance, turn = GAME.start, random.Random(seed).random, 0
    while moves := GAME.moves(state):
        moves = moves if turn < OPENING_MOVES else players[turn % 2].best_moves(state)
        state, turn = GAME.play(state, moves[int(chance() * len(moves))]), turn + 1
    return GAME.score(state)


def play_match(
    evaluate: Evaluation,
    rival: Evaluation = open_lines,
    games: int = 10,
    depth: int = 2,
    seed: int = 0,
) -> Score | Report:
    """Connect Four between two evaluations, each searching `depth` moves ahead.

    Each opening is played twice, so that both have their turn as X.

    >>> play_match(open_lines, games=2)
    open_lines against open_lines: 0 wins, 2 draws, 0 losses
    """
    for option, value, most in [("games", games, MOST_GAMES), ("depth", depth, DEEPEST)]:
        if not isinstance(value, Integral) or not 1 <= value <= most:
            raise GameTreeError(
                f"{option} must be a whole number from 1 to {most:,}, not {brief(value)}."
            )
    for each in (evaluate, rival):
        if isinstance(report := guesses(each), Report):
            return report
    players = [Estimator(GAME, each, int(depth)) for each in (evaluate, rival)]
    results: Counter[int] = Counter()
    for game in with_progress(range(games), "Match", "game"):
        side = -1 if game % 2 else 1
        results[side * one_game(players[::side], f"{seed} {game // 2}")] += 1
    title = f"{name_of(evaluate)} against {name_of(rival)}"
    return Score(title, results[1], results[0], results[-1])
