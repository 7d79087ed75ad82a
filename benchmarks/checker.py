"""Measures how well `check` tells right code from wrong, for docs/exercises.md."""

import sys
import time
from collections import Counter
from pathlib import Path

from gametree_lessons import check

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from mutants import all_mutants, is_correct  # noqa: E402
from solutions import cell, reference  # noqa: E402

if __name__ == "__main__":
    tally: Counter[str] = Counter()
    slowest = {True: 0.0, False: 0.0}
    for name, against, text in all_mutants():
        start = time.perf_counter()
        report = check(cell(text), reference(against))
        slowest[report.passed] = max(slowest[report.passed], time.perf_counter() - start)
        correct = is_correct(name, against, text)
        tally[f"{'correct' if correct else 'wrong'}, {'passed' if report else 'failed'}"] += 1
        tally["failed, with a mistake named"] += "Likely mistake" in report.message
        tally["failed, on over 8 leaves"] += str(report.tree).count(",") >= 8
        if correct != report.passed:
            print(f"The oracle disagrees:\n{text}\n{report}\n")
    for what, count in sorted(tally.items()):
        print(f"{what}: {count}")
    print(f"Slowest pass: {slowest[True]:.2f} s. Slowest failure: {slowest[False]:.2f} s.")
