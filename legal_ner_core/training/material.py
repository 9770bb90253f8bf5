"""What a model learns from."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from legal_ner_core.document import Document
from legal_ner_core.domains import DOMAINS, domain_of
from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats.reading import read_gold, read_texts
from legal_ner_core.text.sentences import sentences
from legal_ner_core.training.splits import Split


@dataclass(frozen=True)
class Material:
    train: Sequence[Document]
    dev: Sequence[Document]
    unlabelled: Sequence[str]  # Normalised sentences for the skip-gram vectors, none held out.
    description: str
    warnings: Sequence[str] = ()

    @property
    def domain(self) -> str:
        return domain_of(_labels(self.train))

    @property
    def labels(self) -> list[str]:
        """Those that training shows, so that the model never claims one it has not seen."""
        used = _labels(self.train)
        return [label for label in DOMAINS.get(self.domain, sorted(used)) if label in used]

    def fingerprint(self) -> str:
        labelled = [
            [(d.text, [e.key for e in d.entities]) for d in part] for part in (self.train, self.dev)
        ]
        return hashlib.sha256(repr((labelled, list(self.unlabelled))).encode()).hexdigest()


def from_split(split: Split, corpus: Sequence[Path] = ()) -> Material:
    unlabelled = _unlabelled(corpus, held_out=split.dev + split.test)
    return Material(split.train, split.dev, unlabelled, split.credit)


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
    return {entity.label for document in documents for entity in document.entities}


def _unlabelled(corpus: Sequence[Path], held_out: Sequence[Document]) -> list[str]:
    barred = {sentence.text for document in held_out for sentence in sentences(document.text)}
    documents = (document for path in corpus for document in read_texts(path, split="train"))
    return [
        s.text for document in documents for s in sentences(document.text) if s.text not in barred
    ]
