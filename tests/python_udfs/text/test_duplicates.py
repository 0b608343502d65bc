import random

import numpy as np
import pyarrow as pa
import pyarrow.csv
import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.planted import WORDS
from support.studies import private_sql, run_stages, write_study
from topicproof.python_udfs.text import small_edits, wording
from topicproof.python_udfs.text.duplicates import find_repeats
from topicproof.settings.text import Text

TWEET = "The night bus from the harbour was cancelled again and nobody told the people waiting in the rain"
LETTER = " ".join(WORDS[:100])


def repeats(*texts, **settings):
    originals, kinds = find_repeats(pa.array(texts, pa.large_string()), Text(**settings))
    return list(zip(originals.tolist(), kinds, strict=True))


@pytest.mark.parametrize(
    ("original", "copy", "kind"),
    [
        ("Very good", " very\u00a0 GOOD\n", "duplicate"),
        ("Very good", "Very good!!", "near duplicate"),
        ("Don't know, sorry", "dont know - sorry.", "near duplicate"),
        (f"{TWEET} http://t.co/a", f"{TWEET} https://t.co/b via @ann", "near duplicate"),
        (TWEET, f"RT @ann: {TWEET}", "retweet"),
        (TWEET, f'RT @bo: RT @ann "{TWEET}"', "retweet"),
        (TWEET, f"RT @ann: {TWEET[:60]}…", "retweet"),
        (TWEET, f"RT @ann: {TWEET[:60]} ...", "retweet"),
        (TWEET, f"RT @ann: {TWEET[:58]}\ufffd?\ufffd", "retweet"),
        (f"{TWEET} http://t.co/a", f"RT @ann: {TWEET} htt…", "retweet"),
        (f"{TWEET} at the stop", f"{TWEET} at the very stop", "near duplicate"),
        (LETTER, LETTER.replace(WORDS[50], "changed"), "near duplicate"),
    ],
)
def test_a_repeat_names_its_original_and_kind(original, copy, kind):
    assert repeats("Something else", original, copy) == [(0, None), (1, None), (1, kind)]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("staff were helpful", "staff were not helpful"),
        ("staff were helpful", "staff were helpful but slow"),
        ("nurses praised doctors", "doctors praised nurses"),
        ("the food :)", "the food :("),
        ("the food 👍", "the food 👎"),
        ("I rate it -1", "I rate it 1"),
        ("waited 1.5 hours", "waited 15 hours"),
        ("waited .5 hours", "waited 5 hours"),
        ("@ann won the debate last night", "@bo won the debate last night"),
        ("look http://t.co/a", "look http://t.co/b"),
        ("RT was painful", "was painful"),
        (TWEET, f"So untrue RT @ann: {TWEET}"),
        (TWEET, "RT @ann: The night…"),
        (TWEET, f"{TWEET[:60]}..."),
        (f"{TWEET} {TWEET} by the car park", f"{TWEET} {TWEET} by the food stall"),
        (f"{TWEET} {TWEET} on Monday", f"{TWEET} {TWEET} on Friday"),
        (f"{LETTER} staff were helpful", f"{LETTER} staff weren’t helpful"),
        (f"{LETTER} staff were helpful", f"{LETTER} staff were unhelpful"),
        (f"I support {LETTER}", f"I oppose {LETTER}"),
    ],
)
def test_texts_that_differ_in_what_matters_stay_apart(one, other):
    assert repeats(one, other) == [(0, None), (1, None)]


def test_a_tweet_goes_before_its_retweets_and_without_it_the_fullest_retweet_is_modelled():
    retweets = [f"RT @a: {TWEET[:50]}…", f"RT @b: RT @a: {TWEET[:70]}…", f"RT @a: {TWEET}", f"RT @a: {TWEET}"]
    assert repeats(*retweets, TWEET) == [(4, "retweet")] * 4 + [(4, None)]
    assert repeats(*retweets) == [(2, "retweet"), (2, "retweet"), (2, None), (2, "retweet")]
    assert repeats(*retweets[:2]) == [(1, "retweet"), (1, None)]


def test_a_short_stump_that_begins_two_texts_joins_neither():
    start = "I think that the debate was"
    assert repeats(f"{start} won", f"{start} lost", f"RT @a: {start}…") == [(0, None), (1, None), (2, None)]


