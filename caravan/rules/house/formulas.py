"""Working out a condition or an amount, step by step."""

from caravan.rules.amounts import HAIR
from caravan.rules.dice import roll_own
from caravan.rules.house.data import HOLDS, Formula, Operation, Step
from caravan.rules.house.readings import HUGE, read
from caravan.rules.state import State
from caravan.rules.words import Purpose
from caravan.rules.world import World


def work_out(state: State, operation: Operation, left: float, right: float) -> float:
    """Anything divided by 0 is 0."""
    if operation == Operation.ADD:
        result = left + right
    elif operation == Operation.SUBTRACT:
        result = left - right
    elif operation == Operation.MULTIPLY:
        result = left * right
    elif operation == Operation.DIVIDE:
        result = left / right if right != 0 else 0.0
    else:
        result = 0.0
        for _ in range(int(left)):
            result += roll_own(state, Purpose.EVENT_AMOUNT, int(right))
    return max(-HUGE, min(result, HUGE))


def take_step(world: World, state: State, step: Step) -> int:
    """Gives the next."""
    left = read(world, state, step.left.source, step.left.index) * step.left.times
    if step.operation == Operation.AMONG:
        return step.then if step.among[int(left)] else step.otherwise
    right = read(world, state, step.right.source, step.right.index) * step.right.times
    if step.operation == Operation.LESS:
        return step.then if left < right - HAIR else step.otherwise
    if step.operation == Operation.EQUAL:
        return step.then if abs(left - right) <= HAIR else step.otherwise
    state.today.results[step.result] = work_out(state, step.operation, left, right)
    return step.then


def follow_steps(world: World, state: State, formula: Formula) -> bool:
    at = 0
    while at >= 0:
        at = take_step(world, state, formula.steps[at])
    return at == HOLDS


def holds(world: World, state: State, condition: Formula) -> bool:
    if len(condition.steps) == 0:
        return condition.constant != 0
    return follow_steps(world, state, condition)


def amount_of(world: World, state: State, amount: Formula) -> float:
    if len(amount.steps) == 0:
        return amount.constant
    follow_steps(world, state, amount)
    return state.today.results[0]
