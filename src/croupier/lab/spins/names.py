"""What a column's name, or a JSON key, says about its values. Names only ever break a tie: the values decide first."""

import re
import unicodedata
from functools import lru_cache

_NUMBER = "number|num|numero|nummer|zahl|zahlen|result|resultado|resultat|risultato|ergebnis|outcome|pocket|value|slot"
_WINNING = re.compile(
    rf"((winning|win|spin|roulette|drawn|landed|actual|ball|result|outcome) ?)?({_NUMBER})s?"
    r"( (drawn|gagnant|ganador|sorti|vincente|sorteado))?"
    r"|extraction|gewinnzahl|permanenz|winner|actual|rolls?|spins|history|ball|число|номер"
)
_COUNTER = re.compile(
    r"((spin|round|game|row|draw|coup) ?)?(id|no|nr|index|idx|n|count)?|(round|game|row) ?(number|num)"
    r"|seq|sequence|runde|ronda|rodada|tirada|wurf|unnamed 0"
)
_OTHER = re.compile(
    r"\b(bets?|stakes?|wager|amount|units?|chips|profit|loss|payout|balance|bankroll|multiplier|position|index"
    r"|predict\w*|guess\w*|pick|chosen|prev\w*|last|next|lag|lucky|hot|cold|distance|gap|streak|speed|duration"
    r"|counts?|frequency|freq|hits|times|total|players|winners|age|day|hour|minute|second|week|dealer|einsatz|mise)\b"
)
_SUFFIX = r"( ?(id|name|no|nr|num|number|key|slug|code|nome))?"
_TABLE = re.compile(rf"(.* )?(table|wheel|tisch|kessel|mesa|tavolo|tafel){_SUFFIX}|(roulette|roleta|ruleta){_SUFFIX}")
_VENUE = re.compile(r"(casino|provider|venue|game|room)( ?(name|slug|type))?|(casino|game) ?id|slug")
_TIME = re.compile(r"time|date|datum|zeit|heure|hora|fecha|\b(ts|at|when|epoch|created|data)\b")


@lru_cache(maxsize=1024)
def words(name: str) -> str:
    """`winningNumber`, `Winning_Number ` and `winning number` are the same name."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:200])
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", spaced))
    return " ".join(re.findall(r"[^\W_]+", unaccented.casefold()))


def names_spins(name: str) -> bool:
    """In a JSON path such as `data.result.number`, it is the last key that names the value."""
    return not names_other(name) and bool(_WINNING.fullmatch(words(name.rpartition(".")[2])))


def names_counter(name: str) -> bool:
    return bool(_COUNTER.fullmatch(words(name))) or words(name) == "spin number"


def names_other(name: str) -> bool:
    """Something that can run from 0 to 36 without being the winning number."""
    return bool(_OTHER.search(words(name))) and not re.fullmatch(r"(day|week|last) \d+( \w+)?", words(name))


def names_table(name: str) -> bool:
    return bool(_TABLE.fullmatch(words(name)))


def names_venue(name: str) -> bool:
    """Something that may tell tables apart, or may only number the sittings."""
    return bool(_VENUE.fullmatch(words(name)))


def names_time(name: str) -> bool:
    return bool(_TIME.search(words(name)))
