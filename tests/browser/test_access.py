"""Every widget under axe-core in both themes, and by keyboard alone."""

import pytest
from jupyter_lab import press, said, serious_findings

expect = pytest.importorskip("playwright.sync_api").expect

CELLS = [
    "step_through(alphabeta, random_tree(3, 3))",
    "compare([minimax, alphabeta], [[9, 5], [-3, -2]])",
    "practice(alphabeta, [[3, 5], [2, 9]], windows=True)",
    "play(TicTacToe(), show_values=True)",
    "play(NumberHalving(3))",
    "play(ConnectFour(opening=[0, 6, 1, 6, 2, 5]), show_values=True)",
]


@pytest.fixture(scope="module", params=["light", "dark"])
def page(lab, request):
    with lab.open(lab.write(*CELLS), theme=request.param) as page:
        page.set_viewport_size({"width": 1280, "height": 4000})  # axe checks what is in view
        expect(page.locator(".gametree")).to_have_count(len(CELLS))
        yield page
        page.set_viewport_size({"width": 1280, "height": 720})


def tab_to(widget, name):
    """Tab from the top of a widget until the named button has the focus."""
    widget.locator("button, select").first.focus()
    button = widget.get_by_role("button", name=name)
    for _ in range(40):
        if button.evaluate("button => button === document.activeElement"):
            return
        widget.page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {name}")


def test_no_widget_has_a_serious_finding(page):
    widgets = page.locator(".gametree").all()
    press(widgets[0], "Next cut")
    widgets[2].get_by_label("Value of MIN node 1").fill("3")
    press(widgets[2], "Mark")
    expect(said(widgets[2])).to_contain_text("Not yet")
    assert serious_findings(page.locator(".gametree")) == []


def test_axe_would_notice_a_fault(page):
    widget = page.locator(".gt-play").last
    widget.evaluate("root => { root.querySelector('.gt-say').style.color = 'gray' }")
    widget.evaluate("root => { root.querySelector('.gt-say').style.background = 'dimgray' }")
    assert "color-contrast" in str(serious_findings(widget))
    widget.evaluate("root => root.querySelector('.gt-say').removeAttribute('style')")


def test_a_fold_is_opened_and_games_are_played_by_keyboard(page):
    stepper, board, halving, grid = (page.locator(".gametree").nth(at) for at in (0, 3, 4, 5))
    stepper.press("Home")
    for widget, button, key, sentence in [
        (stepper, "Next cut", "Enter", "pruned"),
        (stepper, "Step into", "Space", "moves to try"),
        (board, "Square 4", "Enter", "played square 0"),
        (halving, "halve", "Space", "You win!"),
        (grid, "Column 4", "Enter", "played column 3"),
        (grid, "Undo", "Enter", "Your move"),
        (grid, "Column 3: empty", "Space", "You win!"),
    ]:
        tab_to(widget, button)
        page.keyboard.press(key)
        expect(said(widget)).to_contain_text(sentence)
    expect(grid.locator(".gt-winning")).to_have_count(4)
