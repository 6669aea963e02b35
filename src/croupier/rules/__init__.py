"""The rules of roulette: the one place that decides what a bet is and what it pays."""
