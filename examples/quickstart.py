"""Build a knowledge base from your text, and ask it the four kinds of question.

    python examples/quickstart.py [KB [SOURCE...]]

With no source it reads the sample of English Wikipedia that comes with gensim, which the seeds below suit.
"""

import sys

from gensim.test.utils import datapath

from spacy_okgraph import OKGraph

SAMPLE = datapath("enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2")

path, *sources = sys.argv[1:] or ["quickstart.okg"]
kb = OKGraph.build(sources or [SAMPLE], path, lang="en")

countries = ["Italy", "France", "Germany"]
print("More members:", [term.text for term in kb.expand_set(countries, k=5)])
print("Their class:", [term.text for term in kb.label_set(countries, k=3)])

capitals = [("Italy", "Rome"), ("France", "Paris")]
print("More pairs:", [pair.terms for pair in kb.expand_relation(capitals, k=5)])
print("Their relation:", [term.text for term in kb.label_relation(capitals, k=3)])

for sentence in kb.evidence("France", "Paris", k=1):
    print(f"Evidence, from document {sentence.document}: {sentence.text}")
