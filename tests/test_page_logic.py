"""The pages without a browser, on tiny models."""

import json
from string import Formatter
from types import SimpleNamespace

import pytest
from streamlit.testing.v1 import AppTest

from legal_ner_core import Recognizer, paths
from legal_ner_core.models.registry import ARCHITECTURES
from legal_ner_core.models.tagger import Tagger
from legal_ner_core.web import sharing
from legal_ner_core.wording import phrases
from tests.boards import host, submit
from tests.fiction import DOCUMENTS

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
    app.multiselect("labels").select("victim").run()
    assert len(app.dataframe[0].value) == 1
    app.toggle("only_disputed").set_value(True).run()
    app.session_state["language"] = "en"
    app.button("find").click().run()
    assert app.info[0].value == "No entity matches the filters."
    assert len(passes) == len(ARCHITECTURES)


def test_changing_layer_or_head_runs_no_model_again(app, passes):
    app.session_state["inspected_model"] = "ddate"
    app.switch_page("pages/inside.py").run()
    before = app.get("plotly_chart")[1].proto.spec
    app.session_state["relative_layer"] = app.session_state["relative_head"] = 2
    assert app.run().get("plotly_chart")[1].proto.spec != before
    assert len(passes) == 1


@pytest.mark.parametrize("model", ARCHITECTURES)
@pytest.mark.parametrize("text", ["邵", "邵青。\n**", "某" * 450], ids=["one", "marks", "long"])
def test_any_sentence_can_be_drawn(model, text, app):
    app.session_state["inspected_model"], app.session_state["text"] = model, text
    app.switch_page("pages/inside.py").run()
    for sentence in range(len(app.selectbox("sentence").options)):
        app.selectbox("sentence").select_index(sentence).run()
        assert app.get("plotly_chart")
        assert not (app.error or app.warning or app.exception)


def test_the_stretch_follows_the_character_and_a_new_sentence_gets_new_widgets(app):
    app.session_state["text"] = "某" * 200
    app.switch_page("pages/inside.py").run()
    app.selectbox[1].select(190).run()
    assert app.slider[0].value == (121, 200)
    before = {app.selectbox[1].id, app.slider[0].id}
    app.text_area("text").set_value("经查属实。").run()
    assert app.slider[0].value == (1, 5)
    assert before.isdisjoint([app.selectbox[1].id, app.slider[0].id])


def test_a_crash_shows_no_traceback_and_logs_no_case_text(app, monkeypatch, caplog):
    def crash(recognizer, text):
        raise KeyError(text)

    monkeypatch.setattr(Recognizer, "extract", crash)
    app.run().text_area("text").set_value(TEXT).run()
    assert (len(app.error), len(app.exception)) == (1, 0)
    assert "KeyError" in caplog.text
    assert "温禾" not in caplog.text


@pytest.mark.parametrize(
    ("address", "headers", "shared"),
    [
        ("127.0.0.1", {}, False),
        ("0.0.0.0", {}, True),
        (None, {}, True),
        ("127.0.0.1", {"X-Forwarded-For": "a visitor"}, True),
    ],
)
def test_a_shared_app_removes_no_rows(
    address, headers, shared, empty_leaderboard, tmp_path, monkeypatch
):
    submit(host(tmp_path), "team")
    context = SimpleNamespace(headers=headers, ip_address=None)
    monkeypatch.setattr(
        sharing, "st", SimpleNamespace(get_option=lambda _: address, context=context)
    )
    app = AppTest.from_file(str(paths.ROOT / "app.py"), default_timeout=120)
    app.session_state["track"], app.session_state["section"] = "mine", "submit"
    app.switch_page("pages/leaderboard.py").run()
    assert [button.key for button in app.button] == ["submit_now", *["remove"] * (not shared)]
    assert (sharing.sender() is not None) == shared
