"""A tsr interpreter in a process of its own, which server.lua runs."""

import json
import os
import select
import subprocess
from typing import Any

import numpy as np

SECONDS_PER_REQUEST = 30


class TsrError(Exception):
    """The program failed, with this cause and hint."""


class TsrCrashed(Exception):
    """The interpreter died or hung. The next request starts another."""


class Session:
    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None

    def evaluate(self, code: str) -> Any:
        """The last statement's value. Numbers come as arrays without axes, batches as lists."""
        return self.request("run", code)

    def reset(self, forced_threads: bool = False) -> None:
        """Drops all variables. With `forced_threads`, even the smallest work is split."""
        self.request("reset", "threads" if forced_threads else "")

    def request(self, verb: str, text: str) -> Any:
        if self.process is None:
            command = [os.environ["TSR_HARNESS"], "tests/compare/server.lua"]
            self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        process, body = self.process, text.encode()
        assert process.stdin and process.stdout
        process.stdin.write(f"{verb} {len(body)}\n".encode() + body)
        process.stdin.flush()
        answered = select.select([process.stdout], [], [], SECONDS_PER_REQUEST)[0]
        line = process.stdout.readline() if answered else b""
        if not line:
            process.kill()
            self.process, status = None, process.wait()
            raise TsrCrashed(f"tsr died with status {status}" if answered else "tsr hung")
        return json.loads(line.decode(errors="replace"), object_hook=decode)


def decode(fields: dict[str, Any]) -> Any:
    if "error" in fields:
        raise TsrError(fields["error"])
    if "pairs" in fields:
        return {k.item() if isinstance(k, np.ndarray) else k: v for k, v in fields["pairs"]}
    dtype = np.dtype(fields["dtype"])
    if "shape" not in fields:
        return dtype
    return np.frombuffer(bytes.fromhex(fields["bytes"]), dtype).reshape(fields["shape"])
