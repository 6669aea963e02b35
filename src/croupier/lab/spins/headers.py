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
    r"|extraction|permanenz|actual|rolls?|draws|spins|history|ball|число|номер"
)
MONEY = re.compile(rf"(.* )?({_MONEY})( .*)?")
COUNT = re.compile(rf"(.* )?({_COUNT})( .*)?")
SERIES = re.compile(r".*(s|zahlen|history|permanenz)")
# Things that run from 0 to 36 without being the winning number. A name such as "Double Bet Roulette" is a table's.
_OTHER = (
    rf"{_MONEY}|{_COUNT}|multipliers?|position|index|predict\w*|guess\w*|pick|chosen|prev\w*"
    r"|distance|duration|players|winners|hour|minute|dozen|expected"
)
OTHER = re.compile(rf"(?!.*(roulette|roleta|ruleta))(.* )?({_OTHER})( .*)?")
# These words are as often found in the names of tables, so they never rule out something that looks like spins.
MAYBE_OTHER = re.compile(rf"(.* )?({_OTHER}|lucky|hot|cold|gap|streak|speed|second|dealer|street)( .*)?")
STATISTICS = re.compile(r"(.* )?(summary|statisti\w*|stats)( .*)?")
SUMMARY = re.compile(
    rf"(.* )?({_COUNT}|totals?|totaux|sum|summe|gesamt|average|mean|hot|cold|summary|statisti\w*|stats)( .*)?"
)
TABLE = re.compile(rf"(.* )?(table|wheel|tisch|kessel|mesa|tavolo|tafel){_SUFFIX}|(roulette|roleta|ruleta){_SUFFIX}")
TABLE_NAME = re.compile(r"(table|tisch|mesa|wheel) ?\w{1,3}|.*(roulette|roleta|ruleta).*")
VENUE = re.compile(r"(casino|provider|venue|game|room)( ?(name|slug|type))?|(casino|game) ?id|slug")
LABEL = re.compile(r"label|name|title|nome?|nombre|source|feed|studio|channel|location")
SITTING = re.compile(r"(.* )?(session|sitting|day|night|week|page|batch|dealer|croupier)( ?\w*)")
TIME = re.compile(r".*(time|date|datum|zeit|heure|hora|fecha).*|(.* )?(ts|at|when|epoch|created|data)")


def words(name: str) -> str:
    """A name as plain words, so that `winningNumber`, `Winning_Number ` and `winning number` are the same."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:200])
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", spaced))
    return " ".join(re.findall(r"[^\W_]+", unaccented.casefold()))


def says(name: str, meaning: re.Pattern[str]) -> bool:
    """Whether a name has that meaning. For a JSON path such as `data.result.number`, its last key is tried too."""
    return any(meaning.fullmatch(words(part)) for part in (name, name.rpartition(".")[2]))
