"""The parts of a report as text for a terminal."""

from typing import IO

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table

from .sections import Section

PROSE_WIDTH = 100
LONGEST_WORD = 24


class ReportPrinter(Console):
    def __init__(self, file: IO[str] | None) -> None:
        # Names and labels come from the file, so nothing may be read as markup.
        super().__init__(file=file, markup=False, emoji=False, highlight=False, force_jupyter=False)

    def heading(self, title: str, text: str | Table, style: str | None = None) -> None:
        """A title in bold, and the text under it at a width that is easy to read."""
        self.print(title, style="bold")
        self.print(text, style=style, width=min(self.width, PROSE_WIDTH))

    def bullets(self, title: str, lines: list[str]) -> None:
        bullets = Table.grid(padding=(0, 1))
        bullets.add_column()
        bullets.add_column(overflow="fold")
        for line in lines:
            bullets.add_row("-", line)
        self.heading(f"\n{title}", bullets)

    def section(self, section: Section) -> None:
        self.heading(f"\n{section.title}", section.explanation, "dim")
        table, usual = _table(section), self.width
        # A table that can't fit runs past the edge, since squeezing it would split its numbers.
        self.width = max(usual, sum((column.min_width or 0) + 2 for column in table.columns))
        self.print(table, crop=False)
        self.width = usual


def _table(section: Section) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column, cells in zip(section.columns, zip(*section.rows, strict=True), strict=True):
        unbroken = [
            *column.heading.split(),
            *(cells if column.is_number else " ".join(cells).split()),
        ]
        table.add_column(
            column.heading,
            justify="right" if column.is_number else "left",
            overflow="fold",
            min_width=min(max(map(cell_len, unbroken)), LONGEST_WORD),
        )
    for row in section.rows:
        table.add_row(*row)
    return table
