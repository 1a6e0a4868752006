"""Lets a Windows program under Wine use this Linux machine's Podman, for `make test-windows`.

    relay.py serve COMMAND...    On Linux: run the command, and meanwhile run Podman for it.
    relay.py ARGUMENTS...        Under Wine: behave as `podman ARGUMENTS...` would.

Wine can't connect its pipes to a Linux program, so the two halves talk over the loopback.
"""

import json
import os
import re
import secrets
import subprocess
import sys
from contextlib import suppress
from multiprocessing.connection import Client, Listener
from threading import Lock, Thread

CHUNK = 2**16
EXIT, OUTPUT, ERRORS = 0, 1, 2


def in_the_background(task, *arguments):
    thread = Thread(target=task, args=arguments, daemon=True)
    thread.start()
    return thread


def run_podman(line):
    # Wine's drive Z: is this machine's root.
    arguments = [
        word[2:].replace("\\", "/") if re.match(r"[Zz]:\\", word) else word
        for word in json.loads(line.recv_bytes())
    ]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    podman, turn = subprocess.Popen(["podman", *arguments], **pipes), Lock()

    def feed():
        with suppress(OSError, EOFError), podman.stdin:
            while chunk := line.recv_bytes():
                podman.stdin.write(chunk)
                podman.stdin.flush()

    def pass_on(channel, pipe):
        while chunk := pipe.read1(CHUNK):
            with turn, suppress(OSError):
                line.send_bytes(bytes([channel]) + chunk)

    in_the_background(feed)
    errors = in_the_background(pass_on, ERRORS, podman.stderr)
    pass_on(OUTPUT, podman.stdout)
    errors.join()
    with suppress(OSError):
        line.send_bytes(bytes([EXIT, podman.wait() % 256]))


def serve(command):
    key = secrets.token_hex()
    listener = Listener(("127.0.0.1", 0), backlog=8, authkey=key.encode())

    def accept():
        while True:
            with suppress(OSError, EOFError):
                in_the_background(run_podman, listener.accept())

    in_the_background(accept)
    return subprocess.call(command, env={**os.environ, "RELAY": f"{listener.address[1]} {key}"})


def act_as_podman(arguments):
    port, key = os.environ["RELAY"].split()
    line = Client(("127.0.0.1", int(port)), authkey=key.encode())
    line.send_bytes(json.dumps(arguments).encode())

    def feed():
        while chunk := sys.stdin.buffer.read1(CHUNK):
            line.send_bytes(chunk)
        line.send_bytes(b"")

    in_the_background(feed)
    while (message := line.recv_bytes())[0] != EXIT:
        stream = sys.stdout if message[0] == OUTPUT else sys.stderr
        stream.buffer.write(message[1:])
        stream.buffer.flush()
    return message[1]


if __name__ == "__main__":
    os._exit(serve(sys.argv[2:]) if sys.argv[1] == "serve" else act_as_podman(sys.argv[1:]))
