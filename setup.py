"""Has CMake build the compiled part of the Python module. The rest is in pyproject.toml."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import pybind11
from setuptools import Extension, setup  # type: ignore[import]
from setuptools.command.build_ext import build_ext  # type: ignore[import]

ROOT = Path(__file__).resolve().parent


class BuildWithCMake(build_ext):  # type: ignore[misc]
    def build_extension(self, extension: Extension) -> None:
        output = Path(self.get_ext_fullpath(extension.name)).resolve().parent
        options = {
            "PUYOCHECK_PROGRAM": "OFF",
            "PUYOCHECK_PYTHON": "ON",
            "Python_EXECUTABLE": sys.executable,
            "pybind11_DIR": pybind11.get_cmake_dir(),
            "CMAKE_LIBRARY_OUTPUT_DIRECTORY": output,
        }
        defines = [f"-D{name}={value}" for name, value in options.items()]
        # A folder that was kept would remember the Python and the pybind11 of an earlier build.
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run(["cmake", "-S", str(ROOT), "-B", folder, *defines], check=True)
            subprocess.run(["cmake", "--build", folder, f"-j{os.cpu_count() or 1}"], check=True)


setup(
    version=re.findall(r"puyocheck VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0],
    ext_modules=[Extension("puyocheck._engine", sources=[])],
    cmdclass={"build_ext": BuildWithCMake},
)
