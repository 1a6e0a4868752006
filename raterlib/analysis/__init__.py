"""Turns a file of ratings into findings and a report. `raterlib analyze` is its command."""
