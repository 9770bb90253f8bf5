"""The map of SBENER's words."""

from itertools import combinations

import numpy as np

from legal_ner_core.web.inspection.projection import name_places, t_sne


def test_clusters_stay_apart_though_two_dimensions_cannot_hold_their_directions():
    random = np.random.default_rng(0)
    cluster = np.repeat(np.arange(8), 15)
    vectors = (np.eye(30)[cluster] + random.normal(0, 0.1, (120, 30))) * random.uniform(
        1, 9, (120, 1)
    )
    points = t_sne(vectors.astype(np.float32))
    nearest = np.linalg.norm(points[:, None] - points, axis=2).argsort(1)[:, 1:11]
    assert (cluster[nearest] == cluster[:, None]).all()


def test_a_few_words_or_equal_ones_still_get_points():
    for vectors in (np.eye(3), np.ones((5, 4))):
        assert np.isfinite(t_sne(vectors.astype(np.float32))).all()


def test_every_needed_name_is_placed_and_none_covers_another():
    random = np.random.default_rng(0)
    points = np.concatenate([random.uniform(0, 300, (100, 2)), random.normal(150, 3, (30, 2))])
    sizes = np.stack([random.integers(2, 6, 130) * 14, np.full(130, 20)], 1)
    places = name_places(points, sizes, [index >= 100 for index in range(130)])
    assert set(range(100, 130)) < set(places)
    for a, b in combinations(places, 2):
        assert (abs(places[a] - places[b]) >= (sizes[a] + sizes[b]) / 2).any()
