"""What nbval does not see: solutions, the prose's figures, and the saved files themselves."""

import re
import subprocess
import sys
from statistics import mean

import nbformat
import pytest
from IPython.core.interactiveshell import InteractiveShell
from oracle import CASES, ROOT, value, work
from traitlets.config import Config

from gametree_lessons import TicTacToe, alphabeta, record

NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))


def cells(path, kind):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == kind]


def prose(path):
    return "\n".join(cell.source for cell in cells(path, "markdown"))


def defined(lesson, name, old, new):
    """A lesson's function, after the edit that the lesson asks for."""
    (source,) = [c.source for c in cells(NOTEBOOKS[lesson], "code") if f"def {name}(" in c.source]
    assert old in source
    scope = {"inf": float("inf"), "mean": mean}
    exec(source.replace(old, new).rpartition("\n\n\n")[0] or source.replace(old, new), scope)
    return scope[name]


# For each coding exercise: an edit that makes its solution a typical wrong answer, and the hint.
WRONG_ANSWERS = {
    "my_move": ("child, not maximizing", "child, maximizing", "as if the same player moved again"),
    "mended": ('float("-inf")', "-100", "No leaf is worth −100"),
    "for_max": ("beta = min(beta, best)", "pass", "β is not lowered"),
    "choose": ("value > alpha", "value >= alpha", "only a bound"),
    "my_pruner": ("-beta, -alpha", "-alpha, -beta", "from the other player's side"),
    "my_search": ("move), alpha, beta)", "move))", "not passed down"),
    "MyGame": (" if take <= state[0]", "", "jump past the end"),
    "my_negamax": (" * (1 if game.max_to_move(state) else -1)", "", "A leaf's score is MAX's"),
    "my_player": ("0.9 * ", "", "winning now and winning later"),
    "remembering": ("given_alpha < best < given_beta", "True", "as if it were exact"),
    "my_guess": ("return open_lines", "return -open_lines", "high when O is ahead"),
}


def run(shell, code):
    outcome = shell.run_cell(code, store_history=True)
    outcome.raise_error()
    return outcome.result


@pytest.fixture
def shell(monkeypatch, tmp_path):
    """A notebook's kernel, in this process, that displays nothing."""
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    shell.display_formatter.format = lambda *_, **__: ({}, {})
    yield shell
    InteractiveShell.clear_instance()


@pytest.mark.parametrize("path", NOTEBOOKS[1:], ids=lambda path: path.stem)
def test_every_solution_passes_and_a_typical_wrong_answer_gets_its_hint(path, shell):
    solutions, last_result = 0, None
    for cell in nbformat.read(path, 4).cells:
        if cell.cell_type == "code":
            result = run(shell, cell.source)
            if not cell.source.startswith("play_match"):  # that goes with the cell above
                exercise, last_result = cell.source, result
            continue
        for code in re.findall(r"```python\n(.*?)```", cell.source, re.DOTALL):
            solutions += 1
            if checked := re.search(r"^check\((\w+).*", exercise, re.MULTILINE):
                old, new, hint = WRONG_ANSWERS[checked[1]]
                is_blank = "..." in exercise  # else it is a bug to find
                assert ("not attempted yet" if is_blank else hint) in last_result.message
                report = run(shell, code.replace(old, new))
                assert not report.passed and hint in report.message
                assert code.endswith(checked[0] + "\n") and run(shell, code).passed
            else:
                assert "assert " in code and not re.search("^(def|class) ", code, re.MULTILINE)
                run(shell, code)
    assert solutions == prose(path).count("<b>Solution") == prose(path).count("<b>Hint") == 3


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_saved_notebook_is_small_has_pictures_and_needs_no_kernel(path):
    text = path.read_text(encoding="utf-8")
    assert path.stat().st_size < 1_000_000
    assert "image/png" in text and "widget-view" not in text and '"stderr"' not in text
    # nbval compares nothing for a cell that was saved unrun.
    assert all(cell.execution_count for cell in cells(path, "code"))


def test_each_lesson_links_to_its_neighbours_and_nowhere_dead():
    for index, path in enumerate(NOTEBOOKS):
        linked = set(re.findall(r"\]\((\S+\.ipynb)\)", prose(path)))
        neighbours = {other.name for other in NOTEBOOKS[max(index - 1, 0) : index + 2]}
        assert neighbours - {path.name} <= linked <= {other.name for other in NOTEBOOKS}


