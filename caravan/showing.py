"""Lets results show themselves in a notebook, though they know nothing of views."""

from collections.abc import Callable
from typing import Any, ClassVar


class Shown:
    """`caravan.api`, which knows both results and views, supplies `view`."""

    __slots__ = ()
    view: ClassVar[Callable[[str, Any], Any]]

    def _repr_html_(self) -> str:
        html: str = Shown.view("html", self)
        return html
