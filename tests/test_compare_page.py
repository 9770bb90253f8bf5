"""The compare page in a real browser, with the bundled models."""

import csv
import json
import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from legal_ner_core.models.storage.sources import named_sources
from legal_ner_core.web.examples import examples_of
from tests.pages import cells, downloaded, paste, settle, visit

MODELS = list(named_sources("theft"))
CASE = examples_of("theft")["example_several"]


@pytest.fixture
def page(browser, app):
    with visit(browser, app) as page:
        yield page


def download(page, label):
    return downloaded(page, label).decode("utf-8-sig")


def test_the_models_highlight_an_example_in_aligned_rows(page, bundled):
    page.get_by_role("button", name="Several thefts").click()
    for model in MODELS:
        entities = bundled(model).extract(CASE)
        expect(cells(page, model)).to_have_text(CASE.split("\n"))
        expect(cells(page, model).locator("mark")).to_have_text([e.text for e in entities])
    assert len({cells(page, model).last.bounding_box()["y"] for model in MODELS}) == 1
    expect(page.locator("thead small")).to_have_text([re.compile(r"\d\.\d\d s")] * len(MODELS))
    expect(page.locator(".legend")).to_contain_text("Suspect")
    expect(page.locator("mark", has_text="温禾").first).to_have_attribute("data-label", "Suspect")


def test_the_first_column_does_not_wait_for_the_others(page):
    paste(page, "\n".join(f"第{n}次，被告人邵青在柳桥路窃得手机一部。" for n in range(100)))
    waiting = page.locator("table", has=page.locator("thead small", has_text="…"))
    expect(waiting.locator("mark", has_text="邵青").first).to_be_visible()
    expect(page.locator("thead small")).to_have_text([re.compile(r"\d s")] * len(MODELS))


def test_markup_shows_as_typed(page):
    lines = [
        "被告人邵青窃得<b>金</b>戒指",
        "在**市**区**路窃得$50和$80",
        "🙂被害人𠮷明报案，邵  青<img src=x>被抓获&amp;",
    ]
    paste(page, "\n".join(lines))
    expect(page.get_by_role("button", name="Download CSV")).to_be_visible()
    for model in MODELS:
        expect(cells(page, model)).to_have_count(3)
        assert cells(page, model).all_text_contents() == lines
    expect(page.locator("td b, td img")).to_have_count(0)


def test_disagreements_alone_and_downloads(page, bundled):
    text = CASE + "\n他拿着那个东西到那边转了转，后来把两三百块给了老六。"
    found = {model: bundled(model).extract(text) for model in MODELS}
    agreed = set.intersection(*({e.key for e in entities} for entities in found.values()))
    disputed = sum(e.key not in agreed for entities in found.values() for e in entities)
    paste(page, text)
    expect(page.locator("mark")).to_have_count(sum(map(len, found.values())))
    timings = page.locator("thead small").all_text_contents()

    page.get_by_text("Only where models disagree").click()
    expect(page.locator("mark")).to_have_count(disputed)
    expect(page.locator("mark.disputed")).to_have_count(disputed)
    assert disputed > 0
    assert page.locator("thead small").all_text_contents() == timings

    settle(page)
    lines = [json.loads(line) for line in download(page, "Download JSONL").splitlines()]
    assert {line["id"]: [e["text"] for e in line["entities"]] for line in lines} == {
        model: [e.text for e in entities] for model, entities in found.items()
    }
    rows = list(csv.DictReader(download(page, "Download CSV").splitlines()))
    assert all(text[int(row["start"]) : int(row["end"])] == row["text"] for row in rows)
    assert sum(all(row[model] for model in MODELS) for row in rows) == len(agreed)


def test_the_browsers_language_leads_and_a_switch_keeps_the_text_and_the_filter(browser, app):
    with visit(browser, app, locale="zh-CN") as page:
        paste(page, text := "被告人邵青窃得手机一部，被害人贺岚报案。")
        expect(page.get_by_role("button", name="下载 CSV")).to_be_visible()
        settle(page)
        page.locator(".st-key-labels input").click()
        page.get_by_role("option", name="受害人").click()
        page.keyboard.press("Escape")
        for language, title in (("English", "Victim"), ("中文", "受害人")):
            expect(page.locator("mark")).to_have_text(["贺岚"] * len(MODELS))
            page.get_by_role("radio", name=language).click()
            expect(page.locator(f"mark[data-label={title}]")).to_have_count(len(MODELS))
            expect(page.locator(".st-key-labels")).to_contain_text(title)
        expect(page.locator("textarea")).to_have_value(text)


def test_a_text_goes_along_to_another_page_that_is_opened_at_once(page):
    settle(page)
    page.locator("textarea").fill("被害人贺岚报案。")
    # Without leaving the box first, as with a tap.
    page.get_by_role("link", name="Look inside").dispatch_event("click")
    expect(page.locator(".st-key-sentence input")).to_have_value("[1] 被害人贺岚报案。")
    page.get_by_role("link", name="Compare models").click()
    expect(page.get_by_role("link", name="Open a file")).to_be_visible()
    page.locator("textarea").fill("被害人温禾报案。")
    page.get_by_role("button", name="Send to the workbench").click()
    expect(page).to_have_url(re.compile("/workbench"))
    expect(page.locator("textarea").first).to_have_value("被害人温禾报案。")


def test_on_a_phone_the_models_are_stacked_below_the_downloads(page):
    page.set_viewport_size({"width": 390, "height": 800})
    page.get_by_role("button", name="One theft").click()
    button = page.get_by_role("button", name="Download CSV")
    expect(button).to_be_visible()
    settle(page)
    boxes = [cells(page, model).first.bounding_box() for model in MODELS]
    assert all(300 < box["width"] < 390 for box in boxes)
    assert button.bounding_box()["y"] < min(box["y"] for box in boxes)
    page.context.set_offline(True)  # A download asks nothing of an app that may be busy.
    assert "邵青" in download(page, "Download CSV")


def test_unreadable_text_gets_its_own_message(page):
    for text, cause in (("", "blank"), ("Only English.", "no Chinese"), ("某" * 20_001, "20,000")):
        paste(page, text)
        expect(page.get_by_test_id("stAlert")).to_contain_text(cause)


def test_eight_visitors_at_once(browser, app, app_folder):
    victims = ["贺岚", "温禾", "欧阳澄", "邹云", "简宁", "祝遥", "舒远", "岑月"]
    with ExitStack() as stack:
        pages = [stack.enter_context(visit(browser, app)) for _ in victims]
        for page, victim in zip(pages, victims, strict=True):
            page.locator("textarea").fill(f"被害人{victim}报案。")
        for page in pages:
            page.locator("textarea").press("Control+Enter")
        for page, victim in zip(pages, victims, strict=True):
            expect(page.locator("mark")).to_have_text([victim] * len(MODELS))
    assert [file.name for file in app_folder.iterdir()] == ["app.log"]
    assert "报案" not in (app_folder / "app.log").read_text("utf-8")
