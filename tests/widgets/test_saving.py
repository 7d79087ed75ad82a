"""A stepper saved as a page or as slides. The browser tests open the page."""

import pytest
from pypdf import PdfReader

from gametree_lessons import alphabeta, compare, minimax, random_tree, record, step_through
from gametree_lessons.cli import main

TEXTBOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]


@pytest.mark.parametrize("search", [minimax, alphabeta])
@pytest.mark.parametrize("tree", [random_tree(3, 3), random_tree(39, 1), random_tree(1, 39)])
def test_a_forty_node_walkthrough_is_small(tmp_path, search, tree):
    step_through(search, tree).save(tmp_path / "walk.html")
    assert tree.size == 40 and (tmp_path / "walk.html").stat().st_size < 150_000


def positions(page):
    """Where each piece of text stands."""
    found = {}
    page.extract_text(visitor_text=lambda text, cm, tm, *_: found.update({text.strip(): tm[4:]}))
    return found


def test_slides_have_a_page_for_each_step_and_nothing_moves(tmp_path):
    step_through(alphabeta, TEXTBOOK).save(tmp_path / "walk.pdf")
    pages, steps = PdfReader(tmp_path / "walk.pdf").pages, record(alphabeta, TEXTBOOK).steps
    for page, step in zip(pages, steps, strict=True):
        assert "".join(step.sentence.split()) in "".join(page.extract_text().split())
    assert len({tuple(page.mediabox) for page in pages}) == 1
    assert len({tuple(positions(page)["unseen"]) for page in pages}) == 1


def test_the_command_saves_a_stepper_or_slides(tmp_path):
    assert main(["draw", "[[1,2],3]", "-o", str(tmp_path / "walk.html")]) == 0
    step_through(alphabeta, [[1, 2], 3]).save(tmp_path / "same.html")
    assert (tmp_path / "walk.html").read_bytes() == (tmp_path / "same.html").read_bytes()
    for flags, count in [([], 1), (["--slides"], len(record(alphabeta, [[1, 2], 3]).steps))]:
        assert main(["draw", "[[1,2],3]", "-o", str(tmp_path / "walk.pdf"), *flags]) == 0
        assert len(PdfReader(tmp_path / "walk.pdf").pages) == count
    assert main(["draw", "[1,2]", "--slides"]) == 1


def test_what_cannot_be_saved_says_what_can(tmp_path):
    with pytest.raises(ValueError, match=r"\.html or \.pdf"):
        step_through(minimax, TEXTBOOK).save(tmp_path / "walk.png")
    with pytest.raises(ValueError, match="comparison as .html"):
        compare([minimax, alphabeta], TEXTBOOK).save(tmp_path / "both.pdf")
    assert list(tmp_path.iterdir()) == []
