"""Every widget under axe-core in both themes, and by keyboard alone."""

import pytest
from jupyter_lab import press, said, serious_findings, show

expect = pytest.importorskip("playwright.sync_api").expect

CELLS = [
    "step_through(alphabeta, random_tree(3, 3))",
    "compare([minimax, alphabeta], [[9, 5], [-3, -2]])",
    "practice(alphabeta, [[3, 5], [2, 9]], windows=True)",
    "play(TicTacToe(), show_values=True)",
    "play(NumberHalving(3))",
]


@pytest.fixture(scope="module", params=["light", "dark"])
def page(lab, request):
    with lab.open(lab.write(*CELLS), theme=request.param) as page:
        expect(page.locator(".gametree")).to_have_count(len(CELLS))
        yield page


def tab_to(widget, name):
    """Tab from the top of a widget until the named button has the focus."""
    show(widget).locator("button, select").first.focus()
    button = widget.get_by_role("button", name=name)
    for _ in range(40):
        if button.evaluate("button => button === document.activeElement"):
            return
        widget.page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {name}")


def test_no_widget_has_a_serious_finding(page):
    widgets = page.locator(".gametree").all()
    press(show(widgets[0]), "Next cut")
    show(widgets[2]).get_by_label("Value of MIN node 1").fill("3")
    press(widgets[2], "Mark")
    expect(said(widgets[2])).to_contain_text("Not yet")
    for widget in widgets:
        assert serious_findings(show(widget)) == []


def test_axe_would_notice_a_fault(page):
    widget = show(page.locator(".gt-play").last)
    widget.evaluate("root => { root.querySelector('.gt-say').style.color = 'gray' }")
    widget.evaluate("root => { root.querySelector('.gt-say').style.background = 'dimgray' }")
    assert "color-contrast" in str(serious_findings(widget))
    widget.evaluate("root => root.querySelector('.gt-say').removeAttribute('style')")


def test_a_fold_is_opened_and_games_are_played_by_keyboard(page):
    stepper, board, halving = (page.locator(".gametree").nth(at) for at in (0, 3, 4))
    show(stepper).press("Home")
    for widget, button, key, sentence in [
        (stepper, "Next cut", "Enter", "pruned"),
        (stepper, "Step into", "Space", "moves to try"),
        (board, "Square 4", "Enter", "played square 0"),
        (halving, "halve", "Space", "You win!"),
    ]:
        tab_to(widget, button)
        page.keyboard.press(key)
        expect(said(widget)).to_contain_text(sentence)
