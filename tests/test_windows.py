"""Stitching windows together, with a tagger whose answers are known."""

import re

from legal_ner_core.document import Entity
from legal_ner_core.models.inference import find_entities
from tests.fiction import keys


class NameMatcher:
    """Like a real model, it also takes the stump of a name at a window's edge for a name."""

    def __init__(self):
        self.characters_read = 0

    def predict(self, sentences):
        self.characters_read += sum(map(len, sentences))
        return [
            [
                Entity(*name.span(), "victim", score=0.9)
                for name in re.finditer("[欧阳澄]+", sentence)
            ]
            for sentence in sentences
        ]


def test_a_name_slid_across_every_edge_is_found_once():
    texts = ["某" * start + "欧阳澄" + "某" * (750 - start) for start in range(751)]
    found = find_entities(NameMatcher(), texts)
    assert [keys(entities) for entities in found] == [[(n, n + 3, "victim")] for n in range(751)]


class HomeMatcher(NameMatcher):
    def predict(self, sentences):
        return [
            [
                Entity(*home.span(), "place", score=0.8)
                for home in re.finditer("[欧阳澄的家]+", text)
            ]
            + names
            for text, names in zip(sentences, super().predict(sentences), strict=True)
        ]


def test_a_nested_name_slid_across_every_edge_stays_in_its_place():
    texts = ["某" * start + "欧阳澄的家" + "某" * (500 - start) for start in range(501)]
    found = [keys(entities) for entities in find_entities(HomeMatcher(), texts)]
    assert found == [[(n, n + 5, "place"), (n, n + 3, "victim")] for n in range(501)]


def test_a_repeated_sentence_is_read_once_and_found_each_time():
    tagger = NameMatcher()
    (found,) = find_entities(tagger, ["欧阳澄报案。" * 100])
    assert [entity.start for entity in found] == list(range(0, 600, 6))
    assert tagger.characters_read == 6
