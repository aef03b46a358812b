"""`make quizzes`: the chapters' quizzes as files that Moodle and Canvas import."""

import re
import shutil
import textwrap
from html import escape
from pathlib import Path
from string import ascii_lowercase
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import nbformat
from text2qti.config import Config
from text2qti.err import Text2qtiError
from text2qti.qti import QTI
from text2qti.quiz import Quiz

from .course import CHAPTER_FILES, course_pages, course_title, page_title
from .markdown import reader
from .quiz import Question, QuizError, quiz_of
from .site import ROOT

# Moodle's MathJax filter does not look for single dollars.
MOODLE = reader(lambda tex: rf"\({escape(tex)}\)", lambda tex: rf"<p>\[{escape(tex)}\]</p>")


def write_quizzes(chapters: list[Path], folder: Path) -> list[Path]:
    """Replace the folder's files, unless a quiz is malformed. Returns the chapters with a quiz."""
    quizzes, files, exported = {}, {}, []
    for path in chapters:
        notebook = nbformat.read(path, as_version=4)
        try:
            if questions := quiz_of(notebook):
                title = _title(path)
                quizzes[title] = questions
                files[f"canvas-{path.stem}.zip"] = canvas_zip(title, questions)
                exported.append(path)
        except (QuizError, Text2qtiError) as error:
            raise QuizError(f"{path.name}: {error}") from error
    if not quizzes:
        raise QuizError("No chapter has a quiz. See book/appendix/lectures.md for its form.")
    files["moodle.xml"] = moodle_xml(quizzes)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return exported


def _title(path: Path) -> str:
    """The chapter's number keeps its leading zero, because the platforms sort by name."""
    return f"{path.stem.split('-')[0]} {title}" if (title := page_title(path)) else path.stem


def moodle_xml(quizzes: dict[str, list[Question]]) -> bytes:
    """A question bank in Moodle XML, with a category for each title."""
    bank = Element("quiz")
    for title, questions in quizzes.items():
        category = SubElement(SubElement(bank, "question", type="category"), "category")
        # A single slash would start a subcategory.
        levels = (name.replace("/", "//") for name in (course_title(), title))
        SubElement(category, "text").text = "/".join(levels)
        for question in questions:
            item = SubElement(bank, "question", type="multichoice")
            SubElement(SubElement(item, "name"), "text").text = _name(title, question)
            _add_html(item, "questiontext", question.text)
            SubElement(item, "single").text = "true"
            SubElement(item, "shuffleanswers").text = "true"
            SubElement(item, "answernumbering").text = "ABCD"
            for option in question.options:
                answer = _add_html(item, "answer", option.text)
                answer.set("fraction", "100" if option.is_right else "0")
                _add_html(answer, "feedback", option.feedback)
    indent(bank)
    return tostring(bank, encoding="utf-8", xml_declaration=True)


def _add_html(parent: Element, tag: str, markdown: str) -> Element:
    element = SubElement(parent, tag, format="html")
    SubElement(element, "text").text = MOODLE.render(markdown).strip()
    return element


def canvas_zip(title: str, questions: list[Question]) -> bytes:
    """One practice quiz in QTI 1.2, which text2qti makes from its own plain text format."""
    lines = [f"Quiz title: {title}", "Shuffle answers: true"]
    for question in questions:
        lines += [f"Title: {_name(title, question)}", _entry(f"{question.number}.", question.text)]
        for letter, option in zip(ascii_lowercase, question.options, strict=False):
            marker = f"*{letter})" if option.is_right else f"{letter})"
            lines += [_entry(marker, option.text), _entry("...", option.feedback)]
    qti = QTI(Quiz("\n".join(lines) + "\n", config=Config()))
    # text2qti has no option for these. Its <assignment> would be a column in the gradebook.
    settings = re.sub(r"(?s)<assignment .*</assignment>", "", qti.assessment_meta)
    settings = settings.replace("<quiz_type>assignment<", "<quiz_type>practice_quiz<")
    qti.assessment_meta = settings.replace("<allowed_attempts>1<", "<allowed_attempts>-1<")
    return qti.zip_bytes()


def _entry(marker: str, markdown: str) -> str:
    """The marker, and then text whose lines all start in the same column."""
    return marker + textwrap.indent(markdown, " " * (len(marker) + 1))[len(marker) :]


def _name(title: str, question: Question) -> str:
    return f"{title}, question {question.number}"


if __name__ == "__main__":
    target = ROOT / "_build" / "quizzes"
    sources = course_pages(CHAPTER_FILES)
    try:
        written = write_quizzes(sources, target)
    except QuizError as problem:
        raise SystemExit(str(problem)) from None
    for source in sorted(set(sources) - set(written)):
        print(f"{source.name} has no quiz.")
    print(f"Wrote the quizzes of {len(written)} chapters to {target.relative_to(ROOT)}")
