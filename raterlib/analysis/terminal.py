"""The report in a terminal."""

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table

from .report import Report
from .sections import Section, sections

PROSE_WIDTH = 100
LONGEST_WORD = 24


def print_report(report: Report) -> None:
    console = _console()
    width = min(console.width, PROSE_WIDTH)
    console.print(report.title, style="bold")
    console.print(report.summary, width=width)
    for title, lines in (
        ("How the file was read", report.panel.notes),
        ("Findings", report.findings),
    ):
        console.print(f"\n{title}", style="bold")
        bullets = Table.grid(padding=(0, 1))
        bullets.add_column()
        bullets.add_column(overflow="fold")
        for line in lines:
            bullets.add_row("-", line)
        console.print(bullets, width=width)
    for section in sections(report):
        console.print(f"\n{section.title}", style="bold")
        console.print(section.explanation, style="dim", width=width)
        table = _table(section)
        # A table that can't fit runs past the edge, since squeezing it would split its numbers.
        narrowest = sum((column.min_width or 0) + 2 for column in table.columns)
        _console(max(console.width, narrowest)).print(table, crop=False)


def _console(width: int | None = None) -> Console:
    """Names and labels come from the file, so nothing may be read as markup."""
    return Console(markup=False, emoji=False, highlight=False, width=width)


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
