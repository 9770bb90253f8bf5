"""Files as annotation tools and other corpora write them."""

import json

import pytest

from legal_ner_core import LegalNerError
from legal_ner_core.document import Document, Entity
from legal_ner_core.formats import exports
from legal_ner_core.formats.reading import read_gold, read_predictions, read_texts
from tests.fiction import DOCUMENTS, keys

TEXT = "𠮷某在青石镇\n南街窃得手机"
WANTED = [(0, 2, "suspect"), (3, 9, "place")]
IN_UTF16 = [[0, 3, "suspect"], [4, 10, "place"]]


def regions(spans):
    quoted = {"suspect": "𠮷某", "place": "青石镇\\n南街"}
    return [{"start": s, "end": e, "text": quoted[k], "labels": [k]} for s, e, k in spans]


def annotation(spans, **more):
    result = [{"type": "labels", "to_name": "text", "value": each} for each in regions(spans)]
    others = [{"type": "relation", "from_id": "a", "labels": []}, {"value": {"choices": ["x"]}}]
    return {"result": result + others, "was_cancelled": False, "ground_truth": False, **more}


def task(*annotations, number=7, key="text", text=TEXT, predictions=()):
    data = {key: text, "source": "a"}
    return {"id": number, "data": data, "annotations": annotations, "predictions": predictions}


def least(spans, number=7, **more):
    given = {"ner": regions(spans)} if spans else {}
    return {"text": TEXT, "id": number, **given, "annotator": 1, "annotation_id": 3, **more}


@pytest.fixture
def saved(tmp_path):
    def save(*records, name="export.json"):
        (tmp_path / name).write_text(json.dumps(records, indent=1))
        return tmp_path / name

    return save


FORMS = {
    "Label Studio": task(annotation(WANTED), predictions=[4]),
    "in UTF-16": task(annotation(IN_UTF16)),
    "another key": task(annotation(WANTED), key="content"),
    "cancelled": task(annotation(WANTED), annotation([], was_cancelled=True)),
    "ground truth": task(annotation(WANTED, ground_truth=True), annotation([])),
    "JSON-MIN": least(WANTED),
    "doccano": {"id": 7, "text": TEXT, "label": IN_UTF16, "Comments": []},
    "early doccano": {"id": 7, "data": TEXT, "label": IN_UTF16},
    "for doccano": {"name": "7", "text": TEXT, "label": WANTED},
    "with relations": {
        "id": 7,
        "text": TEXT,
        "entities": [
            {"id": 1, "label": k, "start_offset": s, "end_offset": e} for s, e, k in IN_UTF16
        ],
        "relations": [],
    },
    "CLUENER": {
        "text": TEXT,
        "label": {"suspect": {"𠮷某": [[0, 1]]}, "place": {TEXT[3:9]: [[3, 8]]}},
    },
    "CAIL 2022": {
        "articleId": 2,
        "sentId": 20,
        "sentText": TEXT,
        "entityMentions": [
            {"start": s, "end": e, "text": TEXT[s:e], "label": k} for s, e, k in WANTED
        ],
    },
}


@pytest.mark.parametrize("form", FORMS)
def test_every_tool_gives_the_same_document(form, saved):
    (document,) = read_gold(saved(FORMS[form])).documents
    assert (document.text, keys(document.entities)) == (TEXT, WANTED)
    assert document.id == {"CLUENER": "1", "CAIL 2022": "2-20"}.get(form, "7")


@pytest.mark.parametrize("write", [exports.label_studio_task, exports.doccano_record])
def test_our_own_exports_come_back_whole(write, saved):
    rare = Document("rare", TEXT, tuple(Entity(*each) for each in WANTED))
    documents = [*DOCUMENTS, rare, Document("empty", "本院认为")]
    corpus = read_gold(saved(*map(write, documents)))
    assert [(d.id, d.text, keys(d.entities)) for d in corpus.documents] == [
        (d.id, d.text, keys(d.entities)) for d in documents
    ]
    assert not corpus.notes


NEW, OLD = {"updated_at": "2025-03-02T08:00:00Z"}, {"updated_at": "2025-03-01T08:00:00Z"}


@pytest.mark.parametrize(
    "records",
    [
        [
            task(annotation(WANTED, **NEW), annotation(WANTED[:1], **OLD)),
            task(annotation([]), number=8),
            task(annotation([], was_cancelled=True), number=9),
        ],
        [
            least(WANTED, **NEW),
            least(WANTED[:1], **OLD),
            least([], 8),
            least([], 9, annotation_id=None),
        ],
    ],
    ids=["JSON", "JSON-MIN"],
)
def test_the_latest_annotation_is_read_and_a_skipped_task_is_not(records, saved):
    corpus = read_gold(saved(*records))
    assert [(d.id, keys(d.entities)) for d in corpus.documents] == [("7", WANTED), ("8", [])]
    assert corpus.noted == {"corpus_tasks_unlabelled": 1, "corpus_tasks_disputed": 1}


def test_a_models_suggestions_are_predictions_and_never_gold(saved):
    file = saved(task(predictions=[annotation(WANTED)]))
    assert keys(read_predictions(file).documents[0].entities) == WANTED
    with pytest.raises(LegalNerError, match="no task with a submitted annotation"):
        read_gold(file)


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (task(annotation([(1, 3, "suspect")])), "does not hold the entity's text"),
        ({"text": TEXT, "label": {"place": {"青石镇": [[3, 6]]}}}, "does not hold"),
        ({"text": TEXT, "label": {"place": 3}}, "is missing|cannot be read"),
        ({"id": 1, "text": TEXT, "label": ["theft"]}, "cannot be read"),
        ({"id": 1, "text": TEXT, "label": [[3, 40, "place"]]}, "runs past"),
    ],
)
def test_a_fault_in_a_tools_file_is_named(record, cause, saved):
    with pytest.raises(LegalNerError, match=f"line 2: .*({cause})"):
        read_gold(saved(record))


