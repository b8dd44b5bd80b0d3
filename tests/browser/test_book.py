import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urljoin, urlsplit

import pytest
from bs4 import BeautifulSoup
from course_files import NOTEBOOKS, ROOT
from playwright.sync_api import expect

from agnostic_helpers.course.cli import main

expect.set_options(timeout=60_000)
PAGES = ["index", *NOTEBOOKS, "lecture-map", "errata"]
PHONE = {"width": 390, "height": 800}


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def book(tmp_path_factory, browser, node_modules):
    folder = tmp_path_factory.mktemp("site") / "cours" / "le livre é"
    assert main(["book", str(folder), "--mathjax", str(node_modules / "mathjax")]) == 0
    return folder


@pytest.fixture(scope="module")
def site(book):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=book.parents[1])) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/cours/le%20livre%20%C3%A9"
        server.shutdown()


def test_no_link_is_broken_and_no_homework_is_in(book):
    pages = {path.name: BeautifulSoup(path.read_text("utf-8"), "html.parser") for path in book.glob("*.html")}
    anchors = {name: {tag["id"] for tag in soup.select("[id]")} for name, soup in pages.items()}
    for name, soup in pages.items():
        links = [tag.get("href") or tag["src"] for tag in soup.select("[href], [src]")]
        links += [tag["srcset"] for tag in soup.select("[srcset]")]
        for figure in soup.select("[data-frames]"):
            links += [
                stop[kind] for stop in json.loads(figure["data-frames"])["stops"] for kind in ("src", "tall")
            ]
        for link in (urlsplit(urljoin(name, link)) for link in links):
            if not link.scheme:
                assert not link.path.startswith("/"), f"{name}: {link.path} would break under a sub-path"
                assert (book / unquote(link.path)).is_file(), f"{name}: {link.path}"
                assert not link.fragment or unquote(link.fragment) in anchors[link.path], f"{name}: {link}"
    downloads = {path.stem: path.read_bytes() for path in book.rglob("*.ipynb")}
    assert downloads == {name: (ROOT / "notebooks" / f"{name}.ipynb").read_bytes() for name in NOTEBOOKS}
    assert all(pages[f"{name}.html"].select("a[download]") for name in NOTEBOOKS)
    assert not any("BEGIN SOLUTION" in soup.text for soup in pages.values())


@pytest.mark.parametrize("name", PAGES)
def test_page_works_on_a_phone(name, site, page, node_modules):
    problems = []
    page.on("request", lambda r: r.url.startswith((site, "data:")) or problems.append(r.url))
    page.on("response", lambda r: r.ok or problems.append(r.url))
    page.on("pageerror", lambda error: problems.append(error.message))
    page.set_viewport_size(PHONE)
    page.goto(f"{site}/{name}.html")
    page.evaluate("window.MathJax?.startup?.promise")
    assert page.locator("article .math:not(:has(mjx-container)), mjx-merror").all_inner_texts() == []
    assert page.locator("article details[open]").count() == 0
    page.evaluate("document.querySelectorAll('article details').forEach(folded => folded.open = true)")
    assert "$" not in page.evaluate("""() => {
        const article = document.querySelector('article').cloneNode(true);
        article.querySelectorAll('pre, code').forEach(code => code.remove());
        return article.textContent;
    }""")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    figures = page.locator("figure[data-frames]").all()
    assert bool(figures) == (name in NOTEBOOKS)
    for figure in figures:
        frames = json.loads(figure.get_attribute("data-frames"))
        end = 0 if frames["start"] else len(frames["stops"]) - 1
        before = page.request.get(f"{site}/{frames['stops'][frames['start']]['src']}").body()
        figure.get_by_role("slider").fill(str(end))
        figure.scroll_into_view_if_needed()
        expect(figure.locator("img")).to_have_js_property(
            "currentSrc", f"{site}/{frames['stops'][end]['tall']}"
        )
        expect(figure.locator("figcaption")).to_have_text(frames["stops"][end]["reading"])
        assert page.request.get(f"{site}/{frames['stops'][end]['src']}").body() != before, frames["label"]

    page.add_script_tag(path=node_modules / "axe-core" / "axe.min.js")
    report = page.evaluate("axe.run('article', {resultTypes: ['violations']})")
    serious = [found for found in report["violations"] if found["impact"] in ("serious", "critical")]
    assert [(found["id"], found["nodes"][0]["html"][:200]) for found in serious] == []
    assert problems == []


def test_frames_wait_until_they_are_wanted(site, page):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(f"{site}/00_start_here.html")
    figure = page.locator("figure[data-frames]")
    figure.scroll_into_view_if_needed()
    frames = [f"{site}/{stop['src']}" for stop in json.loads(figure.get_attribute("data-frames"))["stops"]]
    assert len(set(frames) & set(requested)) <= 1  # the default picture
    with page.expect_request(frames[0]):
        figure.get_by_role("slider").fill("0")


def test_default_picture_shows_with_scripts_off(site, browser):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(f"{site}/00_start_here.html")
        image = page.locator("figure[data-frames] img")
        expect(image).to_be_visible()
        assert image.evaluate("image => image.naturalWidth") == 1000


def test_search_finds_a_lesson(site, page):
    page.goto(f"{site}/search.html?q=Hermite")
    expect(page.locator("#search-results a[href^='08_']").first).to_be_visible()
