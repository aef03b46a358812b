import copy
import re
from collections import Counter

import nbformat
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from tools.publish.quiz import Option, Question, QuizError, quiz_of
from tools.publish.quiz_cells import fold_quiz, for_notebook, for_page
from tools.publish.student_notebook import BOOK, student_notebook

from .quizzes import AWKWARD, PLAIN, chapter


@pytest.mark.parametrize("number", range(1, 18))
def test_each_of_the_courses_chapters_has_three_to_five_questions(number):
    """A chapter that a teacher adds needs no quiz, and may share a number with one of ours."""
    paths = BOOK.glob(f"{number:02}-*.ipynb")
    assert any(3 <= len(quiz_of(nbformat.read(path, as_version=4))) <= 5 for path in paths)


def test_no_pattern_of_place_length_or_wording_pays():
    paths = [path for number in range(1, 18) for path in BOOK.glob(f"{number:02}-*.ipynb")]
    questions = [one for path in paths for one in quiz_of(nbformat.read(path, as_version=4))]
    # Guessing gets a third right. The best place for each question's number gets a little more.
    places = Counter(
        (one.number, [o.is_right for o in one.options].index(True)) for one in questions
    )
    best = [max(n for (at, _), n in places.items() if at == number) for number in range(1, 5)]
    assert sum(best) < len(questions) / 2
    by_length = [sorted(one.options, key=lambda option: len(option.text)) for one in questions]
    ranks = Counter([option.is_right for option in options].index(True) for options in by_length)
    assert max(ranks.values()) < 0.45 * len(questions)
    cautious = re.compile(r"(?i)cannot (tell|say)|can't|depends|not yet|not necessarily|^no\b")
    options = [option for one in questions for option in one.options]
    rights = [option.is_right for option in options if cautious.search(option.text)]
    assert sum(rights) <= len(rights) / 2


def test_a_question_is_read_without_its_bindings():
    wrong = Option("The joint.", "It is the prior times a probability.", False)
    right = Option("The prior.", "Multiplying cannot add to it.", True)
    [question] = quiz_of(chapter("Some words first.", PLAIN))
    assert question == Question(1, "Which is the larger?", (wrong, right), cell=3)


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("[x]", "[ ]", "exactly one option marked .x., and has 0"),
        ("[ ]", "[X]", "exactly one option marked .x., and has 2"),
        ("Which is the larger?", "", "no text before"),
        ("The joint.", "The prior.", "the same option twice"),
        ("- [ ] The joint.", "", "at least two options"),
        ("joint.\n\n", "joint.\n", 'paragraph after "The joint."'),
        ("times\n", "times\n\n", 'paragraph after "The joint."'),
        ("  Multiplying", "Multiplying", 'paragraph after "The prior."'),
        ("- [ ] The joint.", "- [] A slip.\n\n  Why.\n- [ ] The joint.", "is no option"),
        ("- [x]", "* [x]", "is no option"),
        ("- [", "* [", "is no option"),
    ],
)
def test_a_malformed_question_is_named(old, new, problem):
    with pytest.raises(QuizError, match=rf"Question 2 of the quiz \(cell 4\) .*{problem}"):
        quiz_of(chapter(AWKWARD, PLAIN.replace(old, new)))


@pytest.mark.parametrize("own", [[], ["1. What is a prior?"], ["Do:\n\n- [x] this\n- [ ] that"]])
def test_an_authors_own_section_is_no_quiz(own):
    notebook = chapter(*own)
    before = copy.deepcopy(notebook)
    fold_quiz(notebook, for_page)
    assert quiz_of(notebook) == []
    assert notebook == before


def test_a_task_list_that_looks_like_a_question_is_still_published():
    notebook = chapter(tasks := "- [ ] Revise.\n\n  Take an hour.")
    with pytest.warns(UserWarning, match="Question 1 .* left as it was typed"):
        fold_quiz(notebook, for_page)
    assert notebook.cells[2].source == tasks


def test_an_option_in_a_notebook_keeps_its_text_code_and_maths():
    [question] = quiz_of(chapter(AWKWARD))
    page = BeautifulSoup(MarkdownIt().render(for_notebook(question)), "html.parser")
    assert [summary.text for summary in page.select("summary")] == [
        r"A. Yes: $p_1\lt q_1$ and $r^* = 5\%$, not $r^*$.",
        'B. It costs $5 or $6, by x["<i>"].',
        "C. 1",
    ]


def test_a_students_notebook_has_the_verdicts_only_inside_shut_options():
    path = BOOK / "01-umbrella.ipynb"
    text = "\n\n".join(cell.source for cell in student_notebook(path, None).cells)
    quiz = text[text.index("## Quiz") : text.index("## Exercises")]
    page = BeautifulSoup(MarkdownIt().render(quiz), "html.parser")
    questions = quiz_of(nbformat.read(path, as_version=4))
    verdicts = [option.verdict for question in questions for option in question.options]
    shut = [option.extract() for option in page.select("details:not([open])")]
    assert [option.blockquote.strong.text for option in shut] == verdicts != []
    assert not any(word in page.text for word in ("Right.", "Wrong.", "[x]"))