@pytest.mark.parametrize("form", ["Label Studio", "JSON-MIN", "doccano", "CLUENER", "CAIL 2022"])
def test_an_export_is_a_track_and_takes_what_extract_gives_for_it(
    form, saved, command, tiny_checkpoint, tmp_path, empty_leaderboard
):
    export, found = saved(FORMS[form]), tmp_path / "found.jsonl"
    assert (
        command("extract", export, "--model", tiny_checkpoint("ddate"), "--output", found)[0] == 0
    )
    scores = json.loads(command("evaluate", export, found, "--json")[1])["strict"]
    assert scores["support"] == 2
    assert scores["f1"] < 100  # The gold that `extract` passed on is not taken for predictions.
    assert command("leaderboard", "add-track", "hers", export, "--labelled-by", "her")[0] == 0
    assert command("leaderboard", "submit", found, "--track", "hers", "--name", "a")[0] == 0


def test_texts_pair_files_that_a_tool_has_numbered_anew(saved, command):
    gold = saved(task(annotation(WANTED), number=1), task(number=2, text="尚未标注"))
    found = [
        {"id": 1, "text": "尚未标注", "entities": []},
        {"id": 2, "text": TEXT, "entities": WANTED},
    ]
    _, output, message = command("evaluate", gold, saved(*found, name="found.json"), "--json")
    assert (json.loads(output)["strict"]["f1"], "left out: 1" in message) == (100, True)


@pytest.mark.parametrize("other", ["case_no", "text"])
def test_every_task_is_read_from_the_field_that_was_labelled(other, saved):
    labelled = task(annotation(WANTED), key="content")
    short = task(annotation([]), number=8, key="content", text="审理终结。")
    for each in (labelled, short):
        each["data"][other] = "（2024）青0199民初11号民事判决书第一页"
    export = saved(labelled, short)
    assert [d.text for d in read_gold(export).documents] == [TEXT, "审理终结。"]
    assert [d.text for d in read_texts(export)] == [TEXT, "审理终结。"]


def test_a_space_that_the_mouse_took_in_is_no_part_of_a_span(saved):
    spans = [[0, 3, "suspect"], [3, 7, "place"], [2, 3, "time"]]
    corpus = read_gold(saved({"id": 1, "text": "邵青 在南街\u3000", "label": spans}))
    assert [e.text for e in corpus.documents[0].entities] == ["邵青", "在南街"]
    assert corpus.noted == {"corpus_spans_trimmed": 3}


def test_doccano_records_may_say_that_they_count_code_points(saved):
    corpus = read_gold(saved({"id": 1, "text": TEXT, "label": WANTED, "offsets": "code-points"}))
    assert (keys(corpus.documents[0].entities), corpus.notes) == (WANTED, [])


def test_records_that_nobody_may_have_labelled_and_labels_that_become_one_are_remarked(saved):
    spans = [[0, 2, "时间"], [2, 4, "Time"], [4, 6, "Place"], [6, 8, "place"]]
    records = [{"id": 1, "text": "次日凌晨南街北巷", "label": spans}]
    bare, joined = read_gold(saved(*records, {"id": 2, "text": "本院认为", "label": []})).notes
    assert "records with no label: 1" in bare.english
    assert "Time, 时间 are all read as time" in joined.english


def test_a_system_may_answer_the_tasks_that_a_track_left_out(saved, command, empty_leaderboard):
    export = saved(task(annotation(WANTED), number=1), task(number=2, text="尚未标注"))
    found = [{"id": 1, "entities": WANTED}, {"id": 2, "entities": [["尚未", "place"]]}]
    command("leaderboard", "add-track", "hers", export, "--labelled-by", "her")

    def submit(name, *records):
        file = saved(*records, name="found.json")
        return command("leaderboard", "submit", file, "--track", "hers", "--name", name)

    assert submit("Ours", *found)[0] == 0
    assert "the ids of hers, such as '1'" in submit("Ours", *found, {"id": 3, "entities": []})[2]
    (row,) = json.loads(command("leaderboard", "show", "--track", "hers", "--format", "json")[1])
    assert (row["f1"], row["track"], row["spans"]) == (100, "hers", "strict")


@pytest.mark.parametrize(
    "nothing",
    [None, [], [{"text": "", "label": "place"}], [{"text": None, "label": "place"}], {"place": ""}],
)
def test_a_language_model_may_give_no_ids_and_say_nothing_in_any_way(nothing, saved, command):
    gold = saved(task(annotation(WANTED)), task(annotation([]), number=8, text="本院认为"))
    strings = [[TEXT[start:end], label] for start, end, label in WANTED]
    found = [{"text": "本院认为", "entities": nothing}, {"text": TEXT, "entities": strings}]
    output = command("evaluate", gold, saved(*found, name="found.json"), "--json")[1]
    assert json.loads(output)["strict"]["f1"] == 100


def test_a_task_with_two_annotations_is_one_text_to_read(saved):
    export = saved(least(WANTED), least([], annotation_id=4), least([], 8, annotation_id=5))
    assert [document.id for document in read_texts(export)] == ["7", "8"]
