"""The trusted side of running a notebook: start its process, watch it, and read its reply."""
