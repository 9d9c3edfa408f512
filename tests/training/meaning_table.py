"""Trains the table behind search by meaning: `python -m tests.training.meaning_table`.

Needs the `train` extra, the corpus, and one download from Hugging Face. Run it again when the
stemmer changes, then raise the revision in `index/indexing/contents/manifest.py`.

A text's vector is the weighted sum of its stems' vectors. Each stem starts where MiniLM puts its
commonest spelling. It then learns from a game: given a title, the keywords or a few running
words, pick their paper out of a batch. Some of those words are hidden in the paper, and some are
swapped for what MiniLM takes for their synonyms, so related words have to do the work.
"""

import argparse
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from scipy import sparse
from tokenizers import Tokenizer

from index.indexing.contents.meaning import DIMENSIONS, TABLE_FILE, unit_length
from index.text.terms.analysis import is_content, stem, stems_of, words
from tests.bench.common import CORPUS, read_lines

MODEL = "Xenova/all-MiniLM-L6-v2"
FIRST_HELD_OUT_YEAR = 2026  # The lookup benchmark asks for papers of this year.
FEWEST_PAPERS = 3  # that must use a stem for it to get a row
COMMONER_STEMS = 12_000

EPOCHS = 12
BATCH = 1024  # papers
SHARPNESS = 12  # of the softmax over cosines
LEARNING_RATE = 0.3
TITLE_SHARE = 0.4  # of the clues
KEYWORD_SHARE = 0.2
RUNNING_STEMS = 24
HIDDEN_SHARE = 0.3  # of a clue's stems
SWAPPED_SHARE = 0.4
SYNONYMS = 4  # of each stem


class Example(NamedTuple):
    """One paper. Each part is an array of table rows, in reading order."""

    title: np.ndarray
    abstract: np.ndarray
    keywords: np.ndarray


def content_stems(text):
    return list(filter(is_content, stems_of(text)))


def papers_by_stem(papers):
    """How many papers use each stem that gets a row, the commonest first."""
    counts = Counter()
    for paper in papers:
        counts.update(set(content_stems(paper["abstract"])))
    ranked = sorted(counts, key=lambda term: (-counts[term], term))
    return {term: counts[term] for term in ranked if counts[term] >= FEWEST_PAPERS}


def commonest_spellings(papers):
    """By stem."""
    uses = Counter()
    for paper in papers:
        uses.update(words(paper["abstract"]))
    spellings = {}
    for word, _ in uses.most_common():
        spellings.setdefault(stem(word), word)
    return spellings


def minilm_vectors(spellings):
    """(spellings, 384): the mean of the model's outputs for each word, given alone."""
    model = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model_quantized.onnx"))
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
    tokenizer.padding = None
    encoder = tokenizer.compile()
    vectors = []
    for word in spellings:
        tokens = np.array([encoder.encode(word).ids], np.int64)  # (1, tokens)
        inputs = {
            "input_ids": tokens,
            "attention_mask": np.ones_like(tokens),
            "token_type_ids": np.zeros_like(tokens),
        }
        (outputs,) = model.run(None, inputs)  # (1, tokens, 384)
        vectors.append(outputs[0].mean(axis=0))
    return unit_length(np.array(vectors))


def along_main_axes(vectors):
    """(stems, DIMENSIONS): along the directions in which the commoner stems differ most."""
    centred = vectors - vectors[:COMMONER_STEMS].mean(axis=0)
    _, _, axes = np.linalg.svd(centred[:COMMONER_STEMS], full_matrices=False)
    return unit_length(centred @ axes[:DIMENSIONS].T)


def synonyms_of(vectors):
    """(stems, SYNONYMS): the rows of each stem's nearest others among the commoner stems."""
    centred = unit_length(vectors - vectors[:COMMONER_STEMS].mean(axis=0))
    synonyms = np.empty((len(vectors), SYNONYMS), np.int32)
    for row, vector in enumerate(centred):
        cosines = centred[:COMMONER_STEMS] @ vector
        nearest = np.argsort(-cosines, kind="stable")[: SYNONYMS + 1]
        synonyms[row] = nearest[nearest != row][:SYNONYMS]
    return synonyms


def examples_of(papers, stems):
    row_of = {term: row for row, term in enumerate(stems)}

    def rows(text):
        return np.array([row_of[term] for term in stems_of(text) if term in row_of], np.int32)

    return [
        Example(
            rows(paper["title"]),
            rows(paper["abstract"]),
            rows(" ".join(paper.get("keywords") or [])),
        )
        for paper in papers
    ]


