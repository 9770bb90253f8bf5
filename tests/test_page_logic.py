"""The pages without a browser, on tiny models."""

import json
from dataclasses import replace
from string import Formatter

import pytest
from streamlit.testing.v1 import AppTest

from legal_ner_core import Recognizer, paths
from legal_ner_core.models.registry import ARCHITECTURES
from legal_ner_core.models.tagger import Tagger
from legal_ner_core.web.examples import examples_of
from legal_ner_core.wording import phrases
from tests.fiction import DOCUMENTS
from tests.pages import choice, component_data

TEXT = DOCUMENTS[3].text


@pytest.fixture
def app(tiny_checkpoint, tmp_path, monkeypatch):
    models = {model: {"folder": str(tiny_checkpoint(model))} for model in ARCHITECTURES}
    sources = tmp_path / "sources.json"
    sources.write_text(json.dumps({"format_version": 1, "domains": {"theft": models}}))
    monkeypatch.setenv("LEGAL_NER_SOURCES", str(sources))
    return AppTest.from_file(str(paths.ROOT / "app.py"), default_timeout=120)


@pytest.fixture
def passes(monkeypatch):
    """One entry for each time that a model reads anything."""
    seen, collate = [], Tagger.collate
    monkeypatch.setattr(Tagger, "collate", lambda *given: seen.append(1) or collate(*given))
    return seen


def test_every_phrase_has_both_languages_with_the_same_blanks():
    for key, phrase in phrases().items():
        english, chinese = (
            {p[1] for p in Formatter().parse(phrase[x])} - {None} for x in ("en", "zh")
        )
        assert english == chinese, key


def test_filters_and_language_run_no_model_again(app, passes):
    app.run().text_area("text").set_value(TEXT).run()
    assert len(passes) == len(ARCHITECTURES)
    choice(app.multiselect, "labels").select("victim").run()
    assert len(app.dataframe[0].value) == 1
    choice(app.toggle, "only_disputed").set_value(True).run()
    app.session_state["language"] = "en"
    app.button("find").click().run()
    assert app.info[0].value == "No entity matches the filters."
    assert len(passes) == len(ARCHITECTURES)


def test_changing_layer_or_head_runs_no_model_again(app, passes):
    app.session_state["model"] = "ddate"
    app.switch_page("pages/inside.py").run()
    before = app.get("plotly_chart")[1].proto.spec
    app.session_state["relative_layer"] = app.session_state["relative_head"] = 2
    assert app.run().get("plotly_chart")[1].proto.spec != before
    assert len(passes) == 1


@pytest.mark.parametrize("model", ARCHITECTURES)
@pytest.mark.parametrize("text", ["邵", "邵青。\n**", "某" * 450], ids=["one", "marks", "long"])
def test_any_sentence_can_be_drawn(model, text, app):
    app.session_state["model"], app.session_state["text"] = model, text
    app.switch_page("pages/inside.py").run()
    for sentence in range(len(choice(app.selectbox, "sentence").options)):
        choice(app.selectbox, "sentence").select_index(sentence).run()
        assert app.get("plotly_chart")
        assert not (app.error or app.warning or app.exception)


def test_the_stretch_follows_the_character_and_a_new_sentence_gets_new_widgets(app):
    app.session_state["text"] = "某" * 200
    app.switch_page("pages/inside.py").run()
    app.selectbox[1].select(191).run()
    assert app.slider[0].value == (121, 200)
    before = {app.selectbox[1].id, app.slider[0].id}
    app.text_area("text").set_value("经查属实。").run()
    assert app.slider[0].value == (1, 5)
    assert before.isdisjoint([app.selectbox[1].id, app.slider[0].id])


def saved_numbers(app, name):
    (file,) = component_data(app, f"json_{name}")
    return file["name"], json.loads(file["text"])


def figure(app, name):
    (chart,) = (c for c in app.get("plotly_chart") if c.proto.id.endswith(f"chart_{name}"))
    return json.loads(chart.proto.spec)


def test_one_models_crash_stops_no_other_and_logs_no_case_text(app, monkeypatch, caplog):
    extract = Recognizer.extract

    def crash(recognizer, text):
        return {}[text] if recognizer.name == "ddate" else extract(recognizer, text)

    with monkeypatch.context() as patch:
        patch.setattr(Recognizer, "extract", crash)
        app.session_state["language"] = "en"
        app.run().text_area("text").set_value(TEXT).run()
    grid = component_data(app, "grid")
    assert (grid.count("This model failed"), 'data-model="sbener"' in grid) == (1, True)
    assert ("KeyError" in caplog.text, "温禾" in caplog.text) == (True, False)
    assert 'data-model="ddate"' in component_data(app.button("find").click().run(), "grid")


def test_a_crash_of_a_page_shows_no_traceback(app, monkeypatch, caplog):
    monkeypatch.setattr(Recognizer, "explain", lambda _, sentence: {}[sentence])
    app.session_state["text"] = TEXT
    app.switch_page("pages/inside.py").run()
    assert (len(app.error), len(app.exception), "温禾" in caplog.text) == (1, 0, False)


def test_models_without_an_encoder_read_first(app):
    app.run().text_area("text").set_value(TEXT).run()
    order = list(app.session_state["outcomes"])
    assert max(map(order.index, ("casener-fast", "ddate"))) < min(
        map(order.index, ("sbener", "bocner"))
    )


def test_an_example_sets_the_pasted_text_aside(app):
    app.run().text_area("text").set_value(TEXT).run()
    for name, example in list(examples_of("theft").items())[:2]:
        assert app.button(name).click().run().text_area("text").value == example
    assert app.button("restore").click().run().text_area("text").value == TEXT


