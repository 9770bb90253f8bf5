"""Fictional labelled sentences, written as `[text|label]`, and tiny models to fit to them."""

import re

import torch
from transformers import BertConfig, BertModel

from legal_ner_core.document import Document, Entity
from legal_ner_core.formats.exports import span_record, to_jsonl
from legal_ner_core.training.recipe import load_recipe


def labelled(marked, id="1", score=None):
    text, entities = "", []
    for plain, inside, label in re.findall(r"([^\[]+)|\[([^|]+)\|([^\]]+)\]", marked):
        if label:
            entities.append(Entity(len(text), len(text) + len(inside), label, inside, score))
        text += plain or inside
    return Document(id, text, tuple(entities))


DOCUMENTS = [
    labelled(marked, str(number))
    for number, marked in enumerate(
        [
            "被告人[邵青|suspect]窃得[手机一部|stolen_item]。",
            "被害人[贺岚|victim]报案称[手机|stolen_item]被盗。",
            "[温禾|suspect]在[柳桥路|place]窃得[电动车|stolen_item]",
            "被告人[温禾|suspect]又到[望江小区|place]，窃得被害人[欧阳澄|victim]的[手机|stolen_item]。",
            "被告人[邵|suspect]被抓获。",
            "经查属实。",
        ],
        1,
    )
]

THREE_THEFTS = (
    "1.[2018年12月31日23时许|time]，被告人[邵青|suspect]在[临溪县柳桥路|place]窃得"
    "[贺岚的手机一部|stolen_item]（价值[1，850元|item_value]）及[现金300余元|stolen_money]，"
    "后以[600元|proceeds]销赃。"
    "2.[次日凌晨|time]，[邵青|suspect]窃得[温禾的电动车一辆|stolen_item]，价值[1.2万元|item_value]。"
    "3.[同月9日|time]，[邵青|suspect]撬锁欲窃取价值[900元|item_value]的[电瓶|stolen_item]，未得逞。"
    "以上既遂财物共计[14150余元|item_value]。"
)
THREE_THEFTS_TEXT = labelled(THREE_THEFTS).text


def write_documents(path, documents=DOCUMENTS):
    path.write_bytes(to_jsonl(map(span_record, documents)))
    return path


def keys(entities):
    return [entity.key for entity in entities]


def write_tiny_encoder(folder, seed=0):
    characters = sorted({character for document in DOCUMENTS for character in document.text})
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *characters]
    config = BertConfig(
        vocab_size=len(tokens),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=64,
    )
    torch.manual_seed(seed)
    bert = BertModel(config, add_pooling_layer=False)
    for layer in bert.encoder.layer:
        torch.nn.init.normal_(layer.output.dense.bias, std=0.02)
    bert.save_pretrained(folder)
    (folder / "vocab.txt").write_text("\n".join(tokens) + "\n", "utf-8")
    return folder


_TINY = {
    "sbener": ["model.fusion_layer=1", "model.pointer_width=16"],
    "bocner": ["model.levels=4", "model.chunk=4"],
    "bert-bilstm-attention": ["model.lstm_width=16"],
    "casener": [
        "model.lstm_width=8",
        "model.span_width=32",
        "model.longest_entity=8",
        "training.batch_characters=60",
    ],
    "casener-shared": [
        "model.encoder.layers=1",
        "model.width=32",
        "model.span_width=32",
        "model.input_dropout=0.05",
        "training.batch_characters=60",
    ],
    "casener-fast": [
        "model.width=32",
        "model.span_width=32",
        "model.input_dropout=0.05",
        "model.unknown_share=0",
        "training.batch_characters=60",
    ],
    "ddate": ["model.head_width=16", "model.input_dropout=0.05", "model.unknown_share=0"],
}


def tiny_changes(model, encoder):
    """Changes that shrink a bundled recipe until it overfits DOCUMENTS in a second or two."""
    recipe = load_recipe(model)
    changes = [
        *_TINY[recipe.architecture],
        "model.dropout=0.05",
        "training.epochs=50",
        "training.learning_rate=2e-2",
        "training.substitution=0",
    ]
    if recipe.training.rewording:
        changes += ["training.rewording=0", "training.unusual_names=0"]
    if "start_from" in recipe.model.get("tables", {}).get("characters", {}):
        changes.append(f"model.tables.characters.start_from.name={encoder}")
    if "encoder" in recipe.model:
        changes += [f"model.encoder.name={encoder}", "model.encoder.revision=main"]
    return changes


def tiny_recipe(model, encoder, *changes, recipe="cpu"):
    return load_recipe(model, recipe, [*tiny_changes(model, encoder), *changes])
