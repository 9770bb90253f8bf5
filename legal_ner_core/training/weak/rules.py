"""Label a document by patterns, word lists and its record, and spread each name through it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate

from legal_ner_core.document import Entity, without_overlaps
from legal_ner_core.domains import DOMAINS
from legal_ner_core.text.names import COMPOUND_SURNAMES
from legal_ner_core.text.normalize import normalize
from legal_ner_core.text.words import WordMatcher, segment
from legal_ner_core.training.weak.patterns import is_title, matches

_SPREADING = {"person", "organization", "judicial_body"}
_SHORT_NAME = re.compile('（(?:以下)?(?:均?简称|下称|称)为?：?"?(?P<name>[^"（）]{2,20})"?）')
_PERSON = re.compile(f".{{2,3}}|(?:{'|'.join(COMPOUND_SURNAMES)})..|.+·.+")
_CONTENTS = re.compile("配料|原料|辅料|成分|添加|含有")
_CITED = re.compile("《[^《》]{1,80}》")


class Rules:
    def __init__(self, domain: str, word_lists: Mapping[str, Iterable[str]]) -> None:
        """`word_lists` is by label. A word in two lists takes the later one's."""
        self.labels = DOMAINS[domain]
        self._listed = {
            word: label
            for label, words in word_lists.items()
            for word in (normalize(typed).text for typed in words)
            if len(word) > 1
        }
        self._matcher = WordMatcher(list(self._listed))

    def label(self, sentences: Sequence[str], on_record: Iterable[str] = ()) -> list[list[Entity]]:
        """The flat entities of one document's normalised sentences."""
        found = [_longest(s, [*matches(s, self.labels), *self._by_list(s)]) for s in sentences]
        names = dict(self._recorded(on_record))
        for sentence, entities in zip(sentences, found, strict=True):
            names = dict(_names(sentence, entities)) | names
        matcher = WordMatcher(list(names))
        return [
            _longest(s, [*(Entity(a, b, names[s[a:b]]) for a, b in matcher.spans(s)), *known])
            for s, known in zip(sentences, found, strict=True)
        ]

    def predict(self, sentences: Sequence[str]) -> list[list[Entity]]:
        """Each sentence alone, as a model reads it."""
        return [self.label([sentence])[0] for sentence in sentences]

    def _by_list(self, sentence: str) -> Iterator[Entity]:
        """Only whole words count: 大米 is not in 加大米粒."""
        edges = {0, *accumulate(map(len, segment(sentence)))}
        for start, end in self._matcher.spans(sentence):
            if start in edges and end in edges:
                label = self._listed[sentence[start:end]]
                is_within = label == "food" and _CONTENTS.search(sentence, 0, start)
                yield Entity(start, end, "ingredient" if is_within else label)

    def _recorded(self, on_record: Iterable[str]) -> Iterator[tuple[str, str]]:
        for name in (normalize(typed).text for typed in on_record):
            if re.search("(?:法院|检察院)$", name) and "judicial_body" in self.labels:
                yield name, "judicial_body"
            elif _PERSON.fullmatch(name):
                yield name, "person"
            elif len(name) > 4 and "organization" in self.labels:
                yield name, "organization"


def _longest(sentence: str, entities: Sequence[Entity]) -> list[Entity]:
    """Nothing within 《》 has a label, though the whole may."""
    cited = [Entity(*match.span(), "") for match in _CITED.finditer(sentence)]
    by_length = sorted([*entities, *cited], key=lambda e: e.start - e.end)
    return [entity for entity in without_overlaps(by_length) if entity.label]


def _names(sentence: str, entities: Iterable[Entity]) -> Iterator[tuple[str, str]]:
    """Each name with its label, and the short name that the sentence gives it."""
    for entity in entities:
        if entity.label in _SPREADING:
            yield sentence[entity.start : entity.end], entity.label
            short = _SHORT_NAME.match(sentence, entity.end)
            if short and not is_title(short["name"]):
                yield short["name"], entity.label
