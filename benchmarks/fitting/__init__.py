"""The parts of fit_classes.py."""
