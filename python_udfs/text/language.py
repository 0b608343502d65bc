"""The spaCy tokenizer or trained pipeline, stop words and lemmas of a language."""

from collections.abc import Callable
from functools import cache

import pyarrow as pa
import pyarrow.compute as pc
import simplemma
import spacy
from spacy.language import Language

from topicproof.errors import InputError
from topicproof.settings.text import Text

# spaCy needs a further package to split these. Where spaces part the words, its general rules do.
_NEED_A_SEGMENTER = {"ja", "ko", "th", "vi", "zh"}
_UNSPACED_RUN = r"[\p{Han}\p{Hiragana}\p{Katakana}]{6}|[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]{16}"

# What NLTK's English list adds to spaCy's: two words, and the stumps of contractions.
_MORE_ENGLISH_STOP_WORDS = {"having", "theirs", "s", "t", "d", "m", "ll", "ve", "don", "ain"}


def _language_class(code: str) -> type[Language]:
    try:
        return spacy.util.get_lang_class(code)
    except ImportError:
        raise InputError(
            f'study.toml, text.language: "{code}" is not a language that spaCy knows. '
            'Use a code such as "en" or "de", or "xx" for any language with spaces between its words.'
        ) from None


@cache
def blank_pipeline(language: str, split_contractions: bool = True) -> Language:
    nlp = _language_class("xx" if language in _NEED_A_SEGMENTER else language)()
    # English rules read "id" as "I'd" and "wed" as "we'd".
    nlp.tokenizer.rules = {  # type: ignore[union-attr]
        text: pieces
        for text, pieces in (nlp.tokenizer.rules or {}).items()  # type: ignore[union-attr]
        if text.lower() not in ("id", "wed") and (split_contractions or len(pieces) == 1)
    }
    return nlp


@cache
def trained_pipeline(name: str) -> Language:
    try:
        return spacy.load(name, exclude=["parser", "senter"])
    except OSError:
        raise InputError(
            f'study.toml, text.pipeline: the spaCy pipeline "{name}" is not installed, and is no folder. '
            f"Install it with: python -m spacy download {name}"
        ) from None


def stop_words_of(language: str) -> set[str]:
    words = {word.lower() for word in _language_class(language).Defaults.stop_words}
    return words | _MORE_ENGLISH_STOP_WORDS if language == "en" else words


def lemmatizer_of(language: str) -> Callable[[str], str]:
    """Dictionary lemmas. Words stay as they are in a language that simplemma lacks."""
    try:
        simplemma.lemmatize("a", lang=language)
    except ValueError:
        return lambda word: word
    # Two letters are more often an abbreviation than an inflection.
    return lambda word: simplemma.lemmatize(word, lang=language) if len(word) > 2 else word


def require_spaces(texts: pa.Array, settings: Text) -> None:
    """Refuse a corpus whose words cannot be told apart; its topics would be junk."""
    unspaced = pc.sum(pc.match_substring_regex(texts, _UNSPACED_RUN)).as_py() or 0
    if not settings.pipeline and unspaced > len(texts) / 5:
        raise InputError(
            f"{unspaced:,} of {len(texts):,} texts are in a script without spaces between words, such as "
            "Chinese, Japanese or Thai. Name a trained spaCy pipeline that can split them under [text], "
            'as in pipeline = "zh_core_web_sm", or put spaces between the words first.'
        )
