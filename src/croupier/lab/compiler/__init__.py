"""Compiles the loops that play sessions, and the systems that they play.

A system in Python reaches machine code in three steps. Take `self.units = 2 * wager.units` in its method `lost`.

1. `translator` rewrites it as operations on 64-bit words in one array, which `memory.py` maps and `words.py` explains:

       t_1 = memory[UNITS]
       t_2 = multiply((2), (t_1))
       memory[STATE + 0] = t_2

   It either keeps Python's meaning, or declines the system and gives the lines that are the cause.
2. `building.py` joins that source to `kernels/general.py`, which plays whole sessions, and to the functions that both
   call. `native` rewrites it all as LLVM's IR, and LLVM makes machine code of it, which is cached on disk.
3. `book.py` fills the array with the house's payouts and limits, and the kernel runs on it without Python's lock.

The kernel gives up on a session wherever it could part from Python: `multiply` does so on overflow. That session is
then played in Python, which gives the true figures or the error at the user's line. The kernel also stops when it
meets a new text. `answers.py` then works it out, and the session is played again.

A steps file needs no translation: `kernels/steps.py` plays any, from the tables that `steps_tables.py` writes. A system
with few states needs none either. It is played from its state graph, by two small kernels that Numba compiles.
"""
