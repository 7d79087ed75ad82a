"""A progress bar, for a terminal or a notebook."""

from collections.abc import Collection, Iterator
from typing import Any, TypeVar

from .outputs import view_of

Item = TypeVar("Item")
FEWEST_WORTH_A_BAR = 4


def with_progress(items: Collection[Item], title: str, unit: str) -> Iterator[Item]:
    if len(items) < FEWEST_WORTH_A_BAR:
        return iter(items)
    from tqdm import auto, notebook, std  # only now, as these load Jupyter's widgets

    if not issubclass(auto.tqdm, notebook.tqdm):
        return iter(std.tqdm(items, title, unit=unit))
    from IPython.display import display

    bar: Any = notebook.tqdm(items, title, unit=unit, display=False, leave=False)
    # Without tqdm's text, which would stay in a saved notebook as a bar stuck at 0%.
    display(view_of(bar.container), raw=True)  # type: ignore[no-untyped-call]
    bar.displayed = True
    return (item for item in bar)
