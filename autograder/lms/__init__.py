"""From a course platform and back: rosters, downloads of submissions, and files to import.

`rosters` reads the class, `intake` finds each student's attempts in a download, and `gradebooks`
makes the file of scores.
"""
