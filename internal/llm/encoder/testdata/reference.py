"""Makes models with seeded random weights, and says what Hugging Face's libraries and ONNX Runtime make of them.

Needs conda-forge's pytorch-cpu, transformers, tokenizers and sentence-transformers, and for `rate` onnx and onnxruntime.

    reference.py model FOLDER tiny|cased|full [PHRASES]   writes a model; the words of PHRASES get a token each
    reference.py expect FOLDER COUNT                      prints the ids and vectors of chosen texts and COUNT random ones
    reference.py letters FOLDER                           prints the ids of every code point, within a word
    reference.py rate FOLDER PHRASES THREADS              prints how many phrases ONNX Runtime encodes in a second

The folder `tiny` beside this file is from `model tiny tiny`, and `tiny.jsonl` from `expect tiny 40`.
"""

import json
import random
import sys
import time
import unicodedata
from collections import Counter
from pathlib import Path

import torch
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

SPECIAL = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
CHOSEN = [
    "", " ", "café crème brûlée", "CAFE\u0301 Ångström İstanbul ΟΔΟΣ Straße", "phở bò, bánh mì & ọbẹ̀ ẹ̀gúsí",
    "كُسْكُس بالخضار، شاي؟", "چای\u200cخانه ۱۴۰۳", "पनीर टिक्का। क़ुल्फ़ी", "北京烤鸭和𠮷野家のラーメン、がんも", "비빔밥 김치",
    "ต้มยำกุ้ง", "🍛 curry👩🏽‍🍳🇳🇬 ❤️", "a\x00b\u00ad\ufffdc\u2003d\u00a0e\tf\ng\x85h", "it's $5+tax (50%) — “so” ¿qué?",
    "[CLS] a[MASK]b [mask] [SEP", "##ing a##b", "a" * 100, "a" * 101, "rice and beans " * 120,
]
ALPHABETS = [(0x20, 0x7E)] * 6 + [
    (0, 0x24F), (0x300, 0x3FF), (0x600, 0x6FF), (0x900, 0x97F), (0x1E00, 0x206F), (0x3000, 0x30FF), (0x4E00, 0x4E20),
    (0xAC00, 0xAC40), (0x1F300, 0x1F9FF), (0xE000, 0x2FFFF),
]


