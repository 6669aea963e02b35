"""Translates reading and changing a system's attributes, and what it is shown of the table and the spin."""

from croupier.lab.compiler import memory as m
from croupier.lab.compiler import words as w
from croupier.lab.compiler.translator.values import FLOAT, INTEGERS, TEXT, Role, Type, Unfit, Value, only, scalar, sites
from croupier.lab.compiler.translator.writer import Writer
from croupier.lab.systems.definition import Definition
from croupier.lab.systems.format import CopyOnAssignment

_SHOWN = {
    Role.TABLE: {
        "bankroll": "BANKROLL",
        "peak": "PEAK",
        "opening": "OPENING",
        "unit": "UNIT",
        "cap": "CAP",
        "goal": "TARGET",
    },
    Role.WAGER: {"units": "UNITS", "net": "NET"},
    Role.SPIN: {"number": "NUMBER", "staked": "DECIDED", "net": "NET"},
}


class State:
    """The system's attributes. Each has a word in STATE, one for `restart`, and one in POOL for its starting value.

    Those that a method makes come last, and start as UNSET.
    """

    def __init__(self, code: Writer, definition: Definition) -> None:
        self._code, self._definition = code, definition
        self.fields = [*definition.fields, *sorted(code.facts.of("made later"))]
        if len(self.fields) > m.MOST_FIELDS:
            raise Unfit("value")
        code.pool.words += [w.UNSET] * len(self.fields)
        # Without `begin`, every session starts alike, and `restart` can read the pool.
        self._saved = "SAVED" if definition.has("begin") else "POOL"
        for name, value in definition.starting.items():
            self._widen(name, code.pool.type_of(value, ("start", name), is_outer=False))
        code.facts.widen(
            (name for name, value in definition.starting.items() if id(value) in code.pool.met_twice), "aliased"
        )

    def store_start(self) -> None:
        """Called last, so that other starting values move no constant, and the source stays the same."""
        for nth, value in enumerate(self._definition.starting.values()):
            self._code.pool.words[nth] = self._code.pool.word(value)

    def read(self, name: str) -> Value:
        value = self._code.typed(self._at(name), self._type(name))
        if name not in self._definition.fields:
            self._code.write(f"require({value.code} != UNSET)")
        return Value(value.type, value.code, field=name if value.sorts else "")

    def has(self, name: str) -> Value:
        if name in self._definition.fields or name not in self.fields:
            return scalar(name in self.fields or hasattr(self._definition.system, name))
        return self._code.boolean(f"{self._at(name)} != UNSET")

    def assign(self, name: str, value: Value) -> None:
        code = self._code
        self._change()
        if name not in self._definition.fields and (hasattr(self._definition.system, name) or name.startswith("__")):
            raise Unfit
        if name not in self.fields:
            code.facts.widen([name], "made later")
            return
        self._widen(name, value.type)
        if value.sorts and not value.is_fresh:
            code.facts.widen([name], "aliased")
        word = code.held(value, self._type(name)) if name in self._definition.fields else code.word(value)
        is_guarded = isinstance(vars(self._definition.played_class).get(name), CopyOnAssignment)
        if is_guarded and any(site.is_outer for site in sites(value.type)):
            word, code.heap_uses = f"detached(memory, {word})", code.heap_uses + 1
        code.write(f"{self._at(name)} = {word}")

    def is_only_name(self, value: Value) -> bool:
        """Whether nothing but one attribute ever refers to this list."""
        is_list = len(sites(value.type, w.LIST)) == len(value.type)
        return bool(value.field) and is_list and value.field not in self._code.facts.of("aliased")

    def restart(self) -> None:
        self._change()
        self._copy("STATE", self._saved)

    def start(self) -> None:
        self._code.write("empty_heap(memory, HEAP)")
        for nth in range(len(self.fields) if self._saved != "POOL" else 0):
            self._code.write(f"memory[SAVED + {nth}] = memory[POOL + {nth}]")
        self.restart()

    def save(self) -> None:
        self._copy("SAVED", "STATE")

    def at_start(self) -> str:
        tests = ["True"]
        for nth, name in enumerate(self.fields):
            now, saved = self._at(name), f"memory[{self._saved} + {nth}]"
            tests.append(f"{now} == {saved}" if self._type(name) <= INTEGERS else f"equal(memory, {now}, {saved})")
        return " and ".join(tests)

    def collect(self) -> None:
        code = self._code
        code.write("begin_collecting(memory)")
        for region in ("STATE", "SAVED") if self._saved == "SAVED" else ("STATE",):
            for nth, name in enumerate(self.fields):
                if sites(self._type(name)):
                    code.write(f"memory[{region} + {nth}] = duplicate(memory, memory[{region} + {nth}], True, 0)")
        code.write("end_collecting(memory)")

    def _copy(self, to: str, start: str) -> None:
        code = self._code
        code.write("memory[EPOCH] += 1")
        for nth, name in enumerate(self.fields):
            word, kinds = f"memory[{start} + {nth}]", self._type(name)
            if code.facts.may_change(kinds):
                is_flat = not sites(code.facts.items(kinds)) and name in self._definition.fields
                is_simple = is_flat and self.is_only_name(Value(kinds, field=name))
                word = (
                    f"OBJECT + copied(memory, {word} - OBJECT, LIST)"
                    if is_simple
                    else f"duplicate(memory, {word}, False, 0)"
                )
                code.heap_uses += 1
            code.write(f"memory[{to} + {nth}] = {word}")

    def _change(self) -> None:
        if self._code.is_pure:
            raise Unfit("changes_state")
        self._code.effects += 1

    def _at(self, name: str) -> str:
        return f"memory[STATE + {self.fields.index(name)}]"

    def _type(self, name: str) -> Type:
        return self._code.facts.of("field", name)

    def _widen(self, name: str, kinds: Type) -> None:
        self._code.facts.widen(kinds, "field", name)
        self._code.facts.widen(kinds, "state")


def shown(code: Writer, role: Role, name: str) -> Value | None:
    """An attribute of the table, the wager or the spin."""
    if name not in _SHOWN[role]:
        return None
    value = code.integer(f"memory[{_SHOWN[role][name]}]")
    if name == "goal":
        code.write(f"require({value.code})")
    if name in ("bankroll", "peak"):
        code.facts.widen(["reads money"], "flags")
    return value


def bet_word(code: Writer, bet: Value) -> str:
    """Code for a bet. Masking a text's word leaves it as it is, but lets LLVM drop the checks that it is a text."""
    is_text = bet.type == only(TEXT) and not bet.is_known
    return f"TEXT + ({bet.code} & (MOST_TEXTS - 1))" if is_text else code.word(bet)


def asked_of(code: Writer, role: Role, name: str, arguments: list[Value]) -> Value:
    """A method of the table or the spin."""
    match role, name, arguments:
        case Role.TABLE, "units_to_win", [amount] if not amount.may_be(FLOAT):
            return code.integer(f"units_to_win({code.number(amount)}, memory[GAIN])")
        case Role.TABLE, "random", [faces]:
            code.facts.widen(["throws dice"], "flags")
            code.effects += 1
            return code.integer(f"thrown(memory, {code.number(faces)})")
        case Role.SPIN, "hit", [bet]:
            return code.boolean(f"hit(memory, {bet_word(code, bet)})")
    raise Unfit
