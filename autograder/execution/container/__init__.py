"""The back end for machines that can't confine a notebook: one container for the whole class.

On the instructor's machine, `engine` finds Docker or Podman, `image` builds the image, `client`
starts the container, and `connection` sends it jobs. Inside, `gateway` runs them with the same back
end, and so the same limits, as a Linux machine does. `wire` holds what the two say to each other.
"""
