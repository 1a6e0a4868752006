"""Reading a table as people really save it: CSV, TSV or xlsx, with titles and blank rows."""

from raterlib.tables.reading import read_table
from raterlib.tables.table import Table, Unread

__all__ = ["Table", "Unread", "read_table"]
