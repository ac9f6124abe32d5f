"""The yardstick: a corpus index and word vectors from spaCy, SQLite and gensim, each with its defaults.

Run: python benchmarks/plain.py CORPUS.jsonl FOLDER [LANG]

It uses every core, and leaves `vectors.bin` in FOLDER.
"""

import json
import os
import sqlite3
import sys
from functools import cache, partial
from multiprocessing import Pool
from pathlib import Path

import spacy
from gensim.models import Phrases, Word2Vec
from gensim.models.word2vec import LineSentence

PIECE = 10_000  # Characters. Japanese tokenizers refuse much more.


@cache
def pipeline(lang: str) -> spacy.Language:
    nlp = spacy.blank(lang, config={"nlp.tokenizer.segmenter": "jieba"} if lang == "zh" else {})
    nlp.add_pipe("sentencizer")
    return nlp


def tokenize(record: str, lang: str) -> list[tuple[str]]:
    lines = json.loads(record)["text"].splitlines()
    pieces = [line[start : start + PIECE] for line in lines for start in range(0, len(line), PIECE)]
    return [
        (" ".join(token.lower_ for token in sentence if not token.is_punct and not token.is_space),)
        for doc in pipeline(lang).pipe(pieces)
        for sentence in doc.sents
    ]


def main(corpus: str, folder: str, lang: str = "en") -> None:
    tokens, phrased = Path(folder, "tokens.txt"), Path(folder, "phrased.txt")
    index = sqlite3.connect(Path(folder, "index.sqlite"))
    index.execute("create virtual table sentences using fts5(text)")
    with (
        Pool() as pool,
        Path(corpus).open(encoding="utf-8") as records,
        tokens.open("w", encoding="utf-8") as file,
    ):
        for sentences in pool.imap(partial(tokenize, lang=lang), records, 20):
            index.executemany("insert into sentences values (?)", sentences)
            file.writelines(f"{sentence}\n" for (sentence,) in sentences)
    index.commit()
    merge = Phrases(LineSentence(tokens)).freeze()
    with phrased.open("w", encoding="utf-8") as file:
        file.writelines(f"{' '.join(merge[sentence])}\n" for sentence in LineSentence(tokens))
    vectors = Word2Vec(corpus_file=str(phrased), workers=os.cpu_count()).wv
    vectors.save_word2vec_format(str(Path(folder, "vectors.bin")), binary=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
