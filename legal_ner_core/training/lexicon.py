"""Skip-gram vectors for characters, bigrams and words, learned from training text."""

import re
import zlib
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain

import rjieba
import torch
from torch import Tensor
from tqdm.contrib.concurrent import thread_map

from legal_ner_core.domains import kind_of
from legal_ner_core.errors import LegalNerError
from legal_ner_core.models.settings import TableSettings, Unit
from legal_ner_core.text.names import COMMON_SURNAMES
from legal_ner_core.text.words import bigrams, segment
from legal_ner_core.training.character_table import characters_of_encoder
from legal_ner_core.training.examples import Example
from legal_ner_core.training.progress import said

# A word or bigram seen in fewer sentences has no reliable vector, and may identify one case.
FEWEST_SENTENCES: dict[Unit, int] = {"characters": 1, "bigrams": 3, "words": 3}

_WORD = re.compile("[\u4e00-\u9fffa-z]{2,}")
_STOP_WORD = re.compile(
    "以及|或者|并且|而且|但是|因为|所以|因此|由于|对于|关于|其中|这个|那个|这些|那些|我们|他们|"
    "已经|可以|就是|还是|没有|什么"
)
_AFTER_TITLE = re.compile(
    f"(?:被告人?|被害人|嫌疑人|证人|失主|原告|同案犯)([{COMMON_SURNAMES}]..?)"
)


def learn_tables(
    tables: Mapping[Unit, TableSettings],
    labelled: Sequence[Example],
    corpus: Sequence[Sequence[str]],
    seed: int,
) -> dict[Unit, tuple[list[str], Tensor]]:
    """`corpus` holds unlabelled documents, each as its sentences."""
    if not tables:
        return {}
    sentences = list(dict.fromkeys(chain((example.text for example in labelled), *corpus)))
    names = party_names(sentences, labelled)

    def learn(unit: Unit) -> tuple[list[str], Tensor]:
        if source := tables[unit].start_from:
            return characters_of_encoder(source, tables[unit], sentences)
        barred = names | _local(unit, tables[unit], corpus) | _pieces_of_names(unit, labelled)
        return learn_table(unit, tables[unit], sentences, barred, seed)

    # Each table has one worker, so the tables are learned side by side.
    learned = thread_map(learn, tables, desc=said("train_skip_grams"))
    return dict(zip(tables, learned, strict=True))


def extended(
    vocabulary: Mapping[Unit, Sequence[str]], labelled: Sequence[Example]
) -> dict[Unit, list[str]]:
    """Each table's entries, and after them those that only this text would have given it."""
    sentences = list(dict.fromkeys(example.text for example in labelled))
    names = party_names(sentences, labelled)

    def new(unit: Unit) -> list[str]:
        barred = {*vocabulary[unit], *names, *_pieces_of_names(unit, labelled)}
        return _frequent(unit, [_entries(unit, sentence) for sentence in sentences], barred)

    return {unit: [*entries, *new(unit)] for unit, entries in vocabulary.items()}


def party_names(sentences: Sequence[str], labelled: Sequence[Example]) -> set[str]:
    """Whatever may be a person's name: labelled as one, after a title, or a dictionary name."""
    names = {
        name[:length] for s in sentences for name in _AFTER_TITLE.findall(s) for length in (2, 3)
    }
    words = {word for sentence in sentences for word in segment(sentence)}
    # The dictionary also takes 华为 and 黄金 for people, which the labelled goods put right.
    goods = {word for text in _texts_of("goods", labelled) for word in segment(text)}
    names |= {w for w in words - goods if rjieba.tag(w, hmm=False)[0][1].startswith("nr")}
    names |= set(_texts_of("person", labelled))
    return {name for name in names if len(name) > 1 and "某" not in name}


def _pieces_of_names(unit: Unit, labelled: Sequence[Example]) -> set[str]:
    """Two bigrams side by side in a table would spell a name of three characters."""
    names = (name for name in _texts_of("person", labelled) if "某" not in name)
    return {pair for name in names for pair in bigrams(name)[:-1] if unit == "bigrams"}


def learn_table(
    unit: Unit, table: TableSettings, sentences: Sequence[str], barred: set[str], seed: int
) -> tuple[list[str], Tensor]:
    """The entries, most frequent first, and their vectors, scaled to unit variance."""
    split = [_entries(unit, sentence) for sentence in sentences]
    entries = _frequent(unit, split, barred)[: table.entries]
    if not entries:
        return [], torch.zeros(0, table.width)
    try:
        from gensim.models import Word2Vec
    except ImportError as error:
        raise LegalNerError.saying("train_needs_gensim") from error
    kept = set(entries)
    model = Word2Vec(
        [[entry for entry in sentence if entry in kept] for sentence in split],
        vector_size=table.width,
        sg=1,
        min_count=1,
        epochs=10,
        # Word2Vec repeats only with one worker and a hash that is the same in every process.
        seed=seed,
        workers=1,
        hashfxn=lambda entry: zlib.crc32(entry.encode()),
    )
    vectors = torch.tensor(model.wv[entries])
    return entries, vectors / vectors.square().mean(1, keepdim=True).sqrt()


def _frequent(unit: Unit, split: Sequence[Sequence[str]], barred: set[str]) -> list[str]:
    spread = Counter(entry for sentence in split for entry in dict.fromkeys(sentence))
    frequent = (entry for entry, count in spread.most_common() if count >= FEWEST_SENTENCES[unit])
    return [entry for entry in frequent if entry not in barred]


def _local(unit: Unit, table: TableSettings, corpus: Sequence[Sequence[str]]) -> set[str]:
    """Entries of too few documents. A name fills many sentences, but all of one case."""
    users = Counter(
        entry for document in corpus for entry in {e for s in document for e in _entries(unit, s)}
    )
    return {entry for entry, count in users.items() if count < table.fewest_documents}


def _entries(unit: Unit, sentence: str) -> list[str]:
    if unit == "characters":
        return list(sentence)
    if unit == "bigrams":
        return bigrams(sentence)
    return [w for w in segment(sentence) if _WORD.fullmatch(w) and not _STOP_WORD.fullmatch(w)]


def _texts_of(kind: str, labelled: Sequence[Example]) -> list[str]:
    return [
        x.text[e.start : e.end] for x in labelled for e in x.entities if kind_of(e.label) == kind
    ]
