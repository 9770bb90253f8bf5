"""Choosing the kind of document, in a real browser."""

import json

from playwright.sync_api import expect

from tests.pages import cells, paste, settle, visit
from tests.servers import running_app

DISPUTE = "原告温禾称茶叶不符合食品安全标准。"


def test_a_text_of_a_domain_without_models_gets_a_warning(browser, app):
    with visit(browser, app) as page:
        paste(page, DISPUTE)
        expect(page.get_by_text("“Food disputes”, for which no model is installed")).to_be_visible()
        expect(page.locator(".st-key-domain, .st-key-switch")).to_have_count(0)


def test_a_switch_is_offered_and_holds_across_pages(browser, tiny_checkpoint, tmp_path):
    tiny = {"folder": str(tiny_checkpoint("ddate"))}
    theft = dict.fromkeys(["sbener", "bocner", "ddate", "bert-bilstm-attention"], tiny)
    sources = tmp_path / "sources.json"
    domains = {"theft": theft, "food": {"mine": tiny}}
    sources.write_text(json.dumps({"format_version": 1, "domains": domains}))
    settings = {"LEGAL_NER_SOURCES": str(sources)}
    with running_app(tmp_path, settings) as url, visit(browser, url) as page:
        paste(page, DISPUTE)
        expect(cells(page, "sbener")).to_have_text([DISPUTE])
        page.get_by_role("button", name="Switch to “Food disputes”").click()
        expect(page.locator("td[data-model]")).to_have_count(1)
        expect(cells(page, "mine")).to_have_text([DISPUTE])
        expect(page.get_by_role("button", name="A false label")).to_be_visible()
        settle(page)

        page.get_by_role("link", name="Look inside").click()
        expect(page.locator(".st-key-inspected_model button")).to_have_text(["mine"])
        settle(page)
        page.locator(".st-key-domain").get_by_text("Theft").click()
        expect(page.locator(".st-key-inspected_model button")).to_have_count(4)
        expect(page.locator("textarea")).to_have_value(DISPUTE)
