"""Tilings by L-shaped pieces of three cells.

A cell is (row, column), counted from 1 at the top left. A region is a size such as "8x8", a drawing
with # for each cell and . for none, or any iterable of cells.
"""

from __future__ import annotations

import sys

from presolved._native import Decision, count_tilings

# This is defined here because importing `typing` would take longer than all our other imports.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import SupportsIndex

    from presolved._native import _Cells, _Pair, _Piece

__all__ = ["NoTiling", "Tiling", "Undecided", "count", "tile"]


class Tiling:
    """A tiling of a region, from `tile`. A notebook draws it."""

    __slots__ = ("_decision", "_pieces")

    def __init__(self, decision: Decision) -> None:
        self._decision = decision
        self._pieces: list[_Piece] | None = None

    @property
    def size(self) -> _Pair:
        """The rows and columns of the region's rectangle."""
        return self._decision.size

    @property
    def pieces(self) -> list[_Piece]:
        """Every piece, as three cells. Raises `MemoryError` if the list would not fit."""
        if self._pieces is None:
            self._pieces = self._decision.pieces()
        return self._pieces

    def piece_at(self, cell: Iterable[SupportsIndex]) -> _Piece | None:
        """The piece that covers a cell, or None if it is not in the region. It needs no list."""
        return self._decision.piece_at(cell)

    def __repr__(self) -> str:
        rows, columns = self.size
        pieces = self._decision.piece_count()
        return f"<Tiling of {rows}x{columns} by {pieces} piece{'' if pieces == 1 else 's'}>"

    def _repr_svg_(self) -> str | None:
        """The picture as SVG, or None if the region is too large to draw."""
        return self._decision.picture()

    def __eq__(self, other: object) -> bool:
        return self._decision == other._decision if isinstance(other, Tiling) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.size, self._decision.piece_count()))

    def __reduce__(self) -> tuple[type[Tiling], tuple[Decision]]:
        return Tiling, (self._decision,)


class NoTiling(Exception):
    """Raised by `tile` when it has proof that there is no tiling. A notebook can draw it."""

    def __init__(self, reason: str, cells: list[_Pair], decision: Decision) -> None:
        super().__init__(reason)
        self._reason = reason
        self._cells = cells
        self._decision = decision

    @property
    def reason(self) -> str:
        """Why there is no tiling, in words."""
        return self._reason

    @property
    def cells(self) -> list[_Pair]:
        """The cells that the reason concerns. There are none if it concerns the whole region."""
        return self._cells

    def _repr_svg_(self) -> str | None:
        """The picture as SVG, with those cells in red, or None if it is too large to draw."""
        return self._decision.picture()

    def _render_traceback_(self) -> list[str]:
        """IPython calls this for an exception that nothing caught. It shows the picture too."""
        ipython, picture = sys.modules["IPython"], self._repr_svg_()
        if picture is not None:
            ipython.display.display({"image/svg+xml": picture}, raw=True)
        formatter = ipython.get_ipython().InteractiveTB
        return list(formatter.structured_traceback(type(self), self, self.__traceback__))

    def __reduce__(self) -> tuple[type[NoTiling], tuple[str, list[_Pair], Decision]]:
        return NoTiling, (self._reason, self._cells, self._decision)


class Undecided(RuntimeError):
    """Raised by `tile` when its search ends with neither a tiling nor proof that there is none."""


def tile(region: str | _Cells, holes: _Cells = (), *, marks: str | None = None) -> Tiling:
    """Tiles a region, all but its holes.

    `marks` names the marks of a drawing that are cells, in place of #. Raises `NoTiling` if there
    is no tiling, and `Undecided` if the search reaches its limit.
    """
    decision = Decision(region, holes, marks)
    obstacle = decision.obstacle()
    if obstacle is not None:
        raise NoTiling(*obstacle, decision)
    return Tiling(decision)


def count(
    region: str | _Cells,
    holes: _Cells = (),
    *,
    marks: str | None = None,
    memory_limit: SupportsIndex | None = None,
) -> int:
    """The exact number of tilings of a region, all but its holes. `marks` is as for `tile`.

    `memory_limit` is in bytes, and by default is what is free. Raises `MemoryError` at once if the
    count needs more.
    """
    return count_tilings(region, holes, marks, memory_limit)
