"""Link mentions to the terms of a knowledge base with spaCy's own `entity_linker`.

Run: python examples/entity_linker.py KB
"""

import sys

import spacy

if len(sys.argv) != 2:
    sys.exit(__doc__)
kb = sys.argv[1]

config = {"initialize": {"components": {"entity_linker": {"kb_loader": {"@misc": "okgraph.KBFromStore.v1", "kb": kb}}}}}
nlp = spacy.blank("en", config=config)
nlp.add_pipe("sentencizer")
ruler = nlp.add_pipe("entity_ruler", config={"phrase_matcher_attr": "LOWER"})
# Priors need no training. With linked examples, set `incl_context` and train the linker as usual.
nlp.add_pipe("entity_linker", config={"incl_context": False, "generate_empty_kb": {"@misc": "okgraph.EmptyKB.v1"}})
nlp.initialize()
ruler.add_patterns([{"label": "THING", "pattern": text} for text in ("turkey", "new zealand", "metals")])

for entity in nlp("We ate turkey in Turkey, and sold metals to NEW ZEALAND.").ents:
    print(f"{entity.text} -> {entity.kb_id_}")
