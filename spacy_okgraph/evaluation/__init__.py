"""Score algorithms on gold queries, or a seed file on labelled text."""

from .comparison import Score
from .evaluating import evaluate
from .report import Accuracy, Mistake, Report, Section, ThresholdScore

__all__ = ["Accuracy", "Mistake", "Report", "Score", "Section", "ThresholdScore", "evaluate"]
