"""The bundled scenarios, which a wheel carries inside the package and a checkout beside it."""

import tomllib
from pathlib import Path

from caravan.errors import CaravanError
from caravan.files import write_all
from caravan.wording import fold, quoted, suggestion

STARTER = "scenario"

_PACKAGE = Path(__file__).parent.parent
_FOLDER = (
    _PACKAGE / "scenarios" if (_PACKAGE / "scenarios").is_dir() else _PACKAGE.with_name("scenarios")
)


def examples() -> dict[str, str]:
    """Each example's name, and its first line, which says what it is."""
    return {
        path.stem: path.read_text(encoding="utf-8").partition("\n")[0].lstrip("# ")
        for path in sorted(_FOLDER.glob("*.toml"))
    }


def copy_example(name: str, folder: Path) -> list[Path]:
    """Write an example, and any map or sheet that it needs, without replacing anything."""
    names = {fold(example): example for example in examples()}
    wanted = fold(name.removesuffix(".toml"))
    if wanted not in names:
        raise CaravanError(
            f"There is no example {quoted(name)}. {suggestion(name, names.values())}"
        )
    scenario = _FOLDER / f"{names[wanted]}.toml"
    data = tomllib.loads(scenario.read_text(encoding="utf-8"))
    named = (data.get("legs"), data.get("encounters"), data.get("map", {}).get("file"))
    sources = [scenario, *(_FOLDER / file for file in named if isinstance(file, str))]
    targets = [folder / source.name for source in sources]
    for target in targets:
        if target.exists() or target.is_symlink():
            raise CaravanError(f"{target}: exists already. Rename it, or use another folder.")
    write_all(
        {target: source.read_bytes() for source, target in zip(sources, targets, strict=True)}
    )
    return targets
