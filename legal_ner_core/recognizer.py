"""Text in, entities out. Importing this module does not import torch; loading a model does."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar

from legal_ner_core.document import Entity
from legal_ner_core.errors import UnavailableError
from legal_ner_core.explanation import Explanation
from legal_ner_core.models.inference import Spans, find_together
from legal_ner_core.models.storage.sources import find_source, folder_of, named_sources
from legal_ner_core.text.checks import check_readable

if TYPE_CHECKING:
    from legal_ner_core.models.tagger import Tagger

Loaded = TypeVar("Loaded")


class Recognizer:
    """A trained model. Get one from `load`; any number of threads may share it."""

    def __init__(self, name: str, folder: Path, tagger: "Tagger", finder: "Tagger") -> None:
        self.name, self.folder = name, folder
        self.labels = tuple(tagger.parts.labels)
        self.settles_roles = tagger.settles_roles and "suspect" in self.labels
        self.needs_encoder = tagger.settings.encoder is not None
        self._tagger, self._finder = tagger, finder

    @classmethod
    def load(
        cls,
        model: str | Path | None = None,
        domain: str = "theft",
        *,
        device: str | None = None,
        exact: bool = False,
    ) -> Self:
        """Load a model by name, from a folder, or from a Hub repository (`owner/name@revision`).

        Without `model`, it is the domain's best that can be had on this computer. `device` is
        "cpu" or "cuda"; without it, CUDA is used when present. Unless `exact`, BERT runs in 8-bit
        integers on a CPU and in half precision on CUDA.
        """
        if model is None:
            load = partial(cls.load, domain=domain, device=device, exact=exact)
            return first_available(list(named_sources(domain)), load)[0]
        folder = folder_of(find_source(model, domain))
        from legal_ner_core.models.devices import choose_device
        from legal_ner_core.models.fast import quickened
        from legal_ner_core.models.storage.checkpoint import load_checkpoint

        tagger = load_checkpoint(folder, choose_device(device))
        return cls(str(model), folder, tagger, tagger if exact else quickened(tagger))

    def extract(self, text: str) -> list[Entity]:
        """The entities in reading order, each with `text[start:end]` and its probability.

        Raises `LegalNerError` if the text is blank, has no Chinese, is not text, or is too long.
        """
        return self.extract_many([text])[0]

    def extract_many(self, texts: Iterable[str], *, context: bool = True) -> list[list[Entity]]:
        """`extract` for each text; faster for short ones, which are batched together.

        Without `context`, CaseNER too gives what it finds in each sentence alone.
        """
        return extract_together([(self, None)], list(texts), context=context)[0]

    def explain(self, sentence: str) -> Explanation:
        """The entities of one sentence, with what the same exact pass computed on the way."""
        from legal_ner_core.models.explaining import explain

        explanation = explain(self._tagger, sentence)
        return replace(explanation, entities=self._settled(sentence, explanation.entities))

    def _settled(self, text: str, entities: list[Entity]) -> list[Entity]:
        if not self.settles_roles:
            return entities
        from legal_ner_core.judgment.roles import set_apart

        # A model trained on a user's own labels may lack one that the rules give.
        return [entity for entity in set_apart(text, entities)[0] if entity.label in self.labels]


def first_available(
    models: Sequence[str], load: Callable[[str], Loaded]
) -> tuple[Loaded, UnavailableError | None]:
    """The first that can be had on this computer, and if that is not the very first, why."""
    lacking = None
    for model in models[:-1]:
        try:
            return load(model), lacking
        except UnavailableError as error:
            lacking = lacking or error
    return load(models[-1]), lacking


def extract_together(
    readers: Sequence[tuple[Recognizer, Sequence[Spans] | None]],
    texts: Sequence[str],
    *,
    context: bool = True,
) -> list[list[list[Entity]]]:
    """`extract_many` for each recognizer, with one pass for all those that share an encoder.

    A recognizer comes with its spans of each text, and reads only the sentences that touch them.
    With `None` it reads everything.
    """
    for text in texts:
        check_readable(text)
    finders = [(recognizer._finder, spans) for recognizer, spans in readers]
    found = find_together(finders, texts, finders[0][0].device.type)
    return [
        list(map(recognizer._settled, texts, entities)) if context else entities
        for (recognizer, _), entities in zip(readers, found, strict=True)
    ]
