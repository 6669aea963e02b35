"""What a header, a label or a JSON key says of its values. Each pattern is matched against `words(name)`."""

import re
import unicodedata

_NUMBER = "number|num|numero|nummer|zahl|zahlen|result|resultado|resultat|risultato|ergebnis|outcome|pocket|value|slot"
_SUFFIX = r"( ?(id|name|no|nr|num|number|key|slug|code|nome))?"
_MONEY = "bets?|stakes?|wager|amount|units?|chips|profit|loss|payout|pays|balance|bankroll|saldo|einsatz|mise"
_COUNT = "counts?|frequency|freq|frequence|frecuencia|frequenza|haufigkeit|anzahl|hits|times|occurrences|observed|tally"

WINNING = re.compile(
    rf"(winning|win|drawn|landed|actual) ?({_NUMBER})s?|gewinnzahl|winner"
    rf"|({_NUMBER}) (drawn|gagnant|ganador|sorti|vincente|sorteado)"
)
SPINS = re.compile(
    rf"{WINNING.pattern}|((spin|roulette|ball|result|outcome) ?)?({_NUMBER})s?"
    r"|extraction|permanenz|actual|rolls?|spins|history|ball|число|номер"
)
MONEY = re.compile(rf"(.* )?({_MONEY})( .*)?")
COUNT = re.compile(rf"(.* )?({_COUNT})( .*)?")
# Things that run from 0 to 36 without being the winning number.
OTHER = re.compile(
    rf"(.* )?({_MONEY}|{_COUNT}|multiplier|position|index|predict\w*|guess\w*|pick|chosen|prev\w*|lucky|hot|cold"
    r"|distance|gap|streak|speed|duration|players|winners|hour|minute|second|dealer|dozen|street|expected)( .*)?"
)
SUMMARY = re.compile(
    rf"(.* )?({_COUNT}|totals?|totaux|sum|summe|gesamt|average|mean|hot|cold|summary|statisti\w*|stats)( .*)?"
)
TABLE = re.compile(rf"(.* )?(table|wheel|tisch|kessel|mesa|tavolo|tafel){_SUFFIX}|(roulette|roleta|ruleta){_SUFFIX}")
TABLE_NAME = re.compile(r"(table|tisch|mesa|wheel) ?\w{1,3}|.*(roulette|roleta|ruleta).*")
VENUE = re.compile(r"(casino|provider|venue|game|room)( ?(name|slug|type))?|(casino|game) ?id|slug")
TIME = re.compile(r".*(time|date|datum|zeit|heure|hora|fecha).*|(.* )?(ts|at|when|epoch|created|data)")


def words(name: str) -> str:
    """`winningNumber`, `Winning_Number ` and `winning number` are the same name."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:200])
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", spaced))
    return " ".join(re.findall(r"[^\W_]+", unaccented.casefold()))


def says(name: str, meaning: re.Pattern[str]) -> bool:
    """In a JSON path such as `data.result.number`, the last key may name the value alone."""
    return any(meaning.fullmatch(words(part)) for part in (name, name.rpartition(".")[2]))
