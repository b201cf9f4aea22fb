"""The weight of observed facts: attempts, answers, suspicions, money and jokers."""
