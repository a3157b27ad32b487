"""Writes the scores that `transformers` gives into parity.json. Needs torch and transformers."""

import json
from importlib import import_module
from pathlib import Path

MODELS = [
    "cross-encoder/ms-marco-TinyBERT-L2-v2",
    "cross-encoder/ms-marco-MiniLM-L6-v2",
    "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1",
]

# Imported by name, so that the type checker does not need them installed.
torch, transformers = import_module("torch"), import_module("transformers")

path = Path(__file__).with_suffix(".json")
cases = json.loads(path.read_text(encoding="utf-8"))
texts = [passage["text"] * passage.get("times", 1) for passage in cases["passages"]]
questions = [cases["question"]] * len(texts)
cases["made_with"] = f"transformers {transformers.__version__}, torch {torch.__version__}, CPU"
cases["scores"] = {}
for name in MODELS:
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    model = transformers.AutoModelForSequenceClassification.from_pretrained(name).eval()
    pairs = tokenizer(questions, texts, padding=True, truncation=True, return_tensors="pt")
    cases["scores"][name] = [round(score, 5) for score in model(**pairs).logits[:, 0].tolist()]
path.write_text(json.dumps(cases, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")
