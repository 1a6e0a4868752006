"""The code that shares a process with a student's notebook. It imports no answers and no keys."""
