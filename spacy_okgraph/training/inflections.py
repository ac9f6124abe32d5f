import numpy as np
def merge_inflections(texts, shapes, content, counts, opening, sample):
    return np.arange(len(texts), dtype=np.int32)
