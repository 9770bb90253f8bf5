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
                raise LegalNerError(
                    f"{name} is encrypted. Open it with its password and save it without one.",
                    f"{name} 已加密。请用密码打开，另存为不带密码的文件。",
                )
            if container.exists("WordDocument"):
                stream = container.openstream("WordDocument").read()
                if stream.lstrip().startswith(b"<"):
                    return visible_text(decode(stream.rstrip(b"\0"), name))
    raise LegalNerError(
        f"{name} is in an old Word or WPS format. Open it and save it as docx.",
        f"{name} 是旧版 Word 或 WPS 格式。请打开后另存为 docx。",
    )
