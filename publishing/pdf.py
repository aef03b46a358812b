"""One printable book: Chromium prints each page, and the pages are joined."""

import io
from html import escape
from pathlib import Path

from playwright.sync_api import Browser
from pypdf import PdfReader, PdfWriter

from .browser import ROOT, chromium, open_page, page_names, served

# Links within the book would point to the temporary server.
FOR_PRINT = """() => {
    document.querySelectorAll(".solution").forEach(box => box.classList.remove("toggle-hidden"));
    for (const link of document.querySelectorAll("a[href]")) {
        if (link.origin === location.origin) link.removeAttribute("href");
    }
}"""
NUMBER = (
    """<div style="width:100%;text-align:center;font-size:9px"><span class="pageNumber"/></div>"""
)
LINE = '<p>{}<span style="float:right">{}</span></p>'


def write_pdf(browser: Browser, address: str, path: Path) -> None:
    book, page = PdfWriter(), browser.new_page(color_scheme="light")
    starts = {}
    for name in page_names():
        open_page(page, address + name)
        page.evaluate(FOR_PRINT)
        title = page.locator("article h1").last.inner_text().rstrip("#")
        starts[title] = len(book.pages) + 1
        printed = page.pdf(
            format="A4",
            scale=0.85,
            print_background=True,
            margin={"top": "18mm", "bottom": "18mm", "left": "18mm", "right": "18mm"},
        )
        book.append(io.BytesIO(printed), outline_item=title)

    # The page numbers are printed on blank sheets, so that they run through the whole book.
    page.set_content('<p style="break-after:page">&nbsp;</p>' * len(book.pages))
    sheets = page.pdf(
        format="A4",
        display_header_footer=True,
        header_template="<span></span>",
        footer_template=NUMBER,
        margin={"bottom": "14mm"},
    )
    for sheet, number in zip(book.pages, PdfReader(io.BytesIO(sheets)).pages, strict=True):
        sheet.merge_page(number)
        sheet.compress_content_streams()
    lines = "".join(LINE.format(escape(title), start) for title, start in starts.items())
    page.set_content(f"<h1>{escape(next(iter(starts)))}</h1><h2>Contents</h2>{lines}")
    page.add_style_tag(content="body { font-family: sans-serif; margin: 25mm }")
    book.merge(0, io.BytesIO(page.pdf(format="A4")))
    book.write(path)
    page.close()


if __name__ == "__main__":
    target = ROOT / "_build" / "bayesnotes.pdf"
    with served() as address, chromium() as browser:
        write_pdf(browser, address, target)
    print(f"Wrote {target.relative_to(ROOT)}")
