"""Made-up guests with ordinary full names."""

from itertools import islice

_FIRST = (
    "Charlotte", "Mohammed", "Priya", "Christopher", "Zoé", "Jean-Baptiste", "Oluwaseun", "Margaret", "Wei",
    "Alexandra", "Tom", "Guillermo", "Siobhán", "Katarzyna", "Benjamin", "Fatima", "Maximilian",
)  # fmt: skip
_LAST = (
    "Richardson", "Nguyen", "O\N{RIGHT SINGLE QUOTATION MARK}Sullivan", "Fernández", "Smith", "Chakraborty", "Dubois",
    "van der Merwe", "Kowalski", "Li", "Montgomery", "Adeyemi", "Papadopoulos", "Clarke", "Wright-Hughes", "Müller",
)  # fmt: skip

# Each is as long as a name may be.
LONG_NAMES = ("Maximilian-Alexander von Hohenzollern IV", "Wolfeschlegelsteinhausenbergerdorffsohnn")


def full_names(count):
    """Up to 1,088, all different. After the first 272 they have a middle initial."""
    names = (
        f"{_FIRST[nth % len(_FIRST)]} {initial}{_LAST[nth % len(_LAST)]}"
        for initial in ("", "A. ", "J. ", "M. ")
        for nth in range(len(_FIRST) * len(_LAST))
    )
    return list(islice(names, count))
