"""Build `quickstart.okg` from gensim's sample of English Wikipedia, and ask it the four kinds of question.

For your own text, put its files or folders in place of `SAMPLE`, and change the seeds.
"""

from gensim.test.utils import datapath

from spacy_okgraph import OKGraph

SAMPLE = datapath("enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2")

kb = OKGraph.build([SAMPLE], "quickstart.okg", lang="en")

countries = ["Italy", "France", "Germany"]
print("More members:", [term.text for term in kb.expand_set(countries, k=5)])
print("Their class:", [term.text for term in kb.label_set(countries, k=3)])

languages = [("Italy", "Italian"), ("France", "French"), ("Germany", "German")]
print("More pairs:", [pair.terms for pair in kb.expand_relation(languages, k=5)])

capitals = [("Albania", "Tirana"), ("Angola", "Luanda")]
print("A relation's name:", [term.text for term in kb.label_relation(capitals, k=3)])

for sentence in kb.evidence("Angola", "Luanda", "capital", k=1):
    print(f"Evidence, from document {sentence.document}: {sentence.text}")
