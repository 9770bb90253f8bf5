"""BERT-BiLSTM-Attention-CRF."""

import torch
from pydantic import PositiveInt
from torch import Tensor, nn

from legal_ner_core.layers.attention import attention_weights
from legal_ner_core.layers.bidirectional import bilstm
from legal_ner_core.models.settings import EncoderSettings, ModelSettings
from legal_ner_core.models.tagger import BertTagger, Features, Parts


class BertBilstmAttentionSettings(ModelSettings):
    encoder: EncoderSettings
    lstm_layers: PositiveInt
    lstm_width: PositiveInt  # In each direction.
    heads: PositiveInt
    head_width: PositiveInt


class BertBilstmAttention(BertTagger):
    """The paper's equation 14 pools a sentence to one vector, which cannot feed a CRF.

    Here each character attends to the sentence, and the result is set beside its BiLSTM state.
    """

    settings_class = BertBilstmAttentionSettings
    settings: BertBilstmAttentionSettings

    def __init__(self, settings: BertBilstmAttentionSettings, parts: Parts) -> None:
        super().__init__(settings, parts)
        width, attention_width = 2 * settings.lstm_width, settings.heads * settings.head_width
        self.lstms = nn.ModuleList(
            bilstm(width if layer else self.encoder.width, settings.lstm_width)
            for layer in range(settings.lstm_layers)
        )
        self.attention = nn.Linear(width, 3 * attention_width)
        self.output = nn.Linear(width + attention_width, self.crf.num_tags)

    def forward(self, batch: Features) -> Tensor:
        mask = batch["mask"]
        states = self.encoder(batch["tokens"], mask)
        for lstm in self.lstms:
            states = lstm(self.dropout(states), mask)
        projected = self.attention(states).view(*mask.shape, 3, self.settings.heads, -1)
        query, key, value = projected.permute(2, 0, 3, 1, 4)
        attended = attention_weights(query, key, mask) @ value
        joined = torch.cat([states, attended.transpose(1, 2).flatten(2)], 2)
        return self.output(self.dropout(joined))
