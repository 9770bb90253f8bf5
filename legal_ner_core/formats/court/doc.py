"""The .doc of China Judgements Online, which is HTML inside Word's old container."""

import io

import olefile

from legal_ner_core.errors import LegalNerError
from legal_ner_core.formats.court.html import visible_text
from legal_ner_core.formats.files import decode


def text_of(content: bytes, name: str) -> str:
    if content.startswith(olefile.MAGIC):
        with olefile.OleFileIO(io.BytesIO(content)) as container:
            if container.exists("EncryptedPackage"):
                raise LegalNerError.saying("input_has_password", name=name)
            if container.exists("WordDocument"):
                stream = container.openstream("WordDocument").read()
                if stream.lstrip().startswith(b"<"):
                    return visible_text(decode(stream.rstrip(b"\0"), name))
    raise LegalNerError.saying("input_old_word", name=name)
