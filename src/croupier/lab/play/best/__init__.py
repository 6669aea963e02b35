"""The best possible play toward a goal, found by dynamic programming.

`choices.py` lists the bets to choose among, `solving.py` finds the best of them for each bankroll and number of spins
left, and `strategy.py` plays the result like any other system. `yardstick.py` sets other systems beside it.
"""
