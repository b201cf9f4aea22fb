"""The weight of observed facts: attempts, answers, money and jokers."""
