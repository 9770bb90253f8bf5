"""The model as training starts: pretrained where it can be, and seeded elsewhere."""

from collections.abc import Sequence

import torch

from legal_ner_core.errors import Fault, LegalNerError, UnavailableError
from legal_ner_core.models.encoder import Pretrained
from legal_ner_core.models.registry import architecture_named
from legal_ner_core.models.settings import ModelSettings, TableSettings
from legal_ner_core.models.storage import pretrained
from legal_ner_core.models.storage.checkpoint import load_checkpoint
from legal_ner_core.models.table_tagger import TableTagger
from legal_ner_core.models.tagger import Parts, Tagger
from legal_ner_core.training.examples import Example
from legal_ner_core.training.lexicon import extended, learn_tables
from legal_ner_core.training.material import Material
from legal_ner_core.training.progress import report
from legal_ner_core.training.recipe import Recipe
from legal_ner_core.training.transfer import transfer


def build_tagger(
    recipe: Recipe,
    material: Material,
    labelled: Sequence[Example],
    device: torch.device,
    precision: torch.dtype,
) -> Tagger:
    architecture = architecture_named(recipe.architecture)
    settings = architecture.settings_class.parse(recipe.model, Fault.saying("the_recipes_model"))
    seed = recipe.training.seed
    if material.start:
        trained = load_checkpoint(material.start.folder, device)
        parts = _parts_after(trained, settings, material.labels, labelled, precision)
        torch.manual_seed(seed)
        tagger = architecture(settings, parts).to(device)
        transfer(trained, tagger)
        return tagger
    settings, base = _with_base(settings, device, precision)
    startable = {unit: _startable(table) for unit, table in settings.tables.items()}
    settings = settings.model_copy(update={"tables": startable})
    tables = learn_tables(settings.tables, labelled, material.corpus, seed)
    torch.manual_seed(seed)
    vocabulary = {unit: entries for unit, (entries, _) in tables.items()}
    tagger = architecture(settings, Parts(material.labels, vocabulary, base))
    for unit, (_, vectors) in tables.items():
        tagger.tables[unit].load_state_dict(
            {"weight": torch.nn.functional.pad(vectors, (0, 0, 1, 0))}
        )
    return tagger.to(device)


def _startable(table: TableSettings) -> TableSettings:
    """A model that needs no download must also train without one."""
    try:
        if table.start_from:
            pretrained.locate(table.start_from)
    except UnavailableError:
        report("train_without_embeddings")
        return table.model_copy(update={"start_from": None})
    return table


def _parts_after(
    trained: Tagger,
    settings: ModelSettings,
    labels: Sequence[str],
    labelled: Sequence[Example],
    precision: torch.dtype,
) -> Parts:
    vocabulary, base = trained.parts.vocabulary, trained.parts.pretrained
    if isinstance(trained, TableTagger):  # SBENER's words are frozen, so a new one learns nothing.
        vocabulary = extended(vocabulary, labelled)
    if base and (own := trained.settings.encoder) and (wanted := settings.encoder):
        if (own.name, own.revision, own.rank) != (wanted.name, wanted.revision, wanted.rank):
            raise LegalNerError.saying("start_other_shape", part="encoder")
        if not own.is_tuned_whole:
            _, base = _with_base(settings, trained.device, precision)
    return Parts(labels, vocabulary, base)


def _with_base(
    settings: ModelSettings, device: torch.device, precision: torch.dtype
) -> tuple[ModelSettings, Pretrained | None]:
    """The encoder that the settings name, and settings that pin it."""
    if not settings.encoder:
        return settings, None
    folder, pinned = pretrained.locate(settings.encoder)
    # A frozen encoder is cast once here instead of at every step.
    cast_once = not pinned.is_tuned_whole and precision == torch.bfloat16
    base = pretrained.load(folder, device, precision if cast_once else torch.float32)
    return settings.model_copy(update={"encoder": pinned}), base
