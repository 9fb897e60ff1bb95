"""From the text of a condition or an amount to steps. `ast` parses it, and nothing ever runs it."""

import ast
import re
import warnings
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from attrs import evolve, frozen

from caravan import limits
from caravan.rules.house.data import (
    DEEPEST,
    FAILS,
    HOLDS,
    Formula,
    Operand,
    Operation,
    Source,
    Step,
)
from caravan.rules.house.readings import HUGE, READINGS
from caravan.scenario.parsing.dates import Dates
from caravan.scenario.parsing.keys import metric_twin
from caravan.scenario.parsing.values import BadValue, dice
from caravan.scenario.parsing.yearly import Span, with_spans
from caravan.wording import quoted, suggestion

NAMES = {name: (name, 1.0) for name in READINGS}  # each reading, and each metric twin
NAMES |= {twin[0]: (name, 1 / twin[1]) for name in READINGS if (twin := metric_twin(name))}

LACKS = {
    "supplied": "supplies are not counted. Add a [supplies] table",
    "has_purse": "there is no purse. Set group.money",
    "trades": "the cargo has no value. Set group.cargo_value",
    "deadline_days": "there is no deadline. Set deadline_days",
    "dated": 'there are no dates. Give a start, as in start = "May 1"',
    "seasonal": 'there are no seasons. Give a start, as in start = "May 1"',
}
_SUMS = {
    ast.Add: Operation.ADD,
    ast.Sub: Operation.SUBTRACT,
    ast.Mult: Operation.MULTIPLY,
    ast.Div: Operation.DIVIDE,
}
_SIGNS = str.maketrans(
    {"\u2265": ">=", "\u2264": "<=", "\u2260": "!=", "\u2212": "-", "\u2013": "-", "\u00d7": "*"}
    | dict.fromkeys("\u201c\u201d", '"')
)
# Dice and shares are not Python, so each becomes a name that no user can write.
_PIECES = re.compile(
    r"""(?P<text>"[^"]*"|'[^']*')|(?P<dice>(?<![\w.])\d*d(?:\d+|%)(?:x\d+)?(?!\w))"""
    r"|(?P<hash>#)|(?P<share>(?<![\w.])\d*\.?\d+ ?%(?! ?[\w(]))|(?P<word>[^\W\d]\w*)",
    re.IGNORECASE,
)
_SLIPS = {
    r"(?<![<>=!])=(?![=<>])": "Compare with ==, not =.",
    r"=[<>]": "Write <= or >=.",
    r"&|\|": "Write and, or.",
    r"!(?!=)": "Write not.",
    r"\b0\d": 'Put a hex in quotes, as in "0412".',
    r"\d,\d": "Write numbers with no commas, and decimals with a dot.",
}
_GRAMMAR = "Use readings, numbers, + - * /, comparisons, and, or, not, in and brackets."


@frozen
class Scope:
    """What a scenario's formulas can name."""

    numbers: Mapping[str, float]
    has: Collection[str]  # the needs of readings that are met
    # For each value of a reading: whether it is one of these words.
    among: Callable[[str, list[str]], Sequence[int]]
    dates: Dates | None = None


def _depth(node: ast.AST) -> int:
    levels, level = 0, [node]
    while level := [c for n in level for c in ast.iter_child_nodes(n) if isinstance(c, ast.expr)]:
        levels += 1
    return levels + 1


