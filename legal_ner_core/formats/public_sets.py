"""The sets that people labelled and that anyone can fetch: where they come from, and our splits."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import httpx2

from legal_ner_core import paths
from legal_ner_core.document import Document
from legal_ner_core.errors import LegalNerError, UnavailableError
from legal_ner_core.formats.files import write_bytes
from legal_ner_core.formats.reading import read_gold

Splits = dict[str, list[Document]]

_GITHUB = "https://raw.githubusercontent.com"
_LINES_IN_A_BLOCK = 25


@dataclass(eq=False)
class PublicSet:
    name: str
    title: str
    credit: str
    url: str  # Of its one file, or of the folder that holds its several.
    sha256: Mapping[str, str]  # By file name.
    split: Callable[..., Splits]  # Takes each file's documents.

    def fetch(self, mirror: str | None = None) -> Path:
        """Download what is not here yet. Returns the folder of the checked files."""
        url = mirror or self.url
        for file in self.sha256:
            if not (path := self._folder() / file).exists():
                source = f"{url.rstrip('/')}/{file}" if len(self.sha256) > 1 else url
                write_bytes(path, self._download(source, path))
        return self.checked_folder()

    def checked_folder(self) -> Path:
        for file in self.sha256:
            if not (path := self._folder() / file).exists():
                raise UnavailableError.saying("set_absent", **self._about(path))
            if not self._is_right(file, path.read_bytes()):
                raise UnavailableError.saying("set_copy_differs", **self._about(path))
        return self._folder()

    def load(self) -> Splits:
        return {name: list(part) for name, part in _parsed(self, self.checked_folder()).items()}

    def _folder(self) -> Path:
        return paths.data_folder() / self.name

    def _about(self, path: Path) -> dict[str, object]:
        return {"title": self.title, "set": self.name, "path": path}

    def _is_right(self, file: str, content: bytes) -> bool:
        return hashlib.sha256(content).hexdigest() == self.sha256[file]

    def _download(self, url: str, path: Path) -> bytes:
        try:
            content = httpx2.get(url, follow_redirects=True, timeout=30).raise_for_status().content
        except (httpx2.HTTPError, httpx2.InvalidURL) as error:
            about = self._about(path) | {"url": url, "cause": type(error).__name__}
            raise LegalNerError.saying("set_not_downloaded", **about) from error
        if not self._is_right(path.name, content):
            raise UnavailableError.saying("set_download_differs", title=self.title, url=url)
        return content


@lru_cache(maxsize=2)
def _parsed(public: PublicSet, folder: Path) -> Splits:
    return public.split(*(read_gold(folder / file).documents for file in public.sha256))


def _in_blocks(lines: list[Document]) -> Splits:
    """A case runs over consecutive lines, so lines are dealt out in blocks, 8 : 1 : 1."""
    parts: Splits = {"train": [], "dev": [], "test": []}
    for number, document in enumerate(lines):
        block = number // _LINES_IN_A_BLOCK
        part = {8: "dev", 9: "test"}.get(block % 10, "train")
        parts[part].append(replace(document, block=str(block)))
    return parts | {"train": _without(parts["train"], parts["dev"] + parts["test"])}


def _every_eighth(lines: list[Document], test: list[Document]) -> Splits:
    """The organisers gave a test file, so only dev is ours."""
    dev = lines[7::8]
    return {"train": _without(lines, dev + test), "dev": _without(dev, test), "test": test}


def _without(documents: list[Document], held_out: list[Document]) -> list[Document]:
    barred = {document.text for document in held_out}
    return [document for document in documents if document.text not in barred]


CAILIE = PublicSet(
    name="cailie",
    title="CAILIE 1.0",
    credit=(
        "CAILIE 1.0: sentences from theft indictment opinions, labelled by the organisers of the "
        "CAIL 2021 challenge and published for it with no stated licence"
    ),
    url=(
        f"{_GITHUB}/isLouisHsu/CAIL2021-information-extraction/"
        "4b6f08e449d56fba50270cd2b50daea7661eaee3/data/信息抽取_第二阶段/xxcq_mid.json"
    ),
    sha256={"xxcq_mid.json": "f701566d441494dd165c7e9e871bc4db7cb7e1733d2a6575233e613cdcb550e2"},
    split=_in_blocks,
)
DRUGS = PublicSet(
    name="drugs",
    title="CAIL 2022",
    credit=(
        "The CAIL 2022 information-extraction set: passages of drug cases, labelled by the "
        "organisers of that challenge and published for it with no stated licence"
    ),
    url=f"{_GITHUB}/china-ai-law-challenge/CAIL2022/2151a06cac096ce17dd75db11e71228795fc1767/xxcq",
    sha256={
        "train.json": "d28fc347b4e8b3657994d75eae16844c654477a88658a92bd7f1ac22d6ada479",
        "test.json": "c43287be2446c214aafa7542e7095c169f32f30761561d5445bda66d6191bc4e",
    },
    split=_every_eighth,
)
PUBLIC_SETS = {public.name: public for public in (CAILIE, DRUGS)}
