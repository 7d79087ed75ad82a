"""Pages of a fixed size, each with a tree and some text, and the PDF that binds them."""

import io
from collections.abc import Iterable
from typing import NamedTuple

from pypdf import PdfReader, PdfWriter

from .dot import FONT, Drawing, at, plain
from .figure import Figure
from .palette import INK
from .rendering import render

LARGEST_SCALE = 1.3
MONOSPACE = "Liberation Mono,Menlo,Consolas,DejaVu Sans Mono,monospace"


class Box(NamedTuple):
    """In points, from the page's top left corner."""

    left: float
    top: float
    width: float
    height: float


def scale_to_fit(figure: Figure, box: Box, largest: float) -> float:
    return min(box.width / figure.width, box.height / figure.height, largest)


class Page:
    """The tree keeps its own coordinates, so the page is a window on it, and text is scaled."""

    def __init__(self, drawing: Drawing, size: tuple[float, float], box: Box) -> None:
        figure, self.graph, self.count = drawing.figure, drawing.graph, 0
        self.scale = scale_to_fit(figure, box, LARGEST_SCALE)
        self.left = figure.width / 2 - (box.left + box.width / 2) / self.scale
        self.top = figure.height / 2 - (box.top + box.height / 2) / self.scale
        centre = self.point(size[0] / 2, size[1] / 2)
        window = f"{size[0]},{size[1]},{self.scale},{centre}"
        self.graph.attr(viewport=window, margin="0", pad="0")

    def point(self, x: float, y: float) -> str:
        return at(self.left + x / self.scale, self.top + y / self.scale)

    def write(
        self,
        lines: Iterable[str],
        box: Box,
        size: float,
        align: str = "l",
        font: str = FONT,
        fill: str = "none",
    ) -> None:
        """Text in the middle of the box's height. `align` is l or r."""
        self.count += 1
        self.graph.node(
            f"text{self.count}",
            plain("\n".join(lines) + "\n", line_end=align),
            pos=self.point(box.left + box.width / 2, box.top + box.height / 2),
            width=f"{box.width / self.scale / 72:.3f}",
            height=f"{box.height / self.scale / 72:.3f}",
            fontsize=f"{size / self.scale:.2f}",
            fontname=font,
            fontcolor=INK,
            shape="box",
            fixedsize="true",
            style="filled",
            color="none",
            fillcolor=fill,
        )


def bind(pages: Iterable[Page], title: str) -> bytes:
    book = PdfWriter()
    for page in pages:
        book.add_page(PdfReader(io.BytesIO(render(page.graph.source, "pdf"))).pages[0])
    book.add_metadata({"/Title": title})
    book.write(content := io.BytesIO())
    return content.getvalue()
