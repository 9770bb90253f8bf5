"""Choosing the kind of document, in a real browser."""

from playwright.sync_api import expect

from legal_ner_core.models.storage.sources import named_sources
from tests.pages import cells, paste, settle, visit

DISPUTE = "原告温禾称茶叶不符合食品安全标准。"


def test_a_switch_is_offered_and_holds_across_pages(browser, app):
    with visit(browser, app) as page:
        paste(page, DISPUTE)
        expect(cells(page, "sbener")).to_have_text([DISPUTE])
        page.get_by_role("button", name="Switch to “Food disputes”").click()
        expect(page.locator("td[data-model]")).to_have_count(len(named_sources("food")))
        expect(cells(page, "bert-bilstm-attention")).to_have_text([DISPUTE])
        expect(page.get_by_role("button", name="A false label")).to_be_visible()
        settle(page)

        page.get_by_role("link", name="Look inside").click()
        expect(page.locator(".st-key-model button")).to_have_count(len(named_sources("food")))
        settle(page)
        page.get_by_role("link", name="Leaderboard").click()
        expect(page.locator(".st-key-track input")).to_have_value("food-test")
        settle(page)
        page.go_back()
        expect(page.locator(".st-key-model button")).to_have_count(len(named_sources("food")))
        settle(page)
        page.locator(".st-key-domain").get_by_text("Theft").click()
        expect(page.locator(".st-key-model button")).to_have_count(len(named_sources("theft")))
        expect(page.locator("textarea")).to_have_value(DISPUTE)


def test_a_visitor_who_leaves_a_page_at_once_keeps_a_language_and_a_domain(browser, app):
    for _ in range(3):
        with visit(browser, app) as page:
            page.get_by_role("link", name="Leaderboard").click()
            expect(page.get_by_role("heading", name="Ranking")).to_be_visible()
            for name in ("English", "Theft"):
                expect(page.get_by_role("radio", name=name)).to_be_checked()
