"""CAILIE 1.0, the CAIL 2021 information-extraction set: where it comes from, and our split."""

import hashlib
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import httpx2

from legal_ner_core import paths
from legal_ner_core.document import Document
from legal_ner_core.errors import LegalNerError, UnavailableError
from legal_ner_core.formats.files import write_bytes
from legal_ner_core.formats.reading import read_gold

URL = (
    "https://raw.githubusercontent.com/isLouisHsu/CAIL2021-information-extraction/"
    "4b6f08e449d56fba50270cd2b50daea7661eaee3/data/信息抽取_第二阶段/xxcq_mid.json"
)
SHA256 = "f701566d441494dd165c7e9e871bc4db7cb7e1733d2a6575233e613cdcb550e2"
BLOCK_LINES = 25
CREDIT = (
    "CAILIE 1.0: sentences from theft indictment opinions, labelled by the organisers of the "
    "CAIL 2021 challenge and published for it with no stated licence"
)


def local_file() -> Path:
    return paths.data_folder() / "cailie" / "xxcq_mid.json"


def fetch(url: str = URL) -> Path:
    """The checked local copy, downloaded first if there is none."""
    path = local_file()
    if path.exists():
        _check(path.read_bytes(), str(path), "cailie_copy_differs")
        return path
    try:
        content = httpx2.get(url, follow_redirects=True, timeout=30).raise_for_status().content
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise LegalNerError.saying(
            "cailie_not_downloaded", url=url, cause=type(error).__name__, path=path
        ) from error
    _check(content, url, "cailie_download_differs")
    write_bytes(path, content)
    return path


def checked_file() -> Path:
    if not (path := local_file()).exists():
        raise UnavailableError.saying("cailie_absent", path=path)
    return fetch()


def load() -> dict[str, list[Document]]:
    return {name: list(part) for name, part in _parsed(checked_file(), SHA256).items()}


@lru_cache(maxsize=1)
def _parsed(file: Path, sha256: str) -> dict[str, list[Document]]:
    """`sha256` only keys the cache."""
    return split(read_gold(file).documents)


def split(lines: list[Document]) -> dict[str, list[Document]]:
    """A case runs over consecutive lines, so lines are dealt out in blocks, 8 : 1 : 1."""
    parts: dict[str, list[Document]] = {"train": [], "dev": [], "test": []}
    for number, document in enumerate(lines):
        block = number // BLOCK_LINES
        part = {8: "dev", 9: "test"}.get(block % 10, "train")
        parts[part].append(replace(document, block=str(block)))
    held_out = {document.text for document in parts["dev"] + parts["test"]}
    parts["train"] = [document for document in parts["train"] if document.text not in held_out]
    return parts


def _check(content: bytes, name: str, fault: str) -> None:
    if hashlib.sha256(content).hexdigest() != SHA256:
        raise UnavailableError.saying(fault, name=name)
