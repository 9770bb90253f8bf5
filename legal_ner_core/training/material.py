"""What a model learns from."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import Self

from legal_ner_core.document import UNKNOWN_LABEL, Document
from legal_ner_core.domains import CUSTOM_DOMAIN, DOMAINS, domain_of
from legal_ner_core.errors import Fault, LegalNerError
from legal_ner_core.formats.reading import read_gold, read_partly_labelled, read_texts
from legal_ner_core.text.normalize import normalize
from legal_ner_core.text.sentences import sentences
from legal_ner_core.training.holding_out import held_out
from legal_ner_core.training.splits import Split
from legal_ner_core.training.start import Start


@dataclass(frozen=True)
class Material:
    train: Sequence[Document]
    dev: Sequence[Document]
    corpus: Sequence[Sequence[str]]  # Each unlabelled document's sentences, none held out.
    description: str
    notes: Sequence[Fault] = ()  # For the user, before training starts.
    test: Sequence[Document] = ()  # Known only so that it can be kept out.
    words: Mapping[str, Sequence[str]] = field(default_factory=dict)  # By label, for rewording.
    start: Start | None = None

    @property
    def domain(self) -> str:
        return domain_of(_labels(self.train))

    @property
    def labels(self) -> list[str]:
        """Those that training shows, so that the model never claims one it has not learned."""
        used = _labels(self.train)
        if self.start and self.start.keeps_its_labels(used):
            return self.start.config.labels
        return [label for label in DOMAINS.get(self.domain, sorted(used)) if label in used]

    def with_weak(self, files: Sequence[Path]) -> Self:
        """Add weakly labelled texts, except any with a sentence that is held out or labelled."""
        taken = _sentences([*self.train, *self.dev, *self.test])
        offered = [document for file in files for document in read_partly_labelled(file).documents]
        if foreign := _labels(offered) - {*DOMAINS.get(self.domain, self.labels)}:
            raise LegalNerError.saying(
                "weak_labels_foreign", labels=_listed(foreign), domain=self.domain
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

    def with_start(self, start: Start) -> Self:
        known, given = set(start.config.labels), _labels(self.train)
        lacking = "start_labels_kept" if start.keeps_its_labels(given) else "start_labels_dropped"
        changes = {"start_labels_new": given - known, lacking: known - given}
        notes = [
            Fault.saying("start_named", name=start.name, domain=start.config.domain),
            *(Fault.saying(key, labels=_listed(each)) for key, each in changes.items() if each),
        ]
        return replace(self, start=start, notes=[*self.notes, *notes])

    def fingerprint(self) -> str:
        labelled = [
            [(d.text, [e.key for e in d.entities]) for d in part] for part in (self.train, self.dev)
        ]
        unlabelled = list(
            chain(*self.corpus, self.words.items(), [self.start.checksum] if self.start else [])
        )
        return hashlib.sha256(repr((labelled, unlabelled)).encode()).hexdigest()


def from_split(split: Split, corpus: Sequence[Path] = ()) -> Material:
    test = [*split.test, *split.fiction]
    unlabelled = _unlabelled(corpus, barring=split.dev + test)
    return Material(split.train, split.dev, unlabelled, split.credit, test=test)


def from_files(train_file: Path, dev_file: Path | None, corpus: Sequence[Path] = ()) -> Material:
    """Without `dev_file`, some of the training documents are held out."""
    files = [read_gold(file) for file in (train_file, dev_file) if file]
    notes = [note for file in files for note in file.notes]
    for file in files:
        if not _labels(file.documents):
            raise LegalNerError.saying("corpus_no_entities", name=file.name)
    if dev_file:
        train, dev = (file.documents for file in files)
        description = f"The files {train_file.name} and {dev_file.name}"
    else:
        train, dev = held_out(files[0].documents)
        if not _labels(train):
            raise LegalNerError.saying("train_too_few", name=train_file)
        notes.append(Fault.saying("train_held_out", count=len(dev), of=len(files[0].documents)))
        description = f"The file {train_file.name}"
    notes += _warnings(train, dev)
    return Material(train, dev, _unlabelled(corpus, barring=dev), description, notes)


def _warnings(train: Sequence[Document], dev: Sequence[Document]) -> Iterator[Fault]:
    if unseen := _labels(dev) - _labels(train):
        yield Fault.saying("train_labels_only_in_dev", labels=_listed(unseen))
    if shared := {d.text for d in train} & {d.text for d in dev}:
        yield Fault.saying("train_dev_overlaps", count=len(shared))
    # The workbench exports every open document, each with the labels of its own kind.
    kinds = {domain_of(_labels([document])) for document in train} - {CUSTOM_DOMAIN}
    if len(kinds) > 1 and domain_of(_labels(train)) == CUSTOM_DOMAIN:
        yield Fault.saying("train_domains_mixed", domains=_listed(kinds))


def _listed(names: Iterable[str]) -> str:
    return ", ".join(sorted(names))


def _labels(documents: Sequence[Document]) -> set[str]:
    return {e.label for document in documents for e in document.entities} - {UNKNOWN_LABEL}


def _sentences(documents: Sequence[Document]) -> set[str]:
    return {sentence.text for document in documents for sentence in sentences(document.text)}


def _unlabelled(corpus: Sequence[Path], barring: Sequence[Document]) -> list[list[str]]:
    barred = _sentences(barring)
    documents = (document for path in corpus for document in read_texts(path, split="train"))
    return [[s.text for s in sentences(d.text) if s.text not in barred] for d in documents]
