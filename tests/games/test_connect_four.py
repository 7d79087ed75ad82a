import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gametree_lessons import ConnectFour, best_move, count_nodes, draw, negamax, open_lines


def all_fours(discs, columns, rows):
    """From coordinates, where the package uses slices of a text."""
    for x, y in [(x, y) for x in range(columns) for y in range(rows)]:
        for right, up in [(1, 0), (0, 1), (1, 1), (-1, 1)]:
            cells = [(x + right * step, y + up * step) for step in range(4)]
            if all(0 <= x < columns and 0 <= y < rows for x, y in cells):
                yield [discs.get(cell, ".") for cell in cells]


@settings(max_examples=150)
@given(st.integers(1, 9), st.integers(1, 8), st.randoms(use_true_random=False))
def test_any_board_follows_the_rules(columns, rows, chance):
    game, discs = ConnectFour(columns, rows), {}
    state = game.start
    while True:
        fours = list(all_fours(discs, columns, rows))
        score = (["X"] * 4 in fours) - (["O"] * 4 in fours)
        moves = [x for x in range(columns) if (x, rows - 1) not in discs and not score]
        assert (game.moves(state), game.is_over(state)) == (moves, not moves)
        assert (game.score(state), game.max_to_move(state)) == (score, len(discs) % 2 == 0)
        if not moves:
            break
        x = chance.choice(moves)
        discs[x, sum(each == x for each, _ in discs)] = "XO"[len(discs) % 2]
        state = game.play(state, x)
    cells = [[discs.get((x, y), ".") for x in range(columns)] for y in reversed(range(rows))]
    assert state.rows == ["".join(row) for row in cells]
    assert state.columns == ["".join(column) for column in zip(*cells, strict=True)]
    assert sorted(map(sorted, state.lines)) == sorted(map(sorted, fours))
    assert -1 < open_lines(state) < 1


def test_no_column_fills_and_nobody_wins_in_the_first_moves():
    assert len(ConnectFour().start.lines) == 69
    assert count_nodes(negamax, ConnectFour(), depth=4) == sum(7**depth for depth in range(5))


def test_a_small_board_is_solved_and_a_big_one_is_drawn():
    game = ConnectFour(4, 2, opening=[0, 0, 1, 1, 2, 2])
    assert best_move(game, game.start) == 3
    assert repr(draw(ConnectFour())).startswith("8 nodes drawn")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((0, 6), "columns must be a whole number from 1"),
        ((7, "6"), "rows must be"),
        ((10**9, 6), "to 50"),
        ((7, 6, "334"), "a list of columns"),
        ((7, 6, [7]), "open columns are"),
        ((7, 6, [-1]), "open columns are"),
        ((7, 6, [2.0]), "open columns are"),
        ((2, 1, [0, 0]), r"open columns are \[1\]"),
        ((7, 6, [0, 1] * 4), "game is over"),
    ],
)
def test_a_bad_size_or_move_is_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        ConnectFour(*arguments)
