"""Every architecture, under the name that recipes and checkpoints use."""

from legal_ner_core.errors import LegalNerError
from legal_ner_core.models.architectures.bert_bilstm_attention import BertBilstmAttention
from legal_ner_core.models.architectures.bocner import Bocner
from legal_ner_core.models.architectures.casener import Casener
from legal_ner_core.models.architectures.casener_fast import CasenerFast
from legal_ner_core.models.architectures.casener_shared import CasenerShared
from legal_ner_core.models.architectures.ddate import Ddate
from legal_ner_core.models.architectures.sbener import Sbener
from legal_ner_core.models.tagger import Tagger

ARCHITECTURES: dict[str, type[Tagger]] = {
    "sbener": Sbener,
    "bocner": Bocner,
    "ddate": Ddate,
    "bert-bilstm-attention": BertBilstmAttention,
    "casener": Casener,
    "casener-shared": CasenerShared,
    "casener-fast": CasenerFast,
}


def architecture_named(name: str) -> type[Tagger]:
    if name not in ARCHITECTURES:
        raise LegalNerError(
            f"The architecture {name!r} is unknown. Use: {', '.join(ARCHITECTURES)}."
        )
    return ARCHITECTURES[name]


def name_of(tagger: Tagger) -> str:
    return next(
        name for name, architecture in ARCHITECTURES.items() if type(tagger) is architecture
    )
