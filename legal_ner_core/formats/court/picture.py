"""A photograph or a scan. A TIFF may hold many pages."""

import io

from PIL import Image, ImageOps, ImageSequence

from legal_ner_core import limits
from legal_ner_core.formats.court import layout, ocr
from legal_ner_core.formats.filed import Filed


def read(content: bytes, name: str) -> Filed:
    with Image.open(io.BytesIO(content)) as file:
        # A camera's JPEG may hold a preview as a second frame.
        is_book = file.format == "TIFF"
        limits.PAGES.check(getattr(file, "n_frames", 1), name)
        frames = ImageSequence.Iterator(file) if is_book else [file]
        pages = [ocr.page_of(_on_paper(each), name, n) for n, each in enumerate(frames, 1)]
    return layout.document_of(pages, name)


def _on_paper(frame: Image.Image) -> Image.Image:
    picture = ImageOps.exif_transpose(frame).convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
