"""A practice tree and a report, used as a student would."""

import pytest
from jupyter_lab import press, said, show

expect = pytest.importorskip("playwright.sync_api").expect

BROKEN = """
def mine(node, maximizing):
    if isinstance(node, int):
        return node
    print("looking at", node)
    return max(mine(child, not maximizing) for child in node)
check(mine, minimax)"""


@pytest.fixture(scope="module")
def page(lab):
    tree = "practice(alphabeta, [[3, 5], [2, 9]])"
    with lab.open(lab.write(tree, tree, BROKEN)) as page:
        yield page


def test_a_tree_is_worked_rightly_by_keyboard_alone(page):
    sheet = show(page.locator(".gt-practice").first)
    sheet.get_by_role("button", name="New tree").focus()
    # Edges and boxes come in the order of the search. Space cuts.
    for typed in ["", "", "", "3", "", "", " ", "<=2", "3"]:
        page.keyboard.press("Tab")
        page.keyboard.type(typed)
    page.keyboard.press("Enter")
    expect(said(sheet)).to_contain_text("All correct")
    expect(sheet.locator(".node.pruned")).to_have_text("9")


def test_a_tree_is_worked_wrongly_and_the_solution_keeps_her_work(page):
    sheet = show(page.locator(".gt-practice").last)
    first, edge = sheet.get_by_label("Value of MIN node 1"), sheet.get_by_label("edge to leaf 1.2")
    first.fill("5")
    edge.click()
    press(sheet, "Mark")
    expect(said(sheet)).to_contain_text("must not be cut")
    edge.click()
    press(sheet, "Mark")
    expect(said(sheet)).to_contain_text("It takes the lowest")
    expect(first).to_have_attribute("aria-invalid", "true")
    press(sheet, "Show solution")
    expect(sheet.get_by_label("Value of MIN node 2")).to_have_value("≤2")
    press(sheet, "Show solution")
    expect(first).to_have_value("5")
    first.fill("3")
    press(sheet, "Hint")
    expect(said(sheet)).to_contain_text("Does the window close")
    press(sheet, "Mark")
    expect(said(sheet)).to_contain_text("A cut is missing")
    sheet.get_by_label("Ask for α and β").check()
    expect(sheet.get_by_label("α of MIN node 1")).to_be_visible()
    expect(first).to_have_value("3")
    sheet.get_by_label("Level").select_option("hard")
    press(sheet, "New tree")
    expect(sheet.locator(".node")).to_have_count(31)
    expect(sheet.get_by_label("Value of MIN node 1", exact=True)).to_have_value("")


def test_a_report_shows_both_runs_and_opens_hers_in_the_stepper(page):
    report = show(page.locator(".gt-report"))
    expect(report).to_contain_text("Both players take the highest")
    left, right = (image.bounding_box() for image in report.get_by_role("img").all())
    assert left["y"] == right["y"] and left["x"] + left["width"] <= right["x"]
    expect(page.locator(".jp-OutputArea [data-mime-type$='stdout']")).to_have_count(0)
    press(page, "Step through your run")
    stepper = show(page.locator(".gt-stepper"))
    expect(said(stepper)).to_contain_text("MIN returns 2, but its lowest child is 1")
    expect(stepper.locator(".gt-lit")).to_contain_text("return max(mine(")