def test_small_edits_do_not_add_up():
    words, texts = WORDS[:100], []
    for place in range(100):
        texts.append(" ".join(words))
        words[place] = WORDS[100 + place]
    found = repeats(*texts)
    assert all(0 <= index - original <= 1 for index, (original, _) in enumerate(found))
    assert sum(kind is not None for _, kind in found) >= 45


def test_each_kind_can_be_turned_off():
    texts = TWEET, TWEET, f"{TWEET}!", f"RT @a: {TWEET}"
    assert [kind for _, kind in repeats(*texts, remove_duplicates=False)] == [None] * 4
    assert [kind for _, kind in repeats(*texts, remove_retweets=False)] == [None, "duplicate", "near duplicate", None]
    assert [kind for _, kind in repeats(*texts, remove_near_duplicates=False)] == [None, "duplicate", None, "retweet"]


def test_planted_edits_are_found_whatever_the_block_size(monkeypatch):
    generator = random.Random(0)
    originals = [generator.choices(WORDS, k=generator.randint(40, 200)) for _ in range(300)]
    copies = [list(words) for words in originals]
    for words in copies:
        for _ in range(len(words) // 40):
            words.insert(generator.randrange(len(words)), "extra")
    texts = [" ".join(words) for words in originals + copies]
    expected = [(n, None) for n in range(300)] + [(n, "near duplicate") for n in range(300)]
    assert repeats(*texts) == expected
    monkeypatch.setattr(wording, "_BLOCK_BYTES", 10_000)
    assert repeats(*texts) == expected


@given(st.lists(st.integers(0, 2), min_size=6, max_size=14), st.lists(st.integers(0, 2), min_size=6, max_size=14))
def test_the_banded_alignment_agrees_with_a_full_one(one, other):
    cost = np.array([1, 1, 2], np.int8)
    table = np.add.outer(np.append(0, cost[one].cumsum()), np.append(0, cost[other].cumsum()))
    for i, j in np.ndindex(len(one), len(other)):
        options = [table[i, j + 1] + cost[one[i]], table[i + 1, j] + cost[other[j]]]
        table[i + 1, j + 1] = min(options + [table[i, j]] * (one[i] == other[j]))
    words, offsets = np.array(one + other, np.uint32), np.cumsum([0, len(one), len(other)])
    for per_edit in (1, 2, 3):
        roots, rivals = np.arange(2), np.zeros((2, 1), np.int32)
        small_edits._join_originals(words, cost[words], offsets, rivals, per_edit, roots, np.empty(15, int))
        assert (roots[1] == 0) == (table[-1, -1] <= min(len(one), len(other)) // per_edit)


PIECES = ["RT @a: ", "…", " ", "", "!", "http://t.co/a", "one two three ", "four five six ", "é", "\n", TWEET]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=5).map("".join), max_size=12))
def test_an_original_is_never_a_repeat(texts):
    found = repeats(*texts)
    assert all(found[original] == (original, None) for original, _ in found)
    assert all((kind is None) == (original == index) for index, (original, kind) in enumerate(found))


def test_the_kind_is_the_reason_for_exclusion(tmp_path):
    texts = [f"RT @a: {TWEET}", TWEET, TWEET, f"{TWEET}!", "The bus to the harbour leaves at night"]
    study = write_study(tmp_path, documents=[{"doc_id": f"d{n}", "text": text} for n, text in enumerate(texts)])
    run_stages(study)
    query = "select excluded_reason from fitted.documents where duplicate_of = 'd1' order by doc_id"
    assert private_sql(study, query).excluded_reason.tolist() == ["retweet", "duplicate", "near duplicate"]


def test_most_real_retweets_are_left_out(shared):
    options = pyarrow.csv.ParseOptions(newlines_in_values=True)
    tweets = pyarrow.csv.read_csv(shared / "corpora/gop_debate_tweets/documents.csv.gz", parse_options=options)
    texts = tweets["text"].to_pylist()
    modelled = [text for text, (_, kind) in zip(texts, repeats(*texts), strict=True) if kind is None]
    assert len(set(modelled)) == len(modelled) < len(set(texts)) - 200
