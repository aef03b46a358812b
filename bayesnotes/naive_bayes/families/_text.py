"""A column of texts, in which every word is a clue. Our rule finds them, or a CountVectorizer."""

from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.base import clone
from sklearn.feature_extraction.text import CountVectorizer

from ...basics import Label, State, quote, warn
from ...columns import WORD_PATTERNS, find_words, needs_the_rule
from ...inputs import Features, Training, is_word_list
from ._counts import Multinomial
from ._family import shares
from ._tallies import Sample

MOST_TEXTS_READ = 100
# With the defaults of these options, a vectorizer looks for runs of letters and digits.
USUAL = ["analyzer", "input", "preprocessor", "strip_accents", "token_pattern", "tokenizer"]


class NoWordsError(ValueError):
    """A vectorizer has found no word, or has thrown them all away."""


class Text(Multinomial):
    """The multinomial distribution, over the words of the training texts."""

    name = "text"
    holds = "text"
    one_per_column = True
    estimates_on_demand = True

    def count(self, features: Features, training: Training) -> list:
        words_of = self.word_finder()
        tallies: list[Counter[str]] = [Counter() for _ in training.classes]
        rows = features.texts(self.positions[0]), training.codes.tolist(), training.weights.tolist()
        for text, k, weight in zip(*rows, strict=True):
            words = words_of(text)
            tallies[k].update(
                words if weight == 1 else {w: n * weight for w, n in Counter(words).items()}
            )
        return tallies

    def estimate(self, tallies: list) -> None:
        self.vocabulary = {word: i for i, word in enumerate(sorted(set().union(*tallies)))}
        counts = np.array([[tally.get(word, 0) for word in self.vocabulary] for tally in tallies])
        self.probability = shares(counts, self.options.alpha)
        if not self.vocabulary:
            warn(
                f"No word was found in column {quote(self.columns[0])}, so it is no clue. A word "
                "has at least two letters or digits. For single letters or signs, declare the "
                "column 'categorical', or give it a CountVectorizer(analyzer='char')."
            )

    def __getattr__(self, name: str) -> Any:
        """Estimate on demand. Going through every known word after each batch would be slow."""
        if name not in ("vocabulary", "probability", "fitted"):
            raise AttributeError(name)
        try:
            self.estimate(self.tallies)
        except NoWordsError as error:
            warn(f"{error} More batches may bring some.")
        return object.__getattribute__(self, name)

    def word_finder(self) -> Callable[[str], list[str]]:
        """The function from a text to its words."""
        return find_words

    def rule_for_a_browser(self) -> State:
        """The same rule, as the live explanation's script takes it."""
        return {"patterns": WORD_PATTERNS}

    def read(self, features: Features) -> sparse.csr_array:
        """A row per text, with its count of each known word."""
        words_of, place_of = self.word_finder(), self.vocabulary.get
        places, ends = [], [0]
        for text in features.texts(self.positions[0]):
            places += [i for i in map(place_of, words_of(text)) if i is not None]
            ends.append(len(places))
        ones = np.ones(len(places), dtype=int)
        return sparse.csr_array((ones, places, ends), (len(features), len(self.vocabulary)))

    def parameters(self, column: int) -> dict[Label, np.ndarray]:
        return {word: self.probability[:, i] for word, i in sorted(self.vocabulary.items())}

    @property
    def cells_per_row(self) -> int:
        return max(1, len(self.vocabulary))


def _is_usual(vectorizer: CountVectorizer) -> bool:
    usual = CountVectorizer()
    return all(getattr(vectorizer, name) == getattr(usual, name) for name in USUAL)


class VectorizerWords(Text):
    """With the plain vectorizer. A text column that was stored in format 2 keeps that rule."""

    @property
    def vectorizer(self) -> CountVectorizer:
        return CountVectorizer()

    def word_finder(self) -> Callable[[str], list[str]]:
        return self.vectorizer.build_analyzer()

    def rule_for_a_browser(self) -> State:
        own = self.vectorizer
        if type(own) is not CountVectorizer or not _is_usual(own):
            raise ValueError(
                f"A browser cannot find the words of column {quote(self.columns[0])} as its "
                f"vectorizer does. It needs a plain CountVectorizer without {', '.join(USUAL)}."
            )
        rules = {"lowercase": own.lowercase, "once": own.binary, "lengths": own.ngram_range}
        return rules | {"stop": sorted(own.get_stop_words() or ())}


class OwnWords(VectorizerWords):
    """With the user's vectorizer. Its vocabulary may depend on all the texts, so they are kept.

    A tally is a list with a sample per batch, so that a batch need not copy the earlier texts.
    """

    def count(self, features: Features, training: Training) -> list[list[Sample]]:
        texts = np.array(self._texts(features), dtype=object)[:, None]
        return [[Sample(*own)] for own in training.by_class(texts)]

    def estimate(self, tallies: list) -> None:
        samples = [sample for tally in tallies for sample in tally]
        texts = np.concatenate([sample.values[:, 0] for sample in samples])
        weights = np.concatenate([sample.weights for sample in samples])
        sizes = [sum(len(sample.weights) for sample in tally) for tally in tallies]
        codes = np.repeat(range(len(tallies)), sizes)
        self._warn_of_cut_words(texts)
        self.fitted = clone(self.template)
        try:
            counts = self.fitted.fit_transform(texts)
        except ValueError as error:
            if isinstance(error, TypeError):  # scikit-learn's error for a bad option is both.
                raise
            self.vocabulary, self.probability = {}, np.ones((len(tallies), 0))
            raise NoWordsError(f"Column {quote(self.columns[0])} has no words: {error}.") from error
        self.vocabulary = self.fitted.vocabulary_
        totals = Training(self.classes, codes, weights).totals(counts)
        self.probability = shares(totals, self.options.alpha)

    @property
    def vectorizer(self) -> CountVectorizer:
        return self.fitted

    def read(self, features: Features) -> sparse.csr_array:
        if not self.vocabulary:
            return sparse.csr_array((len(features), 0))
        return sparse.csr_array(self.fitted.transform(self._texts(features)))

    def _texts(self, features: Features) -> list[str]:
        """A function of the user's would get a list of words joined up, and take its letters."""
        steps = self.template.analyzer, self.template.tokenizer, self.template.preprocessor
        if any(map(callable, steps)) and any(map(is_word_list, features.column(self.positions[0]))):
            name = quote(self.columns[0])
            raise TypeError(
                f"Column {name} holds lists of words, and a text column needs strings. Join them "
                f"with X[{name}].str.join(' '), and use CountVectorizer(analyzer=str.split)."
            )
        return features.texts(self.positions[0])

    def _warn_of_cut_words(self, texts: np.ndarray) -> None:
        some = [text for text in texts[:: 1 + len(texts) // MOST_TEXTS_READ] if text]
        if _is_usual(self.template) and 2 * sum(map(needs_the_rule, some)) > len(some):
            warn(
                f"CountVectorizer cannot find the words of column {quote(self.columns[0])}, which "
                "have separate marks or no spaces. Use 'text', or give it analyzer='char'."
            )

    @staticmethod
    def takes(kind: object) -> bool:
        return isinstance(kind, CountVectorizer)
