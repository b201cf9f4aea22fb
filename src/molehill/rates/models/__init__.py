"""The three models of hit rates, and the numerical work behind them."""
