import numpy as np
def induce_function_words(sample, common, punct):
    return np.zeros(len(common), bool)