@lru_cache(maxsize=4096)
def _parse(text: str) -> tuple[ast.expr, tuple[str, ...]]:
    """The tree, and the dice and shares for which its names `_0`, `_1` and so on stand."""
    if len(text) > limits.FORMULA_CHARACTERS:
        raise BadValue(f"is over the limit of {limits.FORMULA_CHARACTERS} characters. Split it up.")
    pieces: list[str] = []

    def replace(found: re.Match[str]) -> str:
        if found["text"]:
            return repr(found[0][1:-1])
        if found["hash"]:
            return "?"  # or the rest would be taken for a comment
        if found["word"]:
            return found[0].lower().lstrip("_") or "?"
        pieces.append(found[0])
        return f"_{len(pieces) - 1}"

    plain = _PIECES.sub(replace, " ".join(text.translate(_SIGNS).split()))
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(plain, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        slips = (remedy for slip, remedy in _SLIPS.items() if re.search(slip, plain))
        usual = f"{_GRAMMAR} Put a name of several words in quotes."
        raise BadValue(f"{quoted(text)} cannot be read. {next(slips, usual)}") from None
    if _depth(tree) > DEEPEST:
        raise BadValue(f"is nested deeper than the limit of {DEEPEST} levels. Split it up.")
    return tree, tuple(pieces)


class _Compiler:
    """Lays steps last first, so that each already knows where it leads."""

    def __init__(self, text: str, scope: Scope, *, rolls: bool, whole: Operand | None) -> None:
        self.tree, self._pieces = _parse(text)
        self._scope, self._rolls, self._whole = scope, rolls, whole
        self._dates = scope.dates if "dated" in scope.has else None
        self._steps: list[Step] = []
        self._sums: list[Step] = []  # in their order, waiting to be laid
        self._reads: dict[str, tuple[int, int]] = {}

    def _shown(self, node: ast.AST) -> str:
        return quoted(re.sub(r"\b_(\d+)\b", self._piece_or_text, ast.unparse(node)))

    def _piece_or_text(self, found: re.Match[str]) -> str:
        return self._pieces[int(found[1])] if int(found[1]) < len(self._pieces) else found[0]

    def _kind(self, node: ast.expr) -> type | None:
        return (
            READINGS[NAMES[node.id][0]].kind
            if isinstance(node, ast.Name) and node.id in NAMES
            else None
        )

    def _reading(self, node: ast.Name) -> Operand:
        name, scale = NAMES[node.id]
        about = READINGS[name]
        if about.needs and about.needs not in self._scope.has:
            raise BadValue(f"reads {node.id}, but {LACKS[about.needs]}.")
        self._reads[name] = (node.lineno, node.col_offset)
        return Operand(about.source, scale, about.index)

    def _sum(self, operation: Operation, left: Operand, right: Operand, slot: int) -> Operand:
        self._sums.append(Step(operation, left, right, HOLDS, result=slot))
        return Operand(Source.RESULT, index=slot)

    def _piece(self, piece: str, slot: int) -> Operand:
        if "d" not in piece.lower():
            if not self._whole:
                raise BadValue(f"{piece} is a share of nothing here. Remove the % sign.")
            return evolve(self._whole, times=min(float(piece[:-1]) / 100, HUGE))
        if not self._rolls:
            raise BadValue(f"cannot roll {piece}. Give the odds with an event's `chance`.")
        rolled = dice(piece)
        count, sides = (Operand(times=float(each)) for each in (rolled.count, rolled.sides))
        return evolve(self._sum(Operation.ROLL, count, sides, slot), times=float(rolled.times))

    def number(self, node: ast.expr, slot: int) -> Operand:
        match node:
            case ast.Constant(value=int() | float() as value):
                return Operand(times=float(min(value, HUGE)))
            case ast.Constant(value=str() as text) if self._dates:
                return Operand(times=float(self._dates.read(text)))
            case ast.Attribute(ast.Name("numbers"), name):
                raise BadValue(f"a number of [numbers] goes by its own name. Write {name}.")
            case ast.UnaryOp(op=ast.USub() | ast.UAdd()):
                inner = self.number(node.operand, slot)
                return evolve(inner, times=-inner.times) if isinstance(node.op, ast.USub) else inner
            case ast.BinOp() if type(node.op) in _SUMS:
                left, right = self.number(node.left, slot), self.number(node.right, slot + 1)
                return self._sum(_SUMS[type(node.op)], left, right, slot)
            case ast.Name() if re.fullmatch(r"_\d+", node.id) and int(node.id[1:]) < len(
                self._pieces
            ):
                return self._piece(self._pieces[int(node.id[1:])], slot)
            case ast.Name() if node.id in self._scope.numbers:
                return Operand(times=self._scope.numbers[node.id])
            case ast.Name() if self._kind(node) in (int, float):
                return self._reading(node)
            case ast.Name() if node.id not in NAMES:
                near = suggestion(
                    node.id, [*NAMES, *self._scope.numbers], [*READINGS, *self._scope.numbers]
                )
                raise BadValue(f"{quoted(node.id)} is no reading, and is not in [numbers]. {near}")
        raise BadValue(f"{self._shown(node)} is not a number. {_GRAMMAR}")

    def _lay(self, last: Step) -> int:
        """With the sums that it needs before it. Gives the first of them."""
        self._steps.append(last)
        while self._sums:
            self._steps.append(evolve(self._sums.pop(), then=len(self._steps) - 1))
        return len(self._steps) - 1

    def _word(self, node: ast.expr, reading: str) -> str:
        if isinstance(node, ast.Name) and not node.id.startswith("_"):
            return node.id
        if isinstance(node, ast.Constant) and type(node.value) in (str, int):
            return str(node.value)
        raise BadValue(f"{reading} is a word, and {self._shown(node)} is not. Put it in quotes.")

    def _equal(self, left: ast.expr, choices: list[ast.expr], then: int, otherwise: int) -> int:
        if isinstance(left, ast.Name) and self._kind(left) is str:
            among = self._scope.among(left.id, [self._word(each, left.id) for each in choices])
            step = Step(
                Operation.AMONG, self._reading(left), Operand(), then, otherwise, among=among
            )
            return self._lay(step)
        for right in reversed(choices):
            if self._kind(right) is str:
                otherwise = self._equal(right, [left], then, otherwise)
            elif self._kind(left) is bool:
                otherwise = self.test(
                    left, self.test(right, then, otherwise), self.test(right, otherwise, then)
                )
            else:
                pair = self.number(left, 0), self.number(right, 1)
                otherwise = self._lay(Step(Operation.EQUAL, *pair, then, otherwise))
        return otherwise

    def _compare(
        self, left: ast.expr, sign: ast.cmpop, right: ast.expr, then: int, otherwise: int
    ) -> int:
        for one, other in ((left, right), (right, left)):
            if isinstance(one, ast.Name) and one.id == "date":
                self._reading(one)
                if isinstance(other, ast.Constant) and not isinstance(other.value, str):
                    raise BadValue('compares date with a number. Write "Oct 15", or read `day`.')
        if isinstance(sign, ast.NotEq | ast.NotIn | ast.IsNot | ast.GtE | ast.LtE):
            then, otherwise = otherwise, then
        if isinstance(sign, ast.In | ast.NotIn):
            choices = right.elts if isinstance(right, ast.Tuple | ast.List | ast.Set) else [right]
            if not choices:
                raise BadValue("has `in` with nothing after it. List what is meant.")
            return self._equal(left, choices, then, otherwise)
        if isinstance(sign, ast.Eq | ast.NotEq | ast.Is | ast.IsNot):
            return self._equal(left, [right], then, otherwise)
        less, more = (left, right) if isinstance(sign, ast.Lt | ast.GtE) else (right, left)
        return self._lay(
            Step(Operation.LESS, self.number(less, 0), self.number(more, 1), then, otherwise)
        )

    def test(self, node: ast.expr | Span, then: int, otherwise: int) -> int:
        """Gives the step at which to start."""
        match node:
            case ast.BoolOp():
                both = isinstance(node.op, ast.And)
                start = then if both else otherwise
                parts = with_spans(node.values, self._dates) if self._dates else node.values
                for part in reversed(parts):
                    start = self.test(part, *((start, otherwise) if both else (then, start)))
                return start
            case ast.UnaryOp(op=ast.Not()):
                return self.test(node.operand, otherwise, then)
            case ast.Compare(left, [sign], [right]):
                return self._compare(left, sign, right, then, otherwise)
            case ast.Compare():
                pairs = zip(pairwise([node.left, *node.comparators]), node.ops, strict=True)
                chain: list[ast.expr] = [ast.Compare(a, [sign], [b]) for (a, b), sign in pairs]
                return self.test(ast.BoolOp(ast.And(), chain), then, otherwise)
            case Span():
                day = evolve(self._reading(node.reading), source=Source.PLACE_IN_CYCLE)
                return self._lay(
                    Step(Operation.AMONG, day, Operand(), then, otherwise, among=node.days)
                )
            case ast.Name(id="true" | "false"):
                return then if node.id == "true" else otherwise
            case ast.Name() if self._kind(node) is bool:
                return self._lay(
                    Step(Operation.LESS, Operand(times=0.0), self._reading(node), then, otherwise)
                )
        if self._kind(node) is not str:
            self.number(node, 0)
        raise BadValue(f"{self._shown(node)} is neither true nor false. Compare it with something.")

    def keep(self, operand: Operand) -> int:
        """As the formula's result."""
        return self._lay(Step(Operation.ADD, operand, Operand(times=0.0), HOLDS))

    def formula(self, start: int) -> Formula:
        """With the steps in the order in which they are taken."""
        reads = tuple(sorted(self._reads, key=self._reads.__getitem__))
        if start < 0:
            return Formula(float(start == HOLDS), reads=reads)

        def at(step: int) -> int:
            return step if step < 0 else start - step

        laid = reversed(self._steps[: start + 1])
        steps = (evolve(step, then=at(step.then), otherwise=at(step.otherwise)) for step in laid)
        return Formula(0.0, tuple(steps), reads)


def condition(text: str, scope: Scope) -> Formula:
    compiler = _Compiler(text, scope, rolls=False, whole=None)
    return compiler.formula(compiler.test(compiler.tree, HOLDS, FAILS))


def amount(written: float | str, scope: Scope, whole: Operand | None = None) -> Formula:
    """`whole` is what a share such as 10% is a share of."""
    if not isinstance(written, str):
        return Formula(float(written))
    compiler = _Compiler(written, scope, rolls=True, whole=whole)
    operand = compiler.number(compiler.tree, 0)
    if operand.source == Source.NUMBER:
        return Formula(operand.times)
    return compiler.formula(compiler.keep(operand))


def chance(written: float | str, scope: Scope) -> Formula:
    """In 100, from `5`, `"5%"` or `"1 in 20"`."""
    if isinstance(written, str):
        some, *of = re.split(r"(?i)[ -]in[ -]", written.strip().removesuffix("%"), maxsplit=1)
        if re.fullmatch(r"\s*\d+\s*/\s*\d+\s*", written):
            remedy = f"Write it as {quoted(written.replace('/', ' in '))}."
            raise BadValue(f"{quoted(written)} could be a share of 1 or of 100. {remedy}")
        parts = [amount(part, scope) for part in (some, *of)]
        if any(step.operation == Operation.ROLL for part in parts for step in part.steps):
            raise BadValue(f'{quoted(written)} is no chance. Write it as "1 in 20" or "5%".')
        if any(part.steps for part in parts):
            return amount(f"100 * ({some}) / ({of[0]})" if of else some, scope)
        share = parts[0].constant
        percent = (
            100 * share / parts[1].constant if of and parts[1].constant else -1 if of else share
        )
    else:
        percent = written
    if not 0 <= percent <= 100:
        raise BadValue(
            f'must be from 0 to 100%, not {quoted(written)}. Write it as "1 in 20" or "5%".'
        )
    return Formula(float(percent))
