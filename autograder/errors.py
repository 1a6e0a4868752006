"""The error for what is neither the student's doing nor the instructor's."""


class GraderFault(Exception):
    """A fault of ours or of the machine. It is never the student's, so it never becomes a zero."""
