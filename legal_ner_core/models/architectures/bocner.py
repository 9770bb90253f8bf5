"""BOCNER: BERT, a bidirectional ON-LSTM and a CRF."""

from pydantic import PositiveInt
from torch import Tensor, nn

from legal_ner_core.layers.bidirectional import Bidirectional
from legal_ner_core.layers.on_lstm import OnLSTM
from legal_ner_core.models.crf_tagger import CrfTagger
from legal_ner_core.models.settings import EncoderSettings, ModelSettings
from legal_ner_core.models.tagger import BertTagger, Features, Parts


class BocnerSettings(ModelSettings):
    encoder: EncoderSettings
    levels: PositiveInt
    chunk: PositiveInt  # Units per level.


class Bocner(BertTagger, CrfTagger):
    settings_class = BocnerSettings

    def __init__(self, settings: BocnerSettings, parts: Parts) -> None:
        super().__init__(settings, parts)
        width = settings.levels * settings.chunk
        self.on_lstm = Bidirectional(lambda: OnLSTM(self.encoder.width, width, settings.chunk))
        self.output = nn.Linear(2 * width, self.crf.num_tags)

    def forward(self, batch: Features) -> Tensor:
        states = self.dropout(self.encoder(batch["tokens"], batch["mask"]))
        return self.output(self.dropout(self.on_lstm(states, batch["mask"])))
