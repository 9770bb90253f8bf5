"""Refuse text in which "no entities" would be a misleading answer."""

import re

from legal_ner_core import limits
from legal_ner_core.errors import LegalNerError
from legal_ner_core.text.normalize import fold

_CHINESE = re.compile("[\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af]")
# Word leaves a few control characters in real text, so only many of them mean binary data.
_UNPRINTABLE = re.compile("[\x00-\x06\x0e-\x1b\ufffd]")
_MOST_UNPRINTABLE = 0.1
_ARMOURED = re.compile(r"\s*(-----BEGIN (PGP MESSAGE|AGE ENCRYPTED FILE)|U2FsdGVkX1)")


def has_chinese(text: str) -> bool:
    return bool(_CHINESE.search(text))


def check_readable(text: str) -> None:
    limits.DOCUMENT.check(text)
    if len(_UNPRINTABLE.findall(text)) > _MOST_UNPRINTABLE * len(text):
        raise LegalNerError.saying("text_binary")
    if not any(map(fold, text)):
        raise LegalNerError.saying("text_blank")
    if _ARMOURED.match(text):
        raise LegalNerError.saying("text_encrypted")
    if not has_chinese(text):
        raise LegalNerError.saying("text_not_chinese")