def test_nbval_fails_on_a_wrong_saved_value(tmp_path):
    text = NOTEBOOKS[0].read_text(encoding="utf-8")
    (tmp_path / "wrong.ipynb").write_text(text.replace("value 3,", "value 4,"), encoding="utf-8")
    command = [sys.executable, "-m", "pytest", "-c", ROOT / "pyproject.toml", "-p", "conftest"]
    done = subprocess.run([*command, tmp_path], cwd=ROOT, capture_output=True, text=True)
    assert "1 failed, 2 passed" in done.stdout


def test_lesson_1_without_the_flip_hands_over_the_nine():
    search = defined(1, "my_minimax", "not maximizing", "maximizing")
    assert record(search, [[9, 5], [-3, -2]]).value == 9


def test_lesson_2_with_fresh_windows_is_right_but_prunes_nothing():
    search = defined(2, "my_alphabeta", "not maximizing, alpha, beta", "not maximizing")
    trace = record(search, [2, [3, [-1, [1, 9]]]])
    assert (trace.value, trace.pruned) == (2, [])


def test_lesson_2_figures():
    assert work([[3, 2, 1], [6, 5, 4], [9, 8, 7]], True)[1] == []
    assert work([7, 4, 1], False, alpha=4, beta=9)[1] == [(2,)]
    assert f"{3**4 + 3**3 - 1} leaves at depth 7, where minimax reads {3**7:,}" in prose(
        NOTEBOOKS[2]
    )


def test_lesson_3_needs_both_bugs_fixed():
    uneven, even = [[4, [2, 7], 6], 3], [[9, 5], [-3, -2]]
    negated = defined(3, "broken_negamax", "value = ", "value = -")
    signed = defined(3, "broken_negamax", "return node", "return colour * node")
    assert value(uneven, True) == 4 not in (negated(uneven, 1), signed(uneven, 1))
    assert negated(even, 1) == value(even, True)


def test_lesson_3_sees_the_ambush_from_depth_2():
    limited = defined(3, "limited", "", "")
    ambush = [[[9, 9], [-4, -2]], [[1, 2], [2, 3]]]
    traces = [record(limited, ambush, depth=depth) for depth in (1, 2, 3)]
    assert [(trace.value, trace.chosen[0]) for trace in traces] == [(3, 0), (1.5, 1), (2, 1)]


def test_the_first_page_switches_to_the_middle():
    assert record(alphabeta, [[1, 12, 8], [2, 4, 6], [14, 5, 2]]).chosen[0] == 1


@pytest.mark.parametrize(
    ("board", "safe"), [("....X....", [0, 2, 6, 8]), (".X.......", [0, 2, 4, 7])]
)
def test_lesson_5_has_four_safe_replies_to_the_centre_and_to_an_edge(board, safe):
    game = TicTacToe(board)
    assert [
        move for move in game.moves(board) if alphabeta(game, game.play(board, move)) == 0
    ] == safe


def test_lesson_5_quotes_the_known_counts():
    known = CASES["tic_tac_toe"]
    assert f"{known['minimax_nodes']:,} nodes against {known['alphabeta_nodes']:,}" in prose(
        NOTEBOOKS[5]
    )


def test_lesson_6_figures(shell):
    known, text = CASES["tic_tac_toe"], prose(NOTEBOOKS[6])
    ordered = known["alphabeta_nodes_in_order_4_0_2_6_8_1_3_5_7"]
    assert f"{known['alphabeta_nodes']:,} nodes become {ordered:,}" in text
    assert f"{known['minimax_nodes']:,} nodes are only {known['positions']:,}" in text
    for cell in cells(NOTEBOOKS[6], "code"):
        if re.search("^(from|class|trap|small|def (deepen|looks_safe))", cell.source):
            run(shell, cell.source)
    for claim in [
        f"count_nodes(alphabeta, Ordered()) == {ordered}",
        "[count_nodes(alphabeta, kind('X.O..XOXO')) for kind in (TicTacToe, Ordered)] == [14, 10]",
        "[move for move in range(7) if looks_safe(move, 4)] == [1, 4]",
    ]:
        assert run(shell, claim), claim
    small = shell.user_ns["small"]
    assert [record(shell.user_ns["deepen"], small, rounds=n).chosen[0] for n in (1, 2)] == [1, 3]


def test_lesson_6_solution_wins_the_match(shell):
    run(shell, cells(NOTEBOOKS[6], "code")[0].source)
    run(shell, re.findall(r"```python\n(.*?)```", prose(NOTEBOOKS[6]), re.DOTALL)[-1])
    score = run(shell, "play_match(my_guess)")
    assert score.wins > score.losses
