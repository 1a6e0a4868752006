"""Runs a student's statements again with small edits. It is never told the value to aim for."""
