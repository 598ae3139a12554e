"""Elo from pairs of games, with the profile-likelihood interval of `outflank match`."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence

# Half the 95th percentile of chi-squared with one degree of freedom.
LOSS_AT_95_PERCENT = 1.920729


def rate(pairs: Sequence[float], design_effect: float = 1) -> tuple[float, float, float]:
    """The Elo difference and the ends of its 95% interval, from each pair's share of the points."""
    if not pairs:
        return math.nan, -math.inf, math.inf
    score, counts = sum(pairs) / len(pairs), Counter(pairs)

    def fits(candidate: float) -> bool:
        return _likelihood_loss(counts, candidate) < LOSS_AT_95_PERCENT * design_effect

    low = _elo(_bisect(0, score, lambda it: not fits(it))) if score > 0 else -math.inf
    high = _elo(_bisect(score, 1, fits)) if score < 1 else math.inf
    # A clean sweep is rated as if a quarter of a point had been lost.
    least = 0.125 / len(pairs)
    return _elo(min(max(score, least), 1 - least)), low, high


def design_effect(
    pairs: Sequence[float], openings: Sequence[Hashable], games: Sequence[Hashable]
) -> float:
    """`1 + (cluster size - 1) * correlation`, where the pairs with one opening are a cluster."""
    clusters: defaultdict[Hashable, list[float]] = defaultdict(list)
    for opening, share in zip(openings, pairs):
        clusters[opening].append(share)
    if len(clusters) == len(pairs):
        return 1
    same_opening = sum(math.comb(len(it), 2) for it in clusters.values())
    if variance := statistics.variance(pairs):
        squares = sum(len(it) * statistics.pvariance(it) for it in clusters.values())
        correlation = max(0, 1 - squares / (len(pairs) - len(clusters)) / variance)
    else:
        # With no variance in the scores, the share of identical games stands in for it.
        correlation = sum(math.comb(it, 2) for it in Counter(games).values()) / same_opening
    return 1 + 2 * same_opening / len(pairs) * correlation


def _elo(score: float) -> float:
    return 400 * math.log10(score / (1 - score))


def _likelihood_loss(counts: Counter[float], score: float) -> float:
    """`max over tilt of sum(count * log(1 + tilt * (x - score)))`, the cost of that true score."""
    gaps = [(seen - score, count) for seen, count in counts.items()]

    def is_rising(tilt: float) -> bool:
        return sum(count * gap / (1 + tilt * gap) for gap, count in gaps) > 0

    tilt = _bisect(-1 / (1 - score), 1 / score, is_rising)
    return sum(count * math.log1p(tilt * gap) for gap, count in gaps)


def _bisect(low: float, high: float, is_below: Callable[[float], bool]) -> float:
    for _ in range(40):
        middle = (low + high) / 2
        low, high = (middle, high) if is_below(middle) else (low, middle)
    return (low + high) / 2
