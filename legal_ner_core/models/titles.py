"""How the built-in systems are called in print."""

MODEL_TITLES = {
    "sbener": "SBENER",
    "bocner": "BOCNER",
    "ddate": "DDATE",
    "bert-bilstm-attention": "BERT-BiLSTM-Attention-CRF",
    "casener": "CaseNER",
    "casener-shared": "CaseNER-shared",
    "casener-fast": "CaseNER-fast",
}
BASELINE_TITLES = {
    "bert-crf": "BERT-CRF",
    "bert-bilstm-crf": "BERT-BiLSTM-CRF",
    "lebert": "LEBERT",
    "sbener-no-gate": "SBENER without gate",
    "sbener-no-pointer": "SBENER without pointer",
    "bilstm-crf": "BiLSTM-CRF",
    "bilstm-attention-crf": "BiLSTM-Attention-CRF",
    "gru-crf": "GRU-CRF",
    "transformer-crf": "Transformer-CRF",
    "feature-crf": "Feature CRF",
    "spacy": "spaCy",
    "rules": "Rules",
}
TITLES = MODEL_TITLES | BASELINE_TITLES


def model_title(model: str) -> str:
    return TITLES.get(model, model)
