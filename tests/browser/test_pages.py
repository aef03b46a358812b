import re
from urllib.parse import unquote, urljoin, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from pypdf import PdfReader

from publishing.browser import HTML, ROOT, open_page, page_names
from publishing.pdf import write_pdf
from publishing.student_copy import SOURCES, student_copy

AXE = ROOT / ".venv" / "node_modules" / "axe-core" / "axe.min.js"
PHONE = {"viewport": {"width": 390, "height": 800}}
EVERY_PAGE = pytest.mark.parametrize("name", page_names())
UNFOLD = """() => {
    document.querySelectorAll(".toggle-hidden").forEach(n => n.classList.remove("toggle-hidden"));
    document.querySelectorAll("article details").forEach(details => details.open = true);
}"""
PROSE = """() => {
    const article = document.querySelector("article").cloneNode(true);
    const notProse = "pre, code, script, style, .sig, mjx-container";
    article.querySelectorAll(notProse).forEach(node => node.remove());
    return article.textContent;
}"""
SERIOUS = """async () => (await axe.run("article")).violations
    .filter(rule => ["serious", "critical"].includes(rule.impact))
    .map(rule => [rule.id, rule.nodes.length, rule.nodes[0].html, rule.nodes[0].failureSummary])"""


def soup(name):
    return BeautifulSoup((HTML / name).read_text("utf-8"), "html.parser")


@EVERY_PAGE
@pytest.mark.parametrize(
    "options", [{"color_scheme": "light", **PHONE}, {"color_scheme": "dark"}], ids=["phone", "dark"]
)
def test_a_page_is_sound(new_page, address, name, options):
    page = new_page(reduced_motion="reduce", **options)
    open_page(page, address + name)
    # The theme gives out tab stops shortly after loading. A reader unfolds things later.
    page.wait_for_timeout(500)
    page.evaluate(UNFOLD)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert re.findall(r".*(?:\\[a-z(\[]|\$|\*\*|:::|`|\]\(|<!--).*", page.evaluate(PROSE)) == []
    assert page.locator("mjx-merror, .problematic").count() == 0
    page.add_script_tag(path=AXE)
    assert page.evaluate(SERIOUS) == []


@EVERY_PAGE
def test_links_within_the_book_lead_somewhere(name):
    nodes = soup(name).select("a[href], img[src]")
    links = {urlsplit(urljoin(name, node.get("href") or node["src"])) for node in nodes}
    for link in (link for link in links if not link.scheme):
        target = HTML / unquote(link.path)
        assert target.is_file(), link
        assert not link.fragment or f'id="{unquote(link.fragment)}"' in target.read_text("utf-8"), (
            link
        )


def test_the_umbrella_shows_the_figures_of_its_source():
    cells = {cell.text for cell in soup("book/01-umbrella.html").select("td")}
    assert {"0.0705", "0.1645", "0.0383", "0.7268", "0.1088", "0.8912", "0.648", "0.352"} <= cells


@pytest.mark.parametrize("path", sorted(ROOT.glob("book/[0-9]*.ipynb")), ids=lambda path: path.stem)
def test_exercises_keep_their_numbers_and_have_folded_solutions(path):
    page = soup(f"book/{path.stem}.html")
    numbers = re.findall(r"### (Exercise [\d.]+):", path.read_text("utf-8"))
    assert [title.text.strip() for title in page.select(".exercise .caption-number")] == numbers
    assert len(page.select(".solution.dropdown")) == len(numbers) >= 3


def test_the_menu_opens_on_a_phone(new_page, address):
    page = new_page(**PHONE)
    open_page(page, address + "book/start.html")
    page.locator(".primary-toggle:visible").click()
    page.locator("dialog[open]").get_by_role("link", name="The umbrella").click()
    assert page.url.endswith("01-umbrella.html")


def test_search_finds_a_chapter(new_page, address):
    page = new_page()
    page.goto(address + "search.html?q=leakage")
    link = page.locator("#search-results a[href*='07-tuning']").first
    assert "Tuning" in link.inner_text()


@pytest.mark.parametrize("source", sorted(SOURCES.glob("*.ipynb")), ids=lambda path: path.stem)
def test_only_the_students_copy_is_published(source):
    name = f"book/assignments/{source.stem}"
    page = soup(f"{name}.html")
    link = page.select_one("a.btn-download-source-button")["href"]
    download = nbformat.read(HTML / urljoin(name, link), as_version=4)
    assert download == student_copy(nbformat.read(source, as_version=4))
    assert "assert" not in page.article.text
    assert not page.select(".cell_output")


def test_no_solution_is_in_the_search_index_or_any_other_file():
    # Each of these words is in one assignment's solution or hidden test, and nowhere else.
    sources = "".join(path.read_text("utf-8") for path in SOURCES.glob("*.ipynb"))
    files = [path for path in HTML.rglob("*") if path.suffix in (".html", ".ipynb", ".js", ".md")]
    published = "".join(path.read_text("utf-8") for path in files if "_static" not in path.parts)
    for secret in ("_mixed / ", "_of_truth", "_plain", "fools"):
        assert secret in sources
        assert not re.search(rf"(?<![a-z]){secret}|\"fool\"", published)


def test_the_pdf_has_every_page_and_unfolded_solutions(browser, address, tmp_path):
    write_pdf(browser, address, tmp_path / "book.pdf")
    book = PdfReader(tmp_path / "book.pdf")
    assert len(book.outline) == len(page_names())
    text = " ".join(" ".join(page.extract_text() for page in book.pages[:15]).split())
    assert "Use the other column of the joint table" in text
    assert "What you observe" not in text
