"""The error that users are meant to read."""


class UserError(Exception):
    """Something that the user can put right. The command line prints it without a traceback."""
