import json
import re
from random import Random

import pytest

from legal_ner_core import Entity, Recognizer
from legal_ner_core.document import Document
from legal_ner_core.formats.reading import read_partly_labelled
from legal_ner_core.models.inference import find_entities
from legal_ner_core.training.examples import Example, examples
from legal_ner_core.training.material import Material
from legal_ner_core.training.swaps import Swaps
from legal_ner_core.training.unusual_names import with_unusual_names
from legal_ner_core.training.weak.labelling import weak_labels
from legal_ner_core.training.weak.rules import Rules
from tests.fiction import DOCUMENTS, keys, labelled, tiny_changes, write_documents

RULING, FOOD = Rules("ruling", {}), Rules("food", {"food": ["茶叶", "芝麻", "大米"]})


def mentions(documents, label):
    return [d.text[e.start : e.end] for d in documents for e in d.entities if e.label == label]


@pytest.mark.parametrize(
    ("rules", "marked"),
    [
        (RULING, "[（2021）内0199刑初7号|case_number]、[(2020)川99刑更15号|case_number]"),
        (RULING, "作出[（2014）临溪刑初字第9号|case_number]判决"),
        (RULING, "临检刑诉〔2019〕12号、法释〔2013〕8号"),
        (RULING, "审 判 员\u3000[温\u3000禾|person]"),
        (RULING, "被告人[邵青|person]犯[走私、贩卖毒品罪|charge]，一人犯数罪"),
        (RULING, "现羁押于[临溪县看守所|judicial_body]"),
        (RULING, "经[青川省临溪县人民法院|judicial_body]审理"),
        (RULING, "依照《最高人民法院关于减刑的规定》"),
        (RULING, "[賀某|person]住[临溪县柳桥路8号|place]"),
        (RULING, "被害人陈述、证人证言"),
        (FOOD, "依照[《食品安全法》第二条、第六十七条第一款|statute]之规定"),
        (FOOD, "[二○一八年三月五日|date]，[原告|role]付款，购得[茶叶|food]"),
        (FOOD, "配料有[芝麻|ingredient]"),
        (FOOD, "加大米粒"),
    ],
)
def test_the_rules_follow_the_labelling_guide(rules, marked):
    document = labelled(marked)
    assert keys(find_entities(rules, [document.text])[0]) == keys(document.entities)


def test_a_name_spreads_through_its_own_document_only():
    first = (
        "被告：临溪顺发商贸有限公司（以下简称“顺发公司”）。顺发公司向温禾退款。\n原告：温禾，女。"
    )
    found = weak_labels([Document("1", first), Document("2", "原告未见到温禾。")], FOOD)
    assert mentions(found, "person") == ["温禾", "温禾"]
    assert mentions(found, "organization") == ["临溪顺发商贸有限公司", "顺发公司", "顺发公司"]


def test_rare_text_is_unknown_and_common_text_is_outside():
    goods = ["云岫茶叶", "阿胶糕", "茶叶", "蜂蜜", "米酒", "藕粉"]
    documents = [Document(name, f"本院查明，原告购买了{name}。") for name in goods]
    found = weak_labels(documents, FOOD)
    assert mentions(found, "?") == ["云岫茶叶", "阿胶糕", "蜂蜜", "米酒", "藕粉"]
    assert mentions(found, "food") == ["茶叶"]


def test_the_command_reads_records_and_lists_and_skips_held_out_documents(command, tmp_path):
    records = [
        {
            "id": "a",
            "text": "其后，邵　青与欧阳澄溪购得藕粉。",
            "meta": {"plaintiffs": ["邵青", "欧阳澄溪"], "court": None},
        },
        {"id": "b", "text": "原告：温禾，女。", "split": "test"},
        {"id": "c", "text": "原告：贺岚，女。", "meta": "another publisher's"},
    ]
    source, words, output = (tmp_path / name for name in ("a.jsonl", "words.txt", "weak.jsonl"))
    source.write_text("\n".join(map(json.dumps, records)))
    words.write_bytes("\r\n 藕粉\r\n女\r\n".encode("gbk"))
    arguments = ["label", source, "--domain", "food", "--words", "成分", words, "--output", output]
    assert command(*arguments)[0] == 0
    people = mentions(read_partly_labelled(output).documents, "person")
    assert people == ["邵　青", "欧阳澄溪", "贺岚"]

    for refused, cause in [
        (arguments, "exists"),
        ([*arguments[:-1], tmp_path / "new", "--words", "drink", words], "'drink' is unknown"),
        (["label", words, "--domain", "ruling", "--output", tmp_path / "new"], "find nothing"),
        (["evaluate", output, output], "is no gold"),
    ]:
        status, _, message = command(*refused)
        assert (status, cause in message) == (1, True)


