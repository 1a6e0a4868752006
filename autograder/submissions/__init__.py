"""Finds the notebook in what a student handed in, without unpacking or running anything."""
