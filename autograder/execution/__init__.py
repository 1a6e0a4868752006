"""Runs a notebook's cells and brings back plain answers. Start at `job.Backend`.

`host` is the trusted side, which starts and watches a process. `notebook` is the code inside that
process. `job` and `protocol` hold what the two sides agree on.
"""
