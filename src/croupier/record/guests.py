"""The guests and the teams as a record tells them."""

from dataclasses import dataclass

from croupier.record.reading import Fault
from croupier.record.table import Line
from croupier.rules.money import Cents
from croupier.text import quoted


@dataclass(slots=True)
class RecordedGuest:
    """A guest. `held` is all their money, of which they were `given` some and the bank `made_good` some.

    `admitted`, `played` and the money are about the latest game, and `games` keeps them up to date.
    """

    name: str
    team: str | None = None
    enrolled: bool = False
    removed: bool = False
    admitted: bool = True
    played: bool = False
    held: Cents = 0
    given: Cents = 0
    made_good: Cents = 0

    def start_afresh(self, purse: Cents) -> None:
        self.held, self.given, self.made_good = purse, purse, 0
        self.admitted, self.played = True, False


class RecordedGuests(dict[str, RecordedGuest]):
    """The guests by their ids, in the order of their joining."""

    def __init__(self) -> None:
        super().__init__()
        self._joined_before_version_3: set[str] | None = None

    @property
    def attending(self) -> dict[str, RecordedGuest]:
        return {key: guest for key, guest in self.items() if not guest.removed}

    def follow(self, line: Line) -> None:
        kind, key = line["type"], line.get("guest")
        if kind == "guest_joined":
            if key in self:
                raise Fault("joined-twice")
            self[line["guest"]] = RecordedGuest(line["name"])
        elif key is not None and key not in self:
            raise Fault("unknown-guest", guest=quoted(key))
        match kind:
            case "version_raised" if line["version"] >= 3 and self._joined_before_version_3 is None:
                self._joined_before_version_3 = set(self)
            case "renamed":
                self[line["guest"]].name = line["name"]
            case "enrolled":
                self[line["guest"]].enrolled = True
            case "team_set":
                self[line["guest"]].team = line["team"]
            case "team_renamed" | "team_removed":
                for guest in self.values():
                    if guest.team == line["team"]:
                        guest.team = line.get("name")
            case "guest_removed":
                if self[line["guest"]].removed:
                    raise Fault("removed-twice")
                self[line["guest"]].removed = True

    def in_order(self, keys: list[str]) -> list[str]:
        """These guests in the order of their joining."""
        named = set(keys)
        if len(named) != len(keys) or not named <= self.keys():
            raise Fault("named-guests")
        return [key for key in self if key in named]

    def keep_only(self, keys: list[str]) -> None:
        """Take the guests whom a game's start names, which must be all who have not been removed.

        A removal had no line before version 3, so an earlier guest who is not named is taken to have been removed.
        """
        named = set(keys)
        for key, guest in self.items():
            if key in named and guest.removed:
                raise Fault("names-removed")
            if key not in named and not guest.removed:
                if self._joined_before_version_3 is not None and key not in self._joined_before_version_3:
                    raise Fault("guest-unnamed")
                guest.removed = True
