"""A scratch home, in which the tsr under test is the kernel `tsr`."""

import atexit
import os
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TSR = os.environ["TSR"]

_scratch = tempfile.TemporaryDirectory()
atexit.register(_scratch.cleanup)
HOME = Path(_scratch.name)

os.environ["JUPYTER_DATA_DIR"] = str(HOME / "jupyter")
os.environ["JUPYTER_RUNTIME_DIR"] = str(HOME / "runtime")
os.chdir(HOME)
subprocess.run([TSR, "--install-kernel"], check=True, capture_output=True)
