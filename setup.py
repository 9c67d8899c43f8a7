"""Compile the kernels. With CLEW_CHECKED=1, every memory access in them is checked."""

import os
import sys
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

CHECKED = os.environ.get("CLEW_CHECKED") == "1"
SHARED = "clew._kernels._shared"
# One build on the stable ABI serves every later Python. A free-threaded 3.14 has no such ABI.
STABLE = not sysconfig.get_config_var("Py_GIL_DISABLED")

DEPENDENCIES = [
    "numpy>=2.6",
    "pillow>=13.1",
    "pyyaml>=6.0.5",
    "rich>=15",
    "scipy>=1.18",
    "tifffile>=2027.1.1",
    "webencodings>=0.6.1",
    # OpenCV has wheels only for the stable ABI.
    *["opencv-python-headless>=5.1"] * STABLE,
]

# Fused multiply-adds would round costs, and so break ties, differently on each machine.
flags = ["/O2", "/fp:precise"] if sys.platform == "win32" else ["-O3", "-g0", "-ffp-contract=off"]
# Cython checks the bounds of memoryviews; the sanitizers check the pointers.
checks = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-O1", "-g"] * CHECKED

sources = sorted(Path("src/clew/_kernels").glob("*/[a-z]*.py"))
kernels = {".".join(path.with_suffix("").parts[1:]): [path.as_posix()] for path in sources}
extensions = [
    Extension(
        name,
        files,
        define_macros=[("Py_LIMITED_API", "0x030E0000")] * STABLE,
        py_limited_api=STABLE,
        extra_compile_args=flags + checks,
        extra_link_args=checks,
    )
    for name, files in {SHARED: [], **kernels}.items()
]

setup(
    install_requires=DEPENDENCIES,
    ext_modules=cythonize(
        extensions,
        build_dir="build/checked" if CHECKED else "build/fast",
        include_path=["src"],
        shared_utility_qualified_name=SHARED,
        compiler_directives={
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
            "infer_types": True,
            "auto_pickle": False,
        },
    ),
    options={
        "bdist_wheel": {"py_limited_api": "cp314"} if STABLE else {},
        "build": {"build_base": "build/checked" if CHECKED else "build/fast"},
        "build_ext": {"parallel": os.process_cpu_count()},
    },
)
