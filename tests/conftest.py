import os
import shutil
from pathlib import Path

import pytest
from attrs import frozen
from hypothesis import HealthCheck, settings

from caravan.cli import execute
from tests.helpers import ROOT, SCENARIOS

# Tests share one compiled kernel, and leave the user's own cache alone.
os.environ["CARAVAN_CACHE_DIR"] = str(ROOT / ".pytest_cache" / "kernel")
os.environ["COLUMNS"] = "80"

_COMMON = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=40, derandomize=True, **_COMMON)
settings.register_profile("long", max_examples=2000, **_COMMON)
settings.load_profile("quick")


@frozen
class Ran:
    status: int
    out: str
    err: str


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A working folder that holds the bundled scenarios."""
    shutil.copytree(SCENARIOS, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return Path()


@pytest.fixture
def cli(folder, capsys):
    def run(*arguments):
        status = execute([str(argument) for argument in arguments])
        return Ran(status, *capsys.readouterr())

    return run


@pytest.fixture
def install(tmp_path):
    """A folder with a copy of the package, which a test may edit."""
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "caravan", tmp_path / "caravan", ignore=ignored)
    return tmp_path
