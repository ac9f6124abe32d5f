"""Annotate text with a knowledge base, and save a pipeline that no longer needs it.

Run: python examples/pipeline.py KB FOLDER
"""

import sys

import spacy

if len(sys.argv) != 3:
    sys.exit(__doc__)
kb, folder = sys.argv[1:]

nlp = spacy.blank("en")
nlp.add_pipe("okgraph_sets", config={"kb": kb}).add_set(["Italy", "France", "Germany"])
nlp.add_pipe("okgraph_labels", config={"kb": kb})
nlp.add_pipe("okgraph_relations", config={"kb": kb}).add_relation([("Italy", "Rome"), ("France", "Paris")])
nlp.to_disk(folder)

for doc in spacy.load(folder).pipe(["Lisbon is the capital of Portugal.", "We ate turkey in Spain."]):
    print(doc)
    for span in doc.spans["okgraph"]:
        print(f"  {span.text}: {span.label_}", span._.okg_labels)
    for triple in doc._.okg_triples:
        print("  ({subject}, {predicate}, {object}) {score}".format(**triple))
