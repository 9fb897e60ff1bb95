"""Any input gives a result or a clear error. For a long run: --hypothesis-profile long."""

import contextlib
import copy
import json

import pytest
from hypothesis import event, given
from hypothesis import strategies as st

import caravan
from caravan.rules.amounts import Dice
from caravan.scenario.draft import parse_value
from caravan.scenario.parsing import values
from caravan.scenario.writing import scenario_data
from caravan.views.briefing import show_briefing
from caravan.views.journey import screen
from caravan.views.journey.journal import Selection
from caravan.views.journey.markdown import journal_markdown
from caravan.views.journey.page import journey_page
from tests.helpers import SCENARIOS, from_data, scenario
from tests.scenario.test_maps import TEXT_MAPPER

EDGES = [
    0,
    1,
    -1,
    0.1,
    1e-300,
    0.0001,
    12,
    100,
    1000,
    10**6,
    10**10,
    10**400,
    "none",
    "1d6",
    "0101",
]
scalars = st.sampled_from(EDGES) | st.booleans() | st.floats() | st.integers() | st.text(max_size=8)
anything = scalars | st.recursive(
    scalars | st.none(),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3)
    ),
    max_leaves=4,
)
SPLICES = [*',;"\n\t-.#/[]{}=0 9d', "\x00", "\ufeff", "1,250", "1e999", "nan", "\u00bd", "\r", "00"]
WHOLE = [
    scenario_data(caravan.load(SCENARIOS / f"{name}.toml").settings)
    for name in ("settlers", "vale")
]
LOGS = [caravan.run(from_data(data), 4, until_day=6).events for data in WHOLE]


@contextlib.contextmanager
def result_or_clear_error():
    try:
        yield
    except caravan.CaravanError as error:
        assert str(error).strip()
        event("refused")
    else:
        event("accepted")


def use(built):
    built = built.changed({"max_days": 9})
    log = caravan.run(built, 1)
    json.dumps(log.events, allow_nan=False)
    assert list(screen.tell(log, Selection(), 80))
    assert caravan.verify(log).true
    if built.departure.world.ahead[0].miles < 5000:
        assert list(show_briefing(caravan.check(built), built.units, 80))


@st.composite
def spliced(draw, text):
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(text)))
        new = draw(st.sampled_from(SPLICES) | st.text(max_size=3))
        text = text[:at] + new + text[at + draw(st.integers(0, 4)) :]
    return text


@st.composite
def keys_into(draw, data):
    path = []
    while isinstance(data, dict | list) and data and (not path or draw(st.integers(0, 9))):
        path.append(
            draw(st.sampled_from(list(data) if isinstance(data, dict) else range(len(data))))
        )
        data = data[path[-1]]
    return path


@st.composite
def mutated(draw, data):
    holder = data = copy.deepcopy(data)
    *above, last = draw(keys_into(data))
    for key in above:
        holder = holder[key]
    if draw(st.integers(0, 5)):
        holder[last] = draw(anything)
    else:
        del holder[last]
    return data


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz")


@given(spliced((SCENARIOS / "settlers.toml").read_text()))
def test_scenario_text(scratch, text):
    (scratch / "a.toml").write_text(text, encoding="utf-8")
    with result_or_clear_error():
        use(caravan.load(scratch / "a.toml"))


@given(st.sampled_from(WHOLE).flatmap(mutated))
def test_scenario_values(data):
    with result_or_clear_error():
        use(from_data(data))


@given(st.sampled_from(WHOLE), st.data())
def test_overrides(data, draws):
    key = ".".join(str(k + 1 if isinstance(k, int) else k) for k in draws.draw(keys_into(data)))
    key = draws.draw(st.just(key) | spliced(key))
    text = draws.draw(scalars.map(str) | spliced('["road", {a=1}]'))
    with result_or_clear_error():
        use(from_data(data).changed({key: parse_value(text, "--set")}))


@given(spliced("2d6x10+1") | anything)
def test_dice(written):
    with contextlib.suppress(values.BadValue):
        dice = values.dice(written)
        assert isinstance(dice, Dice)
        assert values.dice(str(dice)) == dice


@given(
    st.tuples(st.just("legs"), spliced("Trip\nto;miles;rainy\nA;12,5;yes\nB;16 2/3;no\n"))
    | st.tuples(st.just("encounters"), spliced("2d6,name,number\n2-6,a,1d4\n7-12,b,3\n"))
)
def test_sheets(scratch, sheet):
    (scratch / "a.csv").write_text(sheet[1], encoding="utf-8")
    with result_or_clear_error():
        use(scenario(rules={"encounters": True}).changed({sheet[0]: str(scratch / "a.csv")}))


@given(
    st.tuples(st.just("a.txt"), spliced(TEXT_MAPPER[TEXT_MAPPER.index("0101") :]))
    | st.tuples(
        st.just("m.csv"), spliced("x,y,hex,terrain,town\n1,1,101,hill,A\n1,2,0102,wood/fen,\n")
    )
)
def test_maps(scratch, file):
    (scratch / file[0]).write_text(file[1], encoding="utf-8")
    with result_or_clear_error():
        use(scenario({"to": "0102"}, map={"file": str(scratch / file[0]), "start": "0101"}))


@given(st.sampled_from(LOGS), st.data())
def test_logs(scratch, events, draws):
    lines = list(map(json.dumps, events))
    at = draws.draw(st.sampled_from([0, len(lines) - 1]) | st.integers(0, len(lines) - 1))
    lines[at] = draws.draw(mutated(events[at]).map(json.dumps) | spliced(lines[at]))
    (scratch / "a.jsonl").write_text("\n".join(lines) + "\n", encoding="utf-8")
    with result_or_clear_error():
        log = caravan.read_log(scratch / "a.jsonl")
        assert list(screen.tell(log, Selection(verbose=True), 80))
        assert journal_markdown(log, Selection()).encode()
        assert journey_page(log, Selection()).encode()
        caravan.verify(log)
        caravan.run(caravan.resume(log, 3), until_day=9)
