"""Which of a chapter's parts become slides. All its prose is in the speaker's notes."""

import re
from dataclasses import dataclass, field
from itertools import groupby

from nbformat import NotebookNode

from ..quiz import Question
from .fitting import pages
from .parts import Part, parts_of
from .prose import words

RECAP_WORDS = 70
BOXES = {"Guess first": "guess", "A common mistake": "mistake"}
UP_TO_LAST_QUESTION = re.compile(r'.*\?[*"]*', re.DOTALL)


@dataclass
class Slide:
    """`exhibit` is HTML. The heading, the text and the notes are Markdown."""

    kind: str
    heading: str
    text: str = ""
    exhibit: str = ""
    question: Question | None = None
    notes: list[str] = field(default_factory=list)


@dataclass
class Deck:
    title: str
    slides: list[Slide]
    left_out: list[str]


def deck_of(notebook: NotebookNode) -> Deck:
    parts = list(parts_of(notebook))
    if not parts or parts[0].kind != "heading":
        raise ValueError("A chapter has to begin with its title, as a Markdown heading.")
    title, *parts = parts
    parts = _without_unwanted_exhibits(parts)
    slides = [Slide("title", title.text, _opening_question(parts))]
    heading, waiting, section_has_slide = title.text, [], True
    # A part that belongs to no group stands alone.
    for _, (part, *rest) in groupby(parts, lambda part: part.group or object()):
        if part.kind == "heading":
            heading, section_has_slide = part.text, False
            continue
        new = _exhibit_slides(heading, [part, *rest]) if part.group else _text_slides(heading, part)
        waiting += [note for one in (part, *rest) for note in _notes(one)]
        slides += new
        # Prose goes with the slide before it, unless it opens a section.
        if section_has_slide := section_has_slide or bool(new):
            (new[0] if new else slides[-1]).notes += waiting
            waiting = []
    slides[-1].notes += waiting
    left_out = [part.text for part in parts if part.kind == "left out"]
    return Deck(title.text, slides, left_out)


def _without_unwanted_exhibits(parts: list[Part]) -> list[Part]:
    """Where there are slide cells, they alone say which exhibits are shown."""
    wanted = {part.group for part in parts if part.kind == "slide"}
    return [part for part in parts if not wanted or not part.group or part.group in wanted]


def _opening_question(parts: list[Part]) -> str:
    """The first paragraph that asks something, if it comes before the first section."""
    for part in parts:
        if part.kind == "heading":
            break
        asked = UP_TO_LAST_QUESTION.match(part.text)
        if part.kind == "paragraph" and asked:
            return asked[0]
    return ""


def _exhibit_slides(heading: str, parts: list[Part]) -> list[Slide]:
    """An output in several pieces takes a slide for each, under the same words."""
    pieces: list[tuple[str, str]] = [(part.kind, piece) for part in parts for piece in part.pieces]
    text = ""
    if parts[0].kind == "slide":
        heading, text, pieces = parts[0].title, parts[0].text, pieces or [("words", "")]
    return [
        Slide(kind, f"{heading} ({i}/{len(pieces)})" if len(pieces) > 1 else heading, text, piece)
        for i, (kind, piece) in enumerate(pieces, 1)
    ]


def _text_slides(heading: str, part: Part) -> list[Slide]:
    if part.question:
        return [Slide("quiz", f"Question {part.question.number}", question=part.question)]
    if part.title in BOXES:
        return [Slide(BOXES[part.title], part.title, part.text)]
    if part.kind == "list" and heading == "Recap":
        filled = pages(part.pieces, words, RECAP_WORDS)
        return [Slide("recap", heading, "\n".join(items)) for items in filled]
    return []


def _notes(part: Part) -> list[str]:
    if part.question:
        return [f"{option.text} {option.feedback}" for option in part.question.options]
    if part.kind == "left out":
        return [f"*Left out of the slides: {part.text}.*"]
    if part.kind == "slide" or not part.text:
        return []
    return [f"**{part.title}.** {part.text}" if part.title else part.text]
