"""BERT-BiLSTM-Attention-CRF."""

import torch
from pydantic import NonNegativeInt, PositiveInt
from torch import Tensor, nn

from legal_ner_core.layers.attention import self_attend
from legal_ner_core.layers.bidirectional import bilstm
from legal_ner_core.models.crf_tagger import CrfTagger
from legal_ner_core.models.settings import EncoderSettings, ModelSettings
from legal_ner_core.models.tagger import BertTagger, Features, Parts


class BertBilstmAttentionSettings(ModelSettings):
    encoder: EncoderSettings
    lstm_layers: NonNegativeInt
    lstm_width: PositiveInt  # In each direction.
    heads: NonNegativeInt  # 0 leaves the attention out.
    head_width: PositiveInt


class BertBilstmAttention(BertTagger, CrfTagger):
    """The paper's equation 14 pools a sentence to one vector, which cannot feed a CRF.

    Here each character attends to the sentence, and the result is set beside its BiLSTM state.
    """

    settings_class = BertBilstmAttentionSettings
    settings: BertBilstmAttentionSettings

    def __init__(self, settings: BertBilstmAttentionSettings, parts: Parts) -> None:
        super().__init__(settings, parts)
        width = 2 * settings.lstm_width if settings.lstm_layers else self.encoder.width
        attention_width = settings.heads * settings.head_width
        self.lstms = nn.ModuleList(
            bilstm(width if layer else self.encoder.width, settings.lstm_width)
            for layer in range(settings.lstm_layers)
        )
        self.attention = nn.Linear(width, 3 * attention_width) if settings.heads else None
        self.output = nn.Linear(width + attention_width, self.crf.num_tags)

    def forward(self, batch: Features) -> Tensor:
        mask = batch["mask"]
        states = self.encoder(batch["tokens"], mask)
        for lstm in self.lstms:
            states = lstm(self.dropout(states), mask)
        if self.attention:
            attended = self_attend(self.attention(states), self.settings.heads, mask)
            states = torch.cat([states, attended], 2)
        return self.output(self.dropout(states))
