"""Lay words out on a map: t-SNE for the points, and a free place for each name."""

from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np

from legal_ner_core.explanation import Floats

PERPLEXITY = 20
_STEPS, _EXAGGERATED_STEPS, _EXAGGERATION, _RATE = 400, 100, 12, 50


def t_sne(vectors: Floats) -> Floats:
    """[words, width] -> [words, 2], by exact t-SNE on cosine distances.

    Van der Maaten and Hinton, 2008. It starts from the principal components, so it needs no seed.
    """
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)
    wanted = _affinities(1 - unit @ unit.T)
    points = np.linalg.svd(unit - unit.mean(0), full_matrices=False).U[:, :2] * 1e-3
    speed, gains = np.zeros_like(points), np.ones_like(points)
    for step in range(_STEPS):
        is_early = step < _EXAGGERATED_STEPS
        across, down = (np.subtract.outer(each, each) for each in points.T)
        near = 1 / (1 + across * across + down * down)
        np.fill_diagonal(near, 0)
        pull = (wanted * (_EXAGGERATION if is_early else 1) - near / near.sum()) * near
        gradient = 4 * (pull.sum(1, keepdims=True) * points - pull @ points)
        gains = np.where(gradient * speed < 0, gains + 0.2, gains * 0.8).clip(0.01)
        speed = (0.5 if is_early else 0.8) * speed - _RATE * gains * gradient
        points = points + speed
    return points


def _affinities(distances: Floats) -> Floats:
    """Each word's Gaussian is as wide as gives it the perplexity, found by bisection."""
    size = len(distances)
    apart = distances + np.diag(np.full(size, np.inf))
    apart -= apart.min(1, keepdims=True)
    low, high = np.full((size, 1), -10.0), np.full((size, 1), 15.0)  # Logarithms of the precision.
    for _ in range(25):
        middle = (low + high) / 2
        shares = np.exp(-apart * np.exp(middle))
        shares /= shares.sum(1, keepdims=True)
        entropy = -(shares * np.log(shares.clip(1e-30))).sum(1, keepdims=True)
        is_wide = entropy > np.log(min(PERPLEXITY, size - 1))
        low, high = np.where(is_wide, middle, low), np.where(is_wide, high, middle)
    return ((shares + shares.T) / (2 * size)).astype(np.float32)


def name_places(points: Floats, sizes: Floats, needed: Sequence[bool]) -> dict[int, Floats]:
    """The middle of each name, covering no other and no needed name's point. In pixels.

    A needed name moves as far from its point as it must. Another is left out if it has no room.
    """
    places: dict[int, Floats] = {}
    markers = points[np.flatnonzero(needed)]
    for index in sorted(range(len(points)), key=lambda index: not needed[index]):
        taken = np.array([*markers, *places.values()]).reshape(-1, 2)
        reach = (np.concatenate([np.zeros_like(markers), sizes[list(places)]]) + sizes[index]) / 2
        for offset in _outward(sizes[index][1]):
            place = points[index] + offset
            if (np.abs(taken - place) >= reach).any(1).all():
                places[index] = place
            if index in places or not needed[index]:
                break
    return places


def _outward(step: float) -> Iterator[Floats]:
    """Rings of offsets, each starting straight above."""
    for ring in count(1):
        for angle in np.linspace(0, 2 * np.pi, 6 * ring, endpoint=False):
            yield 0.8 * ring * step * np.array([np.sin(angle), np.cos(angle)])
