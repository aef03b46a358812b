import base64
import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image

from tools.publish import remove_bindings
from tools.publish.slides.deck import deck_of
from tools.publish.slides.fitting import pages, split_picture
from tools.publish.slides.prose import MARKDOWN


def deck(*cells):
    cells = [new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    return deck_of(new_notebook(cells=[new_markdown_cell("# Title\n\n## Section"), *cells]))


def slide_cell(text):
    return new_markdown_cell(text, metadata={"tags": ["slide"]})


def shows(value, source="code", **metadata):
    data = {"text/html": value.to_html()} if hasattr(value, "to_html") else {"text/plain": value}
    return new_code_cell(source, outputs=[new_output("display_data", data)], metadata=metadata)


TABLE = pd.DataFrame({"share": [0.25]})


def test_the_title_slide_ends_with_the_opening_question():
    cell = new_markdown_cell("# Rain\n\nNo question.\n\nIt is grey. Will it rain? We shall see.")
    [slide] = deck_of(new_notebook(cells=[cell])).slides
    assert (slide.heading, slide.text) == ("Rain", "It is grey. Will it rain?")


def test_a_slide_cell_shows_its_words_and_the_output_right_after_it():
    point = slide_cell("### It is a quarter\n\nSee 1 row.\n<!-- verify\n1 = one\n-->")
    _, slide = deck("We count.", point, shows(TABLE), "So it is.").slides
    assert (slide.heading, slide.text) == ("It is a quarter", "See 1 row.")
    assert "0.25" in slide.exhibit
    assert slide.notes == ["We count.", "So it is."]


def test_slide_cells_leave_out_all_else_but_the_boxes_and_the_recap():
    made = deck(
        slide_cell("### Words alone\n\n- One\n- Two"),
        "A **term**.\n\n$$\na\n$$\n\n- A list\n\n> **Guess first.** How many?",
        shows(TABLE),
        shows("a line\n" * 20),
        "> **An aside.** Hm.\n\n> **A common mistake.** Oh.\n\n## Recap\n\n- All\n- Done",
    )
    assert [(slide.kind, slide.text, slide.exhibit) for slide in made.slides[1:]] == [
        ("words", "- One\n- Two", ""),
        ("guess", "How many?", ""),
        ("mistake", "Oh.", ""),
        ("recap", "- All\n- Done", ""),
    ]
    assert made.left_out == []


def test_a_chapter_without_slide_cells_gets_its_exhibits_under_their_headings():
    slides = deck("A **term**.", shows(TABLE), "## Next\n\nSo:\n\n$$\na\n$$").slides[1:]
    assert [(slide.kind, slide.heading, slide.text) for slide in slides] == [
        ("table", "Section", ""),
        ("formula", "Next", ""),
    ]


def test_a_slide_needs_its_point():
    with pytest.raises(ValueError, match="Cell 2 is a slide"):
        deck(slide_cell("No heading."))


def test_readers_get_no_slide_cells():
    notebook = new_notebook(cells=[slide_cell("### A point"), new_markdown_cell("Prose.")])
    remove_bindings(notebook)
    assert [cell.source for cell in notebook.cells] == ["Prose."]


@pytest.mark.parametrize("start", ["## Exercises", "### Exercise 1.1: Rain\nHow?", "#### Solution"])
def test_exercises_and_solutions_stay_out(start):
    assert deck(start, slide_cell("### A secret"), shows(TABLE)) == deck()


def test_a_tag_leaves_a_cell_out():
    prose = new_markdown_cell("> **Guess first.** How many?", metadata={"tags": ["no-slide"]})
    assert deck(prose, shows(TABLE, tags=["no-slide"])) == deck()


@pytest.mark.parametrize(("value", "has_code"), [("array([1e-05])", True), ("mean 0.2", False)])
def test_code_is_shown_only_with_a_bare_value(value, has_code):
    assert ("a &lt; b" in deck(shows(value, "a < b")).slides[1].exhibit) == has_code


def test_a_long_table_continues_with_its_headings_and_labels():
    index = pd.MultiIndex.from_product([["wine", "beer", "tea"], range(7)])
    table = pd.DataFrame({"code": [f"row{i}." for i in range(21)]}, index)
    slides = deck(shows(table)).slides[1:]
    assert [slide.heading for slide in slides] == [f"Section ({i}/3)" for i in (1, 2, 3)]
    assert all("<th>code</th>" in slide.exhibit for slide in slides)
    together = "".join(slide.exhibit for slide in slides)
    assert [together.count(code) for code in table["code"]] == [1] * 21
    assert together.count(">beer<") == 7


@pytest.mark.parametrize("value", [pd.DataFrame([[0.12345] * 20]), "a line\n" * 20])
def test_what_cannot_be_read_is_left_out_and_named(value):
    made = deck(shows(value))
    assert len(made.slides) == 1
    assert made.left_out[0].endswith("(cell 2)")


@pytest.mark.parametrize(("gap", "heights"), [(480, [480, 520]), (100, [])])
def test_a_tall_picture_is_cut_only_at_a_gap(gap, heights):
    pixels = np.full((1000, 9), 255, np.uint8)
    pixels[np.arange(1000) != gap, 4] = 0
    Image.fromarray(pixels).save(file := io.BytesIO(), "png")
    pieces = split_picture(base64.b64encode(file.getvalue()).decode())
    assert [Image.open(io.BytesIO(base64.b64decode(one))).height for one in pieces] == heights


def test_a_link_keeps_its_text_and_maths_stays_text_for_mathjax():
    assert (
        MARKDOWN.render("[See](a.ipynb) $a<b$")
        == '<p>See <span class="maths">\\(a&lt;b\\)</span></p>\n'
    )


@given(st.lists(st.integers(1, 15)))
def test_pages_keep_everything_in_order_and_within_the_limit(sizes):
    filled = pages(sizes, int, 10)
    assert [size for page in filled for size in page] == sizes
    assert all(sum(page) <= 10 or len(page) == 1 for page in filled)