def test_an_address_restores_the_choices_and_bad_ones_are_passed_over(app):
    choices = {"model": "bocner", "view": "encoder_attention", "encoder_head": "2", "sentence": "2"}
    bad = {"language": "xx", "domain": "<b>", "character": "-1", "stretch": "x", "text": "甲"}
    app.query_params.update(choices | bad)
    app.switch_page("pages/inside.py").run()
    name, numbers = saved_numbers(app, "encoder_matrix")
    assert name == "bocner-encoder_matrix-layer1-head2.json"
    assert (numbers["model"], numbers["head"], numbers["characters"][0]) == ("bocner", 2, "次")
    assert figure(app, "encoder_matrix")["layout"]["title"]["text"] == "BOCNER · 层 1 · 注意力头 2"
    assert app.text_area("text").value == ""


def test_a_view_outlasts_a_model_that_lacks_it_and_the_address_holds_no_case_text(app):
    app.session_state["text"] = f"经查属实。{TEXT}"
    app.switch_page("pages/inside.py").run()
    choice(app.selectbox, "sentence").select_index(1).run()
    choice(app.selectbox, "character").select(6).run()
    choice(app.button_group, "view").set_value("encoder_attention").run()
    choice(app.button_group, "encoder_head").set_value(2).run()
    for model in ("ddate", "bocner"):
        choice(app.button_group, "model").set_value(model).run()
    numbers = saved_numbers(app, "attention_text")[1]
    assert (numbers["model"], numbers["head"], numbers["attending"]) == ("bocner", 2, 5)
    query = "sentence=2&character=6&view=encoder_attention&encoder_head=2&model=bocner"
    assert component_data(app, "unseen_address")["query"] == query


def test_inside_marks_what_the_compare_page_marked_and_says_where_its_pass_differs(app):
    app.session_state["language"] = "en"
    app.session_state["text"] = text = f"经查属实。{TEXT}"
    result = app.run().session_state["outcomes"]["sbener"]
    app.session_state["text"] = text
    app.session_state["clicked"] = {"model": "sbener", "start": result.entities[-1].start}
    app.switch_page("pages/inside.py").run()
    assert not app.info
    assert saved_numbers(app, "pointer_ends")[1]["start"] == result.entities[-1].start - 5
    result.entities[-1] = replace(result.entities[-1], label="organization")
    assert "Organization" in app.run().info[0].value
    assert "Organization" in [
        a["text"] for a in figure(app, "pointer_arcs")["layout"]["annotations"]
    ]


def test_a_cut_entity_keeps_its_band_and_impossible_cells_are_null(app):
    app.session_state["text"] = TEXT
    app.switch_page("pages/inside.py").run()
    entity = max(app.session_state["explanation"].entities, key=lambda e: e.end - e.start)
    app.slider[0].set_range(entity.end, entity.end).run()
    assert len(figure(app, "pointer_arcs")["layout"]["shapes"]) == 1
    app.slider[0].set_range(1, 3).run()
    cells = saved_numbers(app, "pointer_map")[1]["start_by_end"]
    assert [row.count(None) for row in cells] == [0, 1, 2]


def test_sentences_have_the_numbers_of_the_compare_page(app):
    app.session_state["text"] = f"经查属实。{'某' * 450}。邵青报案。"
    app.switch_page("pages/inside.py").run()
    titles = choice(app.selectbox, "sentence").options
    assert [title.split()[0] for title in titles] == ["[1]", "[2.1]", "[2.2]", "[3]"]


JUDGMENT = f"""临溪县人民法院
刑事判决书
（2021）青0199刑初7号
公诉机关临溪县人民检察院。
被告人邵青，男，1990年3月7日出生。
经审理查明：{TEXT}
本院认为，被告人邵青的行为已构成盗窃罪。判决如下：
被告人邵青犯盗窃罪，判处拘役四个月。
审判长　温禾
二〇二一年五月六日
书记员　邹岚"""


def test_the_papers_models_read_only_the_facts_of_a_judgment_unless_asked(app):
    app.session_state["language"], app.session_state["text"] = "en", JUDGMENT
    outcomes = app.run().session_state["outcomes"]
    start = JUDGMENT.index("经审理查明")
    told = range(start, JUDGMENT.index("\n", start))
    in_facts = [entity.key for entity in outcomes["sbener"].entities]
    assert in_facts
    assert all(start in told for start, *_ in in_facts)
    assert not outcomes["casener"].left_out
    assert ("SBENER" in app.info[0].value, "Left out" in component_data(app, "grid")) == (
        True,
        True,
    )
    table = app.dataframe[0].value
    beyond = table[table["Sentence"].isin(outcomes["sbener"].left_out)]
    readers = sum(not outcome.left_out for outcome in outcomes.values())
    assert {found.split("/")[1].split()[0] for found in beyond["Found by"]} == {str(readers)}

    choice(app.toggle, "read_all").set_value(True).run()
    whole = [entity.key for entity in outcomes["sbener"].entities]
    assert [key for key in whole if key[0] in told] == in_facts != whole
    assert "a judge or a lawyer" in app.warning[0].value


def test_inside_opens_a_judgment_at_its_facts_and_cautions_beyond_them(app):
    app.session_state["text"] = JUDGMENT
    app.switch_page("pages/inside.py").run()
    assert (app.session_state["explanation"].sentence[:5], len(app.warning)) == ("经审理查明", 0)
    assert "法官" in choice(app.selectbox, "sentence").select_index(0).run().warning[0].value
