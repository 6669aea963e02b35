"""The loops that are compiled. `building.py` reads these files as text, and they import each other only for mypy.

Numba compiles `tabled`, `walked` and `counting`, which are the same for every system. `native` compiles `general`,
together with `steps` or a translated system, and whatever those call in the other files. They share `draws`.
"""
