"""The operators and built-in functions of the kernels' language, as LLVM instructions on 64-bit words.

Each template leaves its result in `$r`, and may use `$a` and `$b` for its operands and `$r.NAME` for steps on the way.
One that sets `$r.fails` makes the kernel give up when that is true. A float is passed as its 64 bits.
"""

import ast

DECLARATIONS = """
declare i64 @llvm.expect.i64(i64, i64)
declare i64 @llvm.smin.i64(i64, i64)
declare i64 @llvm.smax.i64(i64, i64)
declare i64 @llvm.abs.i64(i64, i1)
declare i64 @llvm.cttz.i64(i64, i1)
declare {i64, i1} @llvm.sadd.with.overflow.i64(i64, i64)
declare {i64, i1} @llvm.ssub.with.overflow.i64(i64, i64)
declare {i64, i1} @llvm.smul.with.overflow.i64(i64, i64)
declare double @llvm.floor.f64(double)
declare double @llvm.ceil.f64(double)
declare double @llvm.rint.f64(double)
declare double @llvm.sqrt.f64(double)
declare double @pow(double, double)
"""


def _comparison(condition: str) -> str:
    return f"$r.is = icmp {condition} i64 $a, $b; $r = zext i1 $r.is to i64"


def _shift(instruction: str) -> str:
    return f"$r.by = and i64 $b, 63; $r = {instruction} i64 $a, $r.by"


def _checked(instruction: str) -> str:
    return (
        f"$r.both = call {{i64, i1}} @llvm.{instruction}.with.overflow.i64(i64 $a, i64 $b);"
        "$r = extractvalue {i64, i1} $r.both, 0; $r.fails = extractvalue {i64, i1} $r.both, 1"
    )


def _on_floats(instruction: str, operands: str = "ab", result: str = "bitcast double $r.float to i64") -> str:
    casts = "".join(f"$r.{each} = bitcast i64 ${each} to double;" for each in operands)
    return f"{casts} $r.float = {instruction}; $r = {result}"


# The processor rounds a quotient toward zero. Python rounds it down, which differs if `$r.under` is true.
_DIVIDING = (
    "$r.rest = srem i64 $a, $b; $r.inexact = icmp ne i64 $r.rest, 0; $r.signs = xor i64 $r.rest, $b;"
    "$r.differ = icmp slt i64 $r.signs, 0; $r.under = and i1 $r.inexact, $r.differ;"
)

SIGNED: dict[type[ast.AST], str] = {
    ast.Add: "$r = add i64 $a, $b",
    ast.Sub: "$r = sub i64 $a, $b",
    ast.Mult: "$r = mul i64 $a, $b",
    ast.FloorDiv: _DIVIDING + "$r.near = sdiv i64 $a, $b; $r.by = sext i1 $r.under to i64; $r = add i64 $r.near, $r.by",
    ast.Mod: _DIVIDING + "$r.by = select i1 $r.under, i64 $b, i64 0; $r = add i64 $r.rest, $r.by",
    ast.BitAnd: "$r = and i64 $a, $b",
    ast.BitOr: "$r = or i64 $a, $b",
    ast.BitXor: "$r = xor i64 $a, $b",
    ast.LShift: _shift("shl"),
    ast.RShift: _shift("ashr"),
    ast.Eq: _comparison("eq"),
    ast.NotEq: _comparison("ne"),
    ast.Lt: _comparison("slt"),
    ast.LtE: _comparison("sle"),
    ast.Gt: _comparison("sgt"),
    ast.GtE: _comparison("sge"),
}
# These apply when both operands have been through `uint64`.
UNSIGNED = SIGNED | {
    ast.FloorDiv: "$r = udiv i64 $a, $b",
    ast.Mod: "$r = urem i64 $a, $b",
    ast.RShift: _shift("lshr"),
    ast.Lt: _comparison("ult"),
    ast.LtE: _comparison("ule"),
    ast.Gt: _comparison("ugt"),
    ast.GtE: _comparison("uge"),
}
# `kernels/primitives.py` says what each of these does.
FUNCTIONS = {
    "min": "$r = call i64 @llvm.smin.i64(i64 $a, i64 $b)",
    "max": "$r = call i64 @llvm.smax.i64(i64 $a, i64 $b)",
    "abs": "$r = call i64 @llvm.abs.i64(i64 $a, i1 false)",
    "trailing_zeros": "$r = call i64 @llvm.cttz.i64(i64 $a, i1 false)",
    "add": _checked("sadd"),
    "subtract": _checked("ssub"),
    "multiply": _checked("smul"),
    "require": "$r = add i64 0, 0; $r.fails = icmp eq i64 $a, 0",
    "seldom": "$r = call i64 @llvm.expect.i64(i64 $a, i64 0)",
    "load_afresh": "$r.at = getelementptr i64, ptr $a, i64 $b; $r = load atomic i64, ptr $r.at monotonic, align 8",
    "float_add": _on_floats("fadd double $r.a, $r.b"),
    "float_subtract": _on_floats("fsub double $r.a, $r.b"),
    "float_multiply": _on_floats("fmul double $r.a, $r.b"),
    "float_divide": _on_floats("fdiv double $r.a, $r.b"),
    "float_fmod": _on_floats("frem double $r.a, $r.b"),
    # Without `nobuiltin`, LLVM would replace some powers by products, which can round differently from Python's.
    "float_pow": _on_floats("call double @pow(double $r.a, double $r.b) nobuiltin"),
    "float_less": _on_floats("fcmp olt double $r.a, $r.b", result="zext i1 $r.float to i64"),
    **{
        f"float_{name}": _on_floats(f"call double @llvm.{name}.f64(double $r.a)", "a")
        for name in ("floor", "ceil", "rint", "sqrt")
    },
    "float_of_int": "$r.float = sitofp i64 $a to double; $r = bitcast double $r.float to i64",
    "int_of_float": "$r.float = bitcast i64 $a to double; $r = fptosi double $r.float to i64",
}
