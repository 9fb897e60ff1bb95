"""Imports run one way, down to the rules."""

import ast

import pytest

from tests.helpers import ROOT

# Each may import only those before it.
LAYERS = [
    *("rules", "errors", "limits", "wording", "units", "files", "outputs", "showing"),
    *(
        "logbook",
        "scenario",
        "forecast",
        "journey",
        "batch",
        "study",
        "views",
        "api",
        "__init__",
        "cli",
        "__main__",
    ),
]
ONLY_IN = {
    "simpy": {"journey"},
    "structlog": {"logbook", "journey", "api"},
    "numba": {"batch"},
    "llvmlite": {"batch"},
    "cyclopts": {"cli"},
    "numpy": {"scenario", "batch", "study", "views"},
}
SOURCES = sorted((ROOT / "caravan").rglob("*.py"))


def imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_what_is_below_it(layer):
    sources = [
        p for p in SOURCES if p.relative_to(ROOT / "caravan").parts[0].removesuffix(".py") == layer
    ]
    assert sources
    for source in sources:
        for name in imports(ast.parse(source.read_text(encoding="utf-8"))):
            package, below, *_ = [*name.split("."), "__init__"]
            if package == "caravan" and below in LAYERS[: LAYERS.index(layer) + 1]:
                continue
            assert package != "caravan", source
            assert layer in ONLY_IN.get(package, {layer}), source


def test_only_the_command_line_prints_or_exits():
    for source in SOURCES:
        if source.parent.name != "cli" and source.name != "__main__.py":
            text = source.read_text(encoding="utf-8")
            assert not any(
                word in text for word in ("sys.std", "sys.exit", "SystemExit", " print(")
            ), source
