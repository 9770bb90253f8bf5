"""Have one model label text, for another to learn from."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from tqdm import tqdm

from legal_ner_core.document import Document
from legal_ner_core.recognizer import Recognizer
from legal_ner_core.text.checks import has_chinese
from legal_ner_core.text.sentences import sentences

_SENTENCES_AT_ONCE = 200


def distinct_sentences(documents: Iterable[Document]) -> list[Document]:
    distinct: dict[str, Document] = {}
    for document in documents:
        for sentence in sentences(document.text):
            start, end = sentence.source_span(0, len(sentence.text))
            if has_chinese(text := document.text[start:end]):
                alone = Document(f"{document.id}:{start}", text, block=document.id)
                distinct.setdefault(sentence.text, alone)
    return list(distinct.values())


def taught(texts: Sequence[Document], teacher: Recognizer) -> Iterator[Document]:
    """A sentence with no entity is kept: unlike a rule, a model that finds nothing says so."""
    for start in tqdm(range(0, len(texts), _SENTENCES_AT_ONCE), desc="Labelling", disable=None):
        batch = texts[start : start + _SENTENCES_AT_ONCE]
        for document, found in zip(batch, teacher.extract_many(d.text for d in batch), strict=True):
            yield replace(document, entities=tuple(found))