def clue_and_answer(example, synonyms, random):
    """A short part of the paper, and the paper without some of that part's stems."""
    answer = np.concatenate([example.title, example.abstract])
    lot = random.random()
    if lot < TITLE_SHARE:
        clue = example.title
        answer = example.abstract
    elif lot < TITLE_SHARE + KEYWORD_SHARE and len(example.keywords):
        clue = example.keywords
    else:
        start = random.integers(max(len(example.abstract) - RUNNING_STEMS, 1))
        clue = example.abstract[start : start + RUNNING_STEMS]
    distinct = np.unique(clue)
    hidden = distinct[random.random(len(distinct)) < HIDDEN_SHARE]
    in_other_words = synonyms[clue, random.integers(SYNONYMS, size=len(clue))]
    clue = np.where(random.random(len(clue)) < SWAPPED_SHARE, in_other_words, clue)
    return clue, answer[~np.isin(answer, hidden, kind="table")]


def stem_weights(texts, rarities):
    """(texts, stems), sparse: weighted as `Table.weights` does."""
    text_numbers = np.repeat(np.arange(len(texts)), [len(text) for text in texts])
    ones = np.ones(len(text_numbers), np.float32)
    shape = (len(texts), len(rarities))
    counts = sparse.csr_array((ones, (text_numbers, np.concatenate(texts))), shape)
    counts.data = (1 + np.log(counts.data)) * rarities[counts.indices]
    return counts


def gradient(table, clues, answers):
    """(stems, DIMENSIONS): of the cross-entropy of picking each clue's answer from the batch."""
    clue_sums = clues @ table  # (BATCH, DIMENSIONS)
    answer_sums = answers @ table
    clue_vectors = unit_length(clue_sums)
    answer_vectors = unit_length(answer_sums)
    odds = np.exp(SHARPNESS * clue_vectors @ answer_vectors.T)  # (clues, answers)
    errors = odds / odds.sum(axis=1, keepdims=True) - np.eye(BATCH, dtype=np.float32)
    of_clues = before_scaling(errors @ answer_vectors, clue_sums)
    of_answers = before_scaling(errors.T @ clue_vectors, answer_sums)
    return clues.T @ of_clues + answers.T @ of_answers


def before_scaling(slopes, sums):
    """Takes a gradient back through `unit_length`: only what is across a vector can turn it."""
    vectors = unit_length(sums)
    along = (slopes * vectors).sum(axis=1, keepdims=True)
    lengths = np.linalg.norm(sums, axis=1, keepdims=True)
    return (slopes - along * vectors) / np.maximum(lengths, 1e-6)


def train(table, examples, rarities, synonyms, random):
    """In place, with Adagrad: each stem slows down by its own history."""
    history = np.full(len(table), 1e-3, np.float32)
    for _ in range(EPOCHS):
        order = random.permutation(len(examples))
        for start in range(0, len(order) - BATCH + 1, BATCH):
            batch = [examples[number] for number in order[start : start + BATCH]]
            games = [clue_and_answer(example, synonyms, random) for example in batch]
            clues, answers = zip(*games, strict=True)
            slopes = gradient(table, stem_weights(clues, rarities), stem_weights(answers, rarities))
            history += (slopes**2).sum(axis=1)
            table -= slopes * (LEARNING_RATE / np.sqrt(history))[:, None]


def save_table(path, stems, vectors):
    """`vectors` is (stems, DIMENSIONS). Each is rounded to a byte a value."""
    scales = np.abs(vectors).max(axis=1) / np.iinfo(np.int8).max
    np.savez(
        path,
        stems=np.frombuffer("\n".join(stems).encode(), np.uint8),
        directions=np.round(vectors / scales[:, None]).astype(np.int8),
        scales=scales.astype(np.float32),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=TABLE_FILE)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()

    papers = [paper for paper in read_lines(CORPUS) if paper["year"] < FIRST_HELD_OUT_YEAR]
    users = papers_by_stem(papers)
    stems = list(users)
    rarities = np.log(len(papers) / np.array(list(users.values()), np.float32))
    rarities /= rarities.mean()

    spellings = commonest_spellings(papers)
    vectors = minilm_vectors([spellings[term] for term in stems])
    table = along_main_axes(vectors)
    random = np.random.default_rng(arguments.seed)
    train(table, examples_of(papers, stems), rarities, synonyms_of(vectors), random)
    save_table(arguments.output, stems, table * rarities[:, None])
    print(f"{arguments.output}: {len(stems):,} stems from {len(papers):,} papers")


if __name__ == "__main__":
    main()