def vocabulary(size: int, phrases: str) -> list[str]:
    """Holds letters of many scripts, as starts and as later pieces, and then made-up syllables."""
    chosen = "".join(CHOSEN)
    letters = set(unicodedata.normalize("NFD", chosen + chosen.lower()) + "é") | set(map(chr, range(0x21, 0x7F)))
    if size > 10_000:
        letters |= {chr(code) for low, high in ALPHABETS[:-2] for code in range(low, high + 1)}
    pieces = sorted(letter for letter in letters if letter.isprintable() and letter not in " 🍛")
    words = [word for word, _ in Counter(phrases.lower().split()).most_common(size // 2)]
    tokens = dict.fromkeys(SPECIAL + ["cafe", "rice", "and", "##ing"] + words + pieces + ["##" + piece for piece in pieces])
    draw = random.Random(1)
    while len(tokens) < size:
        tokens[draw.choice(["", "##"]) + "".join(draw.choices("aeioubcdghklmnprst", k=draw.randint(2, 4)))] = None
    return list(tokens)


def write_model(folder: Path, kind: str, phrases: str) -> None:
    """`full` has the shape of all-MiniLM-L6-v2, and all have the layout in which that is published."""
    if kind == "full":
        config = BertConfig(vocab_size=30522, hidden_size=384, intermediate_size=1536, num_hidden_layers=6, num_attention_heads=12)
    else:
        config = BertConfig(vocab_size=600, hidden_size=32, intermediate_size=64, num_hidden_layers=2, num_attention_heads=4,
                            max_position_embeddings=64)
    torch.manual_seed(1)
    model = BertModel(config)
    # As they are first set, biases are 0 and attention is even, and neither would show a mistake.
    for name, weights in model.named_parameters():
        if "word_embeddings" in name:
            torch.nn.init.normal_(weights, std=1)
        elif weights.dim() == 2 and "embeddings" not in name:
            torch.nn.init.normal_(weights, std=(0.4 if "output" in name else 1.5) / weights.shape[1] ** 0.5)
        else:
            torch.nn.init.normal_(weights, mean=1 if name.endswith("LayerNorm.weight") else 0, std=0.1)
    model.save_pretrained(folder)

    ids = {token: at for at, token in enumerate(vocabulary(config.vocab_size, phrases))}
    tokenizer = Tokenizer(models.WordPiece(ids, unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.BertNormalizer(lowercase=kind != "cased")
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.TemplateProcessing("[CLS] $A [SEP]", special_tokens=[(t, ids[t]) for t in ("[CLS]", "[SEP]")])
    tokenizer.add_special_tokens(SPECIAL)
    tokenizer.enable_padding(length=128)
    tokenizer.enable_truncation(128)
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)

    steps = [("", "Transformer"), ("1_Pooling", "Pooling")]
    (folder / "1_Pooling").mkdir(exist_ok=True)
    for name, settings in {
        "sentence_bert_config.json": {"max_seq_length": config.max_position_embeddings // 2, "do_lower_case": False},
        "tokenizer_config.json": {"tokenizer_class": "BertTokenizer", "do_lower_case": kind != "cased"},
        "1_Pooling/config.json": {
            "word_embedding_dimension": config.hidden_size, "pooling_mode_cls_token": False, "pooling_mode_mean_tokens": True,
        },
        "modules.json": [
            {"idx": at, "name": str(at), "path": path, "type": "sentence_transformers.models." + step}
            for at, (path, step) in enumerate(steps)
        ],
    }.items():
        (folder / name).write_text(json.dumps(settings) + "\n")


def unpadded_tokenizer(folder: Path) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(json.loads((folder / "sentence_bert_config.json").read_text())["max_seq_length"])
    return tokenizer


def random_text(draw: random.Random) -> str:
    def word() -> str:
        low, high = draw.choice(ALPHABETS)
        return "".join(chr(draw.randint(low, high)) for _ in range(draw.randint(1, 6)))

    return "".join(word() + draw.choice(["", " ", " "]) for _ in range(draw.randint(1, 6)))


def print_expected(folder: Path, count: int) -> None:
    from sentence_transformers import SentenceTransformer

    draw = random.Random(2)
    texts = CHOSEN + [random_text(draw) for _ in range(count)]
    vectors = SentenceTransformer(str(folder), device="cpu", local_files_only=True).encode(texts)
    for text, tokens, vector in zip(texts, unpadded_tokenizer(folder).encode_batch(texts), vectors):
        print(json.dumps({"text": text, "ids": tokens.ids, "vector": [round(float(value), 5) for value in vector]}))


def print_letters(folder: Path) -> None:
    texts = [f"a{chr(code)}b" for code in range(sys.maxunicode + 1) if not 0xD800 <= code <= 0xDFFF]
    for text, tokens in zip(texts, unpadded_tokenizer(folder).encode_batch(texts)):
        print(json.dumps({"text": text, "ids": tokens.ids}))


class MeanOfTokens(torch.nn.Module):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.model = BertModel.from_pretrained(folder, attn_implementation="eager")

    def forward(self, input_ids: torch.Tensor, attention_mask: torch.Tensor) -> torch.Tensor:
        states = self.model(input_ids=input_ids, attention_mask=attention_mask).last_hidden_state
        return (states * attention_mask.unsqueeze(-1)).sum(1) / attention_mask.sum(1, keepdim=True)


def print_rate(folder: Path, phrases: list[str], threads: int) -> None:
    """Gives ONNX Runtime its best case: batches of phrases of like length, so that next to nothing is padding."""
    import onnxruntime

    exported, names = folder / "model.onnx", ["input_ids", "attention_mask"]
    if not exported.exists():
        example = torch.tensor([[1, 1, 1, 1], [1, 1, 1, 0]])
        torch.onnx.export(MeanOfTokens(folder).eval(), (example, example.clone()), str(exported), input_names=names, dynamo=False,
                          dynamic_axes={name: {0: "texts", 1: "tokens"} for name in names})
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    session = onnxruntime.InferenceSession(str(exported), options)
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=unpadded_tokenizer(folder), pad_token="[PAD]")
    phrases = sorted(phrases, key=lambda phrase: len(tokenizer.tokenize(phrase)))

    def encode(some: list[str]) -> None:
        batch = tokenizer(some, padding=True, return_tensors="np")
        session.run(None, {name: batch[name] for name in names})

    encode(phrases[-64:])
    began = time.perf_counter()
    for first in range(0, len(phrases), 64):
        encode(phrases[first:first + 64])
    print(len(phrases) / (time.perf_counter() - began))


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["model", target, size, *files]:
            write_model(Path(target), size, " ".join(Path(file).read_text() for file in files))
        case ["expect", target, number]:
            print_expected(Path(target), int(number))
        case ["letters", target]:
            print_letters(Path(target))
        case ["rate", target, file, number]:
            print_rate(Path(target), Path(file).read_text().splitlines(), int(number))
        case _:
            sys.exit(__doc__)
