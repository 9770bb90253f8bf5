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


def test_a_repeated_sentence_is_read_once_and_found_each_time():
    tagger = NameMatcher()
    (found,) = find_entities(tagger, ["欧阳澄报案。" * 100])
    assert [entity.start for entity in found] == list(range(0, 600, 6))
    assert tagger.characters_read == 6
