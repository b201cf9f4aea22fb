"""The three models of hit rates, and the numerical work behind them.

A constant is derived beside it, or is marked "Tuned": it was chosen, and trades time for accuracy.
tests/benchmarks/rates_constants.py measures how little the results depend on each of those.
"""
