"""Makes trees that are equally hard to prune by hand.

A seed must give the same trees in every release, so neither the order in which numbers are drawn
nor the tests that a tree must pass may change.
"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from math import inf, prod
from typing import Any, NamedTuple

DEEP_CUT_DEPTH = 4  # a deep cut needs a bound from three levels above the node that cuts
SAMPLED = 300


class Pruning(NamedTuple):
    leaves: int
    has_deep_cut: bool
    has_tie: bool  # at which the two cut rules differ


@dataclass(frozen=True)
class Exam:
    """Trees for MAX to search from the left. `widths` is each level's branching, from the top."""

    widths: Sequence[int]
    ties: bool = False
    strict: bool = False

    @property
    def highest(self) -> int:
        return 9 if self.ties else max(20, 2 * prod(self.widths))

    def pruning(self, scores: Sequence[int]) -> Pruning:
        read, is_deep, has_tie = 0, False, False

        def search(first: int, level: int, alpha: float, beta: float, parents: float) -> float:
            """Negamax. `parents` is the beta that the parent's own best would have given."""
            nonlocal read, is_deep, has_tie
            if level == len(self.widths):
                read += 1
                return -scores[first] if level % 2 else scores[first]
            best, width = -inf, self.widths[level]
            for move in range(width):
                child = first * width + move
                best = max(best, -search(child, level + 1, -beta, -max(alpha, best), -best))
                if best >= beta and move < width - 1:
                    has_tie |= best == beta
                    if best > beta or not self.strict:
                        is_deep |= best < parents
                        break
            return best

        search(0, 0, -inf, inf, inf)
        return Pruning(len(scores) - read, is_deep, has_tie)

    def draws(self, seed: int) -> Iterator[tuple[tuple[int, ...], int]]:
        """Endless rows of leaves, each with how many are pruned: 0 if it will not do."""
        chance = random.Random(seed).random  # the only method that Python promises not to change
        count, needs_deep_cut = prod(self.widths), len(self.widths) >= DEEP_CUT_DEPTH
        while True:
            pool = list(range(1, self.highest + 1))
            take = pool.__getitem__ if self.ties else pool.pop
            scores = tuple([take(int(chance() * len(pool))) for _ in range(count)])
            found = self.pruning(scores)
            suits = found.has_deep_cut >= needs_deep_cut and found.has_tie == self.ties
            yield scores, found.leaves * suits

    def usual_counts(self) -> list[int]:
        """How many leaves such trees have pruned, the commonest first. No seed affects it."""
        counts = Counter(pruned for _, pruned in islice(self.draws(0), SAMPLED) if pruned)
        return sorted(counts, key=lambda pruned: (-counts[pruned], -pruned))

    def turned(self, scores: Sequence[int], max_first: bool, right_to_left: bool) -> list[Any]:
        """The row of leaves that sets the same problem for the other player, or direction."""
        row = [score if max_first else self.highest + 1 - score for score in scores]
        return row[::-1] if right_to_left else row
