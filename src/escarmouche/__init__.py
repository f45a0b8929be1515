"""A combat referee for tabletop role-playing games. `load` opens a fight: see docs/python-api.md."""

TYPE_CHECKING = False  # Type checkers take this name for true. The command line imports no more than it needs.
if TYPE_CHECKING:
    from escarmouche.api import Fight, load
    from escarmouche.messages import Refused, Unreadable

__all__ = ["Fight", "Refused", "Unreadable", "load"]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from escarmouche import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return __all__
