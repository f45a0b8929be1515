"""The example encounters that ship in the package."""

from pathlib import Path

EXAMPLES = Path(__file__).parent.parent / "examples"


def examples() -> list[Path]:
    return sorted(EXAMPLES.glob("*.yaml"))


def example_path(path: Path) -> Path:
    """`examples/l5r-bridge.yaml` means the one that ships, wherever the user has no such file."""
    shipped = EXAMPLES / path.name
    return shipped if path.parent == Path("examples") and not path.exists() and shipped.is_file() else path
