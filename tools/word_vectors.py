"""Writes data/english/vectors.safetensors: a short vector for each common English stem.

    pip install numpy safetensors huggingface_hub snowballstemmer==2.2.0
    python tools/word_vectors.py

A stem's vector is the mean of what all-MiniLM-L6-v2 makes of each of its words alone, centred,
projected on the principal axes, and scaled to length 127. Common words count for more, both in the
mean and in the choice of axes.

Version 2.2 of `snowballstemmer` stems English as `rust-stemmers` does. Version 3 does not.
"""

import importlib
from collections import defaultdict
from importlib.metadata import version
from pathlib import Path
from typing import Any

# The linters run without these packages.
np = importlib.import_module("numpy")
hub = importlib.import_module("huggingface_hub")
safetensors = importlib.import_module("safetensors.numpy")
snowball = importlib.import_module("snowballstemmer")
Array = Any

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
ENGLISH = Path(__file__).resolve().parents[1] / "data" / "english"
# `src/text/vectors.rs` has the same shape.
STEMS, DIMENSIONS = 25_000, 112
HEADS = 12
BATCH_WORDS = 256
LONGEST_STEM = 16
# The model's vocabulary is in order of frequency from this token on.
FIRST_WORD = "the"
# By Zipf and Mandelbrot, a word's frequency is one over its rank plus a constant.
RANK_OFFSET = 100
# The widest axes tell the kind of word, and not what it means.
SKIPPED_AXES = 2


def stable_hash(stem: str) -> int:
    """`Key::stable_hash` of a stem of up to 16 bytes."""

    def mix(value: int) -> int:
        return (value ^ value >> 32) * 0x9E37_79B9_7F4A_7C15 % 2**64

    high, low = divmod(int.from_bytes(stem.encode(), "little"), 2**64)
    return max(mix(mix(low) ^ high) >> 32, 1)


def pieces(word: str, tokens: dict[str, int]) -> list[int]:
    """WordPiece: the longest known start, again and again."""
    found: list[int] = []
    while word:
        prefix = "##" if found else ""
        end = next(end for end in range(len(word), 0, -1) if prefix + word[:end] in tokens)
        found.append(tokens[prefix + word[:end]])
        word = word[end:]
    return found


def table(name: str) -> list[list[str]]:
    lines = (ENGLISH / name).read_text(encoding="utf-8").splitlines()
    return [line.split() for line in lines if line and not line.startswith("#")]


def commonest_words(tokens: dict[str, int]) -> dict[int, list[str]]:
    """For each stem's hash, its words in the model's vocabulary, or else one from WordNet."""

    def are_plain(words: list[str]) -> list[str]:
        return [word for word in words if word.isascii() and word.isalpha() and len(word) > 1]

    def rarity(word: str) -> tuple[int, int]:
        return len(pieces(word, tokens)), len(word)

    in_model = are_plain(list(tokens)[tokens[FIRST_WORD] :])
    others = sorted(are_plain([row[0] for row in table("words.txt")]), key=rarity)
    lemmas = {row[0]: row[1] for row in table("irregular.txt")}
    stemmer = snowball.stemmer("english")
    words: dict[int, list[str]] = {}
    for word in in_model + others:
        stem = stemmer.stemWord(lemmas.get(word, word))
        if len(stem) <= LONGEST_STEM:
            forms = words.setdefault(stable_hash(stem), [])
            if word not in forms and (word in tokens or not forms):
                forms.append(word)
        if len(words) == STEMS:
            break
    return words


