"""Runs notebooks (all of them by default) and saves their outputs for nbval to compare with."""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from gametree_lessons.progress import WIDGET_VIEW

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    client = NotebookClient(notebook, store_widget_state=False, record_timing=False)
    client.execute(cwd=path.parent)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            # Without its kernel a saved widget opens as "model not found", hiding its picture.
            output.get("data", {}).pop(WIDGET_VIEW, None)
        if "outputs" in cell:  # nothing is left of a progress bar
            cell.outputs = [output for output in cell.outputs if output.get("data") != {}]
    notebook.metadata = {
        "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
        "language_info": {"name": "python"},
    }
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]) if sys.argv[1:] else sorted(NOTEBOOKS.glob("*.ipynb")):
        refresh(path)
        print(f"{path.name}: {path.stat().st_size // 1000} kB")
