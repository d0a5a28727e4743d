"""Builds libtsr with the project's own Makefile, and puts it inside the Python package.

TSR_BUILD may name a build folder that is configured already, which spares compiling again.
"""

import os
import re
import shutil
import subprocess
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent
WORK = Path("build/python")
LIBRARY = "libtsr.so.0"


def run(folder: Path, *command: str) -> None:
    if subprocess.run(command, cwd=folder).returncode:
        raise SystemExit(f"{command[0]} failed; docs/install.md lists the packages that tsr needs")


def build_library() -> Path:
    own = ROOT if (ROOT / "config.status").exists() else ROOT / "build/libtsr"
    folder = Path(os.environ.get("TSR_BUILD", own)).resolve()
    run(ROOT, "build-aux/bootstrap")
    if not (folder / "Makefile").exists():
        folder.mkdir(parents=True, exist_ok=True)
        run(folder, os.path.relpath(ROOT / "configure", folder), "--quiet")
    run(folder, "make", "--silent", "built-sources")
    run(folder, "make", "--silent", f"--jobs={len(os.sched_getaffinity(0))}", LIBRARY)
    return folder / LIBRARY


class BuildWithLibrary(build_ext):  # type: ignore[misc]
    def build_extension(self, extension: Extension) -> None:
        package = Path(self.get_ext_fullpath(extension.name)).parent
        package.mkdir(parents=True, exist_ok=True)
        extension.extra_objects = [shutil.copy(build_library(), package)]
        self.force = True
        super().build_extension(extension)


WORK.mkdir(parents=True, exist_ok=True)
setup(
    version=re.findall(r"AC_INIT\(\[tsr\], \[(.*?)\]", (ROOT / "configure.ac").read_text())[0],
    ext_modules=[
        Extension(
            "tsr._native",
            sorted(map(str, Path("interp/hosts/python").glob("*.c"))),
            include_dirs=["."],
            extra_compile_args=["-fvisibility=hidden"],
            runtime_library_dirs=["$ORIGIN"],
            py_limited_api=True,
        )
    ],
    cmdclass={"build_ext": BuildWithLibrary},
    options={
        "build": {"build_base": str(WORK)},
        "egg_info": {"egg_base": str(WORK)},
        "bdist_wheel": {"py_limited_api": "cp311"},
    },
)
