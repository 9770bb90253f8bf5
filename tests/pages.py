"""Drive the app as a visitor does."""

import json
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect

expect.set_options(timeout=120_000)


@contextmanager
def visit(browser, url, locale="en-US", **options):
    """A fresh visitor's page, which must ask nothing of another host and show no traceback."""
    context = browser.new_context(locale=locale, viewport={"width": 1366, "height": 900}, **options)
    context.set_default_timeout(120_000)
    hosts = set()
    context.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
    page = context.new_page()
    try:
        page.goto(url)
        yield page
        assert hosts <= {urlsplit(url).hostname, None}
        expect(page.get_by_test_id("stException")).to_have_count(0)
        expect(page.get_by_test_id("stAlertContentError")).to_have_count(0)
    finally:
        context.close()


def paste(page, text):
    page.locator("textarea").fill(text)
    page.locator(".st-key-find button").click()


def settle(page):
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")


def unfold(page, expander):
    """A click on what it holds is lost while it slides open."""
    expander.locator("summary").click()
    details = expander.locator("details")
    expect(details).to_have_attribute("open", "")
    expect(details).to_have_css("overflow", "visible")
    settle(page)


def downloaded(page, label):
    settle(page)
    with page.expect_download() as started:
        page.get_by_role("button", name=label).click()
    return started.value.path().read_bytes()


def cells(page, model):
    return page.locator(f'td[data-model="{model}"]')


def choice(widgets, name):
    """The widget of an AppTest that shows the lasting choice of this name."""
    (widget,) = (each for each in widgets if (each.key or "").rpartition("-")[0] == name)
    return widget


def component_data(app, key):
    """What a page of an AppTest handed to one of our components."""
    (proto,) = (e.proto for e in app.get("bidi_component") if e.proto.id.endswith(f"-{key}"))
    return json.loads(proto.json)
