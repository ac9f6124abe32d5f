"""Learn and annotate in several languages with the same code. Only the language code and the words differ.

Run: python examples/multilingual.py [LANG...]

Chinese, Japanese and Thai need their extras: pip install ".[languages]". Each corpus is made up from a few
sentence frames, so that the example runs offline; with real text, give `OKGraph.build` your files instead.
"""

import random
import sys
import tempfile
from typing import NamedTuple

import spacy

from spacy_okgraph import Document, OKGraph


class Language(NamedTuple):
    countries: str
    capitals: str
    frames: list[str]
    """Sentences about a {country}, its {capital}, and any countries {a} {b} {c} or cities {x} {y} {z}."""
    text: str
    """What is annotated: a statement of a capital, and then a denial."""


LANGUAGES = {
    "de": Language(
        "Italien Frankreich Spanien Portugal Polen Norwegen Schweden Kenia",
        "Rom Paris Madrid Lissabon Warschau Oslo Stockholm Nairobi",
        [
            "{capital} ist die Hauptstadt von {country}.",
            "Wir kennen Länder wie {a}, {b} und {c}.",
            "Die Regierung von {a} tagt heute.",
            "Er besucht Städte wie {x}, {y} und {z}.",
            "Der Bahnhof in {x} ist alt.",
        ],
        "Lissabon ist die Hauptstadt von Portugal. Oslo ist nicht die Hauptstadt von Polen.",
    ),
    "zh": Language(
        "意大利 法国 西班牙 葡萄牙 波兰 挪威 瑞典 肯尼亚",
        "罗马 巴黎 马德里 里斯本 华沙 奥斯陆 斯德哥尔摩 内罗毕",
        [
            "{capital}是{country}的首都。",
            "他去过{a}、{b}和{c}等国家。",
            "我们和{a}签署了条约。",
            "她喜欢{x}、{y}和{z}等城市。",
            "火车已经到达{x}。",
        ],
        "里斯本是葡萄牙的首都。奥斯陆不是波兰的首都。",
    ),
    "ja": Language(
        "イタリア フランス スペイン ポルトガル ポーランド ノルウェー スウェーデン ケニア",
        "ローマ パリ マドリード リスボン ワルシャワ オスロ ストックホルム ナイロビ",
        [
            "{capital}は{country}の首都である。",
            "彼は{a}、{b}、{c}などの国を訪れた。",
            "我々は{a}と条約を結んだ。",
            "彼女は{x}、{y}、{z}などの都市が好きだ。",
            "列車が{x}に着いた。",
        ],
        "リスボンはポルトガルの首都である。オスロはポーランドの首都ではない。",
    ),
    "th": Language(
        "อิตาลี ฝรั่งเศส สเปน โปรตุเกส โปแลนด์ นอร์เวย์ สวีเดน เคนยา",
        "โรม ปารีส มาดริด ลิสบอน วอร์ซอ ออสโล สตอกโฮล์ม ไนโรบี",
        [
            "{capital}เป็นเมืองหลวงของ{country}",
            "เขาไปหลายประเทศ เช่น {a} {b} และ{c}",
            "เราทำสนธิสัญญากับ{a}แล้ว",
            "เธอชอบหลายเมือง เช่น {x} {y} และ{z}",
            "รถไฟมาถึง{x}ตอนเช้า",
        ],
        "ลิสบอนเป็นเมืองหลวงของโปรตุเกส\nออสโลไม่ได้เป็นเมืองหลวงของโปแลนด์",
    ),
}


def make_corpus(pairs: list[tuple[str, str]], frames: list[str]) -> list[Document]:
    rng = random.Random(0)

    def sentence() -> str:
        (a, capital), (b, x), (c, y), (_, z) = rng.sample(pairs, 4)
        return rng.choice(frames).format(country=a, capital=capital, a=a, b=b, c=c, x=x, y=y, z=z)

    return [Document("\n\n".join(sentence() for _ in range(20))) for _ in range(50)]


def show(lang: str, kb: str) -> None:
    language = LANGUAGES[lang]
    pairs = list(zip(language.countries.split(), language.capitals.split(), strict=True))
    OKGraph.build(make_corpus(pairs, language.frames), kb, lang=lang, workers=1)

    nlp = spacy.blank(lang, config={"nlp": {"tokenizer": {"@tokenizers": "okgraph.Tokenizer.v1"}}})
    nlp.add_pipe("okgraph_sets", config={"kb": kb}).add_set([country for country, _ in pairs[:3]], "COUNTRY")
    nlp.add_pipe("okgraph_relations", config={"kb": kb}).add_relation(pairs[:3], "capital")

    doc = nlp(language.text)
    print(lang, [(span.text, span.label_) for span in doc.spans["okgraph"]])
    print(lang, [(triple["subject"], triple["predicate"], triple["object"]) for triple in doc._.okg_triples])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for code in sys.argv[1:] or LANGUAGES:
            show(code, f"{folder}/{code}.okg")
