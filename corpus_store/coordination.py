"""Telling "and" from "of" in any language: only a coordinator's two sides can change places."""

import numpy as np

from .counting import pack, unpack


def reversal_rates(infixes: np.ndarray, pairs: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each infix, find the share of the distinct pairs around it that it also joins in reverse order.

    `pairs` holds the packed ids on the two sides of each of `infixes`. Return the distinct infixes, their
    rates and their numbers of distinct pairs.
    """
    left, right = unpack(pairs)
    distinct, infix_index = np.unique(infixes, return_inverse=True)
    _, couples = np.unique(pack(np.minimum(left, right), np.maximum(left, right)), return_inverse=True)
    uses = np.unique((pack(infix_index, couples) * 2 + (left < right))[left != right]) >> 1
    sizes = np.bincount(uses >> 32, minlength=len(distinct))
    both_ways = np.bincount(uses[1:][uses[1:] == uses[:-1]] >> 32, minlength=len(distinct))
    return distinct, 2 * both_ways / np.maximum(sizes, 1), sizes
