"""Builds the wheel: the program, and the module in python/.

These variables change that, as release/program needs:

PRESOLVED_NO_MODULE         If it is set, the wheel holds the program alone.
PRESOLVED_MODULE_RUSTFLAGS  It replaces RUSTFLAGS for the module, which cannot be static.
"""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

import tomli
from setuptools import setup
from setuptools_rust import RustBin, RustExtension

package = tomli.loads(Path("Cargo.toml").read_text(encoding="utf-8"))["package"]

# setuptools-rust gives a program the suffix of the machine that builds it.
is_cross_to_windows = "windows" in os.environ.get("CARGO_BUILD_TARGET", "") and os.name != "nt"
program = RustBin(
    {"presolved": "presolved.exe" if is_cross_to_windows else "presolved"},
    cargo_manifest_args=["--locked"],
)

module_environment = dict(os.environ)
if "PRESOLVED_MODULE_RUSTFLAGS" in os.environ:
    module_environment["RUSTFLAGS"] = os.environ["PRESOLVED_MODULE_RUSTFLAGS"]
module = RustExtension(
    "presolved._native",
    "python/Cargo.toml",
    cargo_manifest_args=["--locked"],
    env=module_environment,
)

has_module = not os.environ.get("PRESOLVED_NO_MODULE")

# setuptools packs all that is in its build folder, even what an earlier build left there.
with TemporaryDirectory() as build_folder:
    setup(
        version=package["version"],
        description=package["description"],
        keywords=package["keywords"],
        python_requires=">=3.9" if has_module else ">=3.8",
        rust_extensions=[program, module] if has_module else [program],
        packages=["presolved"] if has_module else [],
        package_dir={"": "python"},
        options={
            "build": {"build_base": build_folder},
            "bdist_wheel": {"py_limited_api": "cp39"} if has_module else {},
        },
    )
