"""Prints the nearest English word for the common words of nine languages, the commonest first.

    pip install numpy safetensors huggingface_hub snowballstemmer==2.2.0 "tokenizers<0.23" wordfreq
    python tools/translations.py > translations.tsv
    cargo run --release --features training --example train -- \\
        translations data/translations.safetensors translations.tsv

Words are compared by what paraphrase-multilingual-MiniLM-L12-v2 makes of each alone, centred for
each language. An English word that is near everything is held back, by cross-domain similarity
local scaling (Conneau et al., 2018), and a word must be among the ten nearest to its translation.
"""

import importlib
from collections import Counter

from word_vectors import Array, embed, hub, np, snowball, table, unit

tokenizers = importlib.import_module("tokenizers")
wordfreq = importlib.import_module("wordfreq")

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# Each language and its stemmer. That only spares the work on further forms of a word.
LANGUAGES = {
    "de": "german",
    "es": "spanish",
    "fr": "french",
    "it": "italian",
    "ja": None,
    "nl": "dutch",
    "pt": "portuguese",
    "ru": "russian",
    "zh": None,
}
MOST_WORDS = 14_000
# Past these, an English word must be in WordNet, or else names and foreign words would be chosen.
ENGLISH_FUNCTION_WORDS = 400
# The commonest words include the stop words, which are never stemmed.
UNSTEMMED_WORDS = 1500
NEIGHBOURS = 10
# A word with no English word this near is mostly a name, or one that the model does not know.
LEAST_COSINE = 0.75
BATCH_WORDS = 2000


def common_words(code: str, stemmer: str | None) -> list[str]:
    stem = snowball.stemmer(stemmer).stemWord if stemmer else str
    words: list[str] = []
    seen: Counter[str] = Counter()
    for word in filter(str.isalpha, wordfreq.top_n_list(code, 3 * MOST_WORDS)):
        seen[stem(word)] += 1
        if seen[stem(word)] == 1 or len(words) < UNSTEMMED_WORDS:
            words.append(word)
    return words[:MOST_WORDS]


def vectors(words: list[str]) -> Array:
    tokenizer = tokenizers.Tokenizer.from_file(hub.hf_hub_download(MODEL, "tokenizer.json"))
    found = embed(MODEL, [tokenizer.encode(word).ids for word in words])
    return unit(found - found.mean(0))


def main() -> None:
    known = {row[0] for row in table("words.txt") + table("irregular.txt") if len(row[0]) > 2}
    ranked = enumerate(filter(str.isalpha, wordfreq.top_n_list("en", 2 * MOST_WORDS)))
    english = [word for rank, word in ranked if word in known or rank < ENGLISH_FUNCTION_WORDS]
    targets = vectors(english)
    for code, stemmer in LANGUAGES.items():
        words = common_words(code, stemmer)
        sources = vectors(words)
        parts = np.array_split(targets, len(targets) // BATCH_WORDS)
        nearest = (np.partition(part @ sources.T, -NEIGHBOURS)[:, -NEIGHBOURS:] for part in parts)
        neighbours = np.concatenate(list(nearest))
        hubness, least = neighbours.mean(1), neighbours.min(1).clip(LEAST_COSINE)
        parts = np.array_split(sources, len(sources) // BATCH_WORDS)
        rows = (cosines for part in parts for cosines in part @ targets.T)
        for word, cosines in zip(words, rows, strict=True):
            best = (2 * cosines - hubness).argmax()
            if cosines[best] >= least[best]:
                print(code, word, english[best], sep="\t")


if __name__ == "__main__":
    main()
