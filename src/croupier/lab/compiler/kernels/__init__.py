"""The compiled loops. These files are never imported: `compiler` joins their text into one module and loads that.

They import each other only for the type checker. Whatever else they need from Croupier is written into that module as
a constant, so its text decides everything that is compiled.
"""
