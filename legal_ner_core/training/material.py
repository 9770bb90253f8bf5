"""What a model learns from."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import Self

from legal_ner_core.document import UNKNOWN_LABEL, Document
from legal_ner_core.domains import DOMAINS, domain_of
from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats.reading import read_gold, read_partly_labelled, read_texts
from legal_ner_core.text.normalize import normalize
from legal_ner_core.text.sentences import sentences
from legal_ner_core.training.splits import Split


@dataclass(frozen=True)
class Material:
    train: Sequence[Document]
    dev: Sequence[Document]
    corpus: Sequence[Sequence[str]]  # Each unlabelled document's sentences, none held out.
    description: str
    warnings: Sequence[str] = ()
    test: Sequence[Document] = ()  # Known only so that it can be kept out.
    words: Mapping[str, Sequence[str]] = field(default_factory=dict)  # By label, for rewording.

    @property
    def domain(self) -> str:
        return domain_of(_labels(self.train))

    @property
    def labels(self) -> list[str]:
        """Those that training shows, so that the model never claims one it has not seen."""
        used = _labels(self.train)
        return [label for label in DOMAINS.get(self.domain, sorted(used)) if label in used]

    def with_weak(self, files: Sequence[Path]) -> Self:
        """Add weakly labelled texts, except any with a sentence that is held out or labelled."""
        taken = _sentences([*self.train, *self.dev, *self.test])
        offered = [document for file in files for document in read_partly_labelled(file).documents]
        if foreign := _labels(offered) - {*DOMAINS.get(self.domain, self.labels)}:
            raise LegalNerError(
                f"The weak labels {', '.join(sorted(foreign))} are not of the training set's "
                f"domain, {self.domain}. Give weak labels of the same domain."
            )
        weak = [document for document in offered if taken.isdisjoint(_sentences([document]))]
        names = ", ".join(dict.fromkeys(file.name for file in files))
        description = f"{self.description}. Weak labels ({names}) added {len(weak):,} texts"
        return replace(self, train=[*self.train, *weak], description=description)

    def with_words(self, lists: Mapping[str, Sequence[str]]) -> Self:
        words = {
            label: sorted({normalize(word).text for word in listed} - {""})
            for label, listed in lists.items()
        }
        count = sum(map(len, words.values()))
        description = f"{self.description}. Lists of {count:,} words gave it other mentions"
        return replace(self, words=words, description=description)

    def fingerprint(self) -> str:
        labelled = [
            [(d.text, [e.key for e in d.entities]) for d in part] for part in (self.train, self.dev)
        ]
        unlabelled = list(chain(*self.corpus, self.words.items()))
        return hashlib.sha256(repr((labelled, unlabelled)).encode()).hexdigest()


def from_split(split: Split, corpus: Sequence[Path] = ()) -> Material:
    test = [*split.test, *split.fiction]
    unlabelled = _unlabelled(corpus, held_out=split.dev + test)
    return Material(split.train, split.dev, unlabelled, split.credit, test=test)


def from_files(train_file: Path, dev_file: Path, corpus: Sequence[Path] = ()) -> Material:
    train, dev = read_gold(train_file), read_gold(dev_file)
    warnings = []
    for file in (train, dev):
        if not _labels(file.documents):
            raise LegalNerError(f"{file.name} has no entities. Give a labelled file.")
        if file.ill_formed_runs:
            warnings.append(
                f"{file.name}: {file.ill_formed_runs} ill-formed tag runs are left out."
            )
    if unseen := _labels(dev.documents) - _labels(train.documents):
        warnings.append(f"Only {dev.name} has the labels {', '.join(sorted(unseen))}.")
    if shared := {d.text for d in train.documents} & {d.text for d in dev.documents}:
        warnings.append(
            f"{len(shared)} dev texts are also in training, which inflates the dev score."
        )
    unlabelled = _unlabelled(corpus, held_out=dev.documents)
    description = f"The files {train_file.name} and {dev_file.name}"
    return Material(train.documents, dev.documents, unlabelled, description, warnings)


def _labels(documents: Sequence[Document]) -> set[str]:
    return {e.label for document in documents for e in document.entities} - {UNKNOWN_LABEL}


def _sentences(documents: Sequence[Document]) -> set[str]:
    return {sentence.text for document in documents for sentence in sentences(document.text)}


def _unlabelled(corpus: Sequence[Path], held_out: Sequence[Document]) -> list[list[str]]:
    barred = _sentences(held_out)
    documents = (document for path in corpus for document in read_texts(path, split="train"))
    return [[s.text for s in sentences(d.text) if s.text not in barred] for d in documents]
