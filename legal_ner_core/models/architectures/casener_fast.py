"""CaseNER-fast: a small head on DDATE's tables, and so no BERT."""

import torch
from torch import Tensor, nn

from legal_ner_core.models.edge_tagger import EdgeTagger, EdgeTaggerSettings
from legal_ner_core.models.table_tagger import PLACE_WIDTH, PLACES, TableTagger, TableTaggerSettings
from legal_ner_core.models.tagger import Features, Parts


class CasenerFastSettings(TableTaggerSettings, EdgeTaggerSettings):
    pass


class CasenerFast(TableTagger, EdgeTagger):
    settings_class = CasenerFastSettings
    settings: CasenerFastSettings

    def __init__(self, settings: CasenerFastSettings, parts: Parts) -> None:
        super().__init__(settings, parts)
        self.places = nn.Embedding(PLACES, PLACE_WIDTH)
        self.add_head(settings, sum(t.width for t in settings.tables.values()) + PLACE_WIDTH)

    def inputs(self, batch: Features) -> Tensor:
        return torch.cat([*self.look_up(batch).values(), self.places(batch["place"])], 2)