def test_weak_sentences_that_are_held_out_or_labelled_are_left_out(tmp_path):
    marked = [
        "被告人[邵 青|?]窃得手机一部。",
        "被害人賀嵐报案称[手机|?]被盗。",
        "[邵青|suspect][逃走|?]。",
    ]
    weak = write_documents(tmp_path / "weak.jsonl", list(map(labelled, marked, "abc")))
    material = Material(DOCUMENTS[:1], DOCUMENTS[1:], [], "Fiction").with_weak([weak])
    assert [document.id for document in material.train] == ["1", "c"]
    assert material.labels == ["suspect", "stolen_item"]


@pytest.mark.parametrize("model", ["ddate", "sbener", "casener-fast"])
def test_unknown_text_is_not_learned_as_outside(model, command, tiny_encoder, tmp_path):
    gold = write_documents(tmp_path / "gold.jsonl")
    endings = ["", "，经查", "，属实", "，被抓获", "，报案", "，被盗"]
    unknown = [labelled(f"被告人[邵青|?]窃得[手机一部|?]{end}", f"w{end}") for end in endings]
    weak = write_documents(tmp_path / "weak.jsonl", unknown)
    settings = [f"--set={change}" for change in tiny_changes(model, tiny_encoder)]
    files = ["--train", gold, "--dev", gold, "--weak", weak, "--output", tmp_path / model]
    assert command("train", "--model", model, *files, *settings)[0] == 0
    found = Recognizer.load(tmp_path / model).extract(unknown[3].text)
    assert [entity.text for entity in found][:2] == ["邵青", "手机一部"]


def test_a_teacher_labels_each_train_sentence_once(command, tiny_checkpoint, tmp_path):
    first, held_out = DOCUMENTS[:2]
    records = [
        {"id": "a", "text": f"{first.text}\n12\n\u3000{first.text}", "split": "train"},
        {"id": "b", "text": held_out.text, "split": "test"},
    ]
    texts, output = tmp_path / "texts.jsonl", tmp_path / "taught.jsonl"
    texts.write_text("\n".join(map(json.dumps, records)))
    options = ["--domain", "theft", "--output", output]
    assert "--teacher casener" in command("label", texts, *options)[2]
    options += ["--teacher", tiny_checkpoint("casener")]
    assert "not both" in command("label", texts, *options, "--words", "tool", texts)[2]
    assert command("label", texts, *options)[0] == 0
    (taught,) = read_partly_labelled(output).documents
    assert (taught.text, keys(taught.entities)) == (first.text, keys(first.entities))


def test_unusual_names_are_labelled_without_their_quotes_and_move_the_rest():
    (example,) = examples([labelled("[邵青|person]在[临溪县|place]等[邵青|person]。")])
    changed = [with_unusual_names(example, 1, Random(seed)) for seed in range(300)]
    for each in changed:
        rest = each.text
        for entity in reversed(each.entities):
            rest = rest[: entity.start] + entity.label + rest[entity.end :]
        person = '(person|"person"|person[（，]..(person|"person")[），])'
        assert re.fullmatch(f"{person}在place等{person}。", rest)
    names = set(mentions(changed, "person"))
    assert set(mentions(changed, "place")) == {"临溪县"}
    assert len(names) > 250
    assert {"阿", "老"} <= {name[0] for name in names}
    assert any("·" in name for name in names)


def test_a_person_within_another_entity_keeps_the_name():
    example = Example("温禾家中", (Entity(0, 4, "place"), Entity(0, 2, "person")))
    assert with_unusual_names(example, 1, Random(0)) == example


def test_swaps_keep_labels_context_and_equal_mentions():
    marked = "[邵青|person]向[临溪县人民法院|judicial_body]起诉，"
    marked += "[邵青|person]买[茶叶|food]给[贺某|person]"
    train = list(examples([labelled(marked), labelled("[藕粉|food]")]))
    swapped = [Swaps(train).apply(train[0], Random(seed)) for seed in range(30)]
    for example in swapped:
        name, court, _, food, _ = (example.text[e.start : e.end] for e in example.entities)
        assert example.text == f"{name}向{court[:-5]}县人民法院起诉，{name}买{food}给贺某"
    assert set(mentions(swapped, "food")) == {"茶叶", "藕粉"}
    assert len(set(mentions(swapped, "judicial_body"))) > 25
    assert len(set(mentions(swapped, "person"))) > 25