def encode(weights: dict[str, Array], ids: Array) -> Array:
    """The mean of BERT's last layer, for rows of token numbers of one length."""
    count, length = ids.shape

    def linear(x: Array, name: str) -> Array:
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(x: Array, name: str) -> Array:
        x = x - x.mean(-1, keepdims=True)
        x /= np.sqrt((x * x).mean(-1, keepdims=True) + 1e-12)
        return x * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    def heads(x: Array, name: str) -> Array:
        return linear(x, name).reshape(count, length, HEADS, -1).swapaxes(1, 2)

    x = weights["embeddings.word_embeddings.weight"][ids]
    x += weights["embeddings.position_embeddings.weight"][:length]
    x += weights["embeddings.token_type_embeddings.weight"][0]
    x = norm(x.reshape(count * length, -1), "embeddings")
    layers = sum(name.endswith("intermediate.dense.bias") for name in weights)
    for layer in (f"encoder.layer.{number}" for number in range(layers)):
        query, key, value = (
            heads(x, f"{layer}.attention.self.{part}") for part in ("query", "key", "value")
        )
        scores = query @ key.swapaxes(2, 3) / query.shape[-1] ** 0.5
        shares = np.exp(scores - scores.max(-1, keepdims=True))
        mixed = (shares / shares.sum(-1, keepdims=True) @ value).swapaxes(1, 2).reshape(x.shape)
        x = norm(x + linear(mixed, f"{layer}.attention.output.dense"), f"{layer}.attention.output")
        wide = linear(x, f"{layer}.intermediate.dense")
        wide *= 0.5 + 0.5 * np.tanh(wide * (0.7978846 + 0.0356774 * wide * wide))  # GELU
        x = norm(x + linear(wide, f"{layer}.output.dense"), f"{layer}.output")
    return x.reshape(count, length, -1).mean(1)


def unit(vectors: Array) -> Array:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def embed(model: str, inputs: list[list[int]]) -> Array:
    """A vector of length 1 for each list of token numbers."""
    weights = safetensors.load_file(hub.hf_hub_download(model, "model.safetensors"))
    by_length = defaultdict(list)
    for row, ids in enumerate(inputs):
        by_length[len(ids)].append(row)
    vectors = np.zeros((len(inputs), len(weights["embeddings.LayerNorm.bias"])), np.float32)
    for rows in by_length.values():
        for start in range(0, len(rows), BATCH_WORDS):
            batch = rows[start : start + BATCH_WORDS]
            vectors[batch] = encode(weights, np.array([inputs[row] for row in batch]))
    return unit(vectors)


def main() -> None:
    if not version("snowballstemmer").startswith("2."):
        raise SystemExit("install snowballstemmer 2.2.0, which stems as the program does")
    vocabulary = Path(hub.hf_hub_download(MODEL, "vocab.txt")).read_text(encoding="utf-8")
    tokens = {token: number for number, token in enumerate(vocabulary.split("\n"))}
    words = commonest_words(tokens)
    # One word would not do: the commonest with the stem of "terminate" is "terminal".
    forms = [word for of_stem in words.values() for word in of_stem]
    ranks = np.array([tokens.get(word, len(tokens)) - tokens[FIRST_WORD] for word in forms])
    inputs = [[tokens["[CLS]"], *pieces(word, tokens), tokens["[SEP]"]] for word in forms]
    of_words = embed(MODEL, inputs) / np.sqrt(ranks + RANK_OFFSET)[:, None]
    starts = np.cumsum([0, *map(len, words.values())])[:-1]
    vectors = unit(np.add.reduceat(of_words, starts))
    frequencies = 1 / (np.arange(STEMS) + RANK_OFFSET)
    vectors -= np.average(vectors, axis=0, weights=frequencies)
    axes = np.linalg.eigh(vectors.T * frequencies @ vectors)[1]
    axes = axes[:, -DIMENSIONS - SKIPPED_AXES : -SKIPPED_AXES]
    hashes = np.array(list(words), np.uint32)
    order = hashes.argsort()
    rarities = np.log1p(np.arange(STEMS)) / np.log(STEMS)
    tensors = {
        "hashes": hashes[order],
        "rarities": np.rint(127 * rarities[order]).astype(np.int8),
        "vectors": np.rint(127 * unit(vectors @ axes)[order]).astype(np.int8),
    }
    safetensors.save_file(tensors, ENGLISH / "vectors.safetensors")


if __name__ == "__main__":
    main()
