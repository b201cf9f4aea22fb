"""Molehill: who is the mole, by Bayes' rule?"""

__version__ = "1.0.0"
