def set_size(model, seeds, ranking):
    return int((ranking.scores > 0.6 * ranking.scores.max(initial=0)).sum())
