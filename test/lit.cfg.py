"""Configures lit, which defines `config`. See docs/testing.md."""

import os

import lit.formats

config.name = "Fermi"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".s", ".test", ".txt", ".td"]
config.excludes = ["CMakeLists.txt", "Inputs", "unit"]
config.test_source_root = os.path.join(config.fermi_source_dir, "test")
config.test_exec_root = os.path.join(config.fermi_build_dir, "test")

config.environment["PATH"] = os.pathsep.join(
    [
        os.path.join(config.fermi_build_dir, "bin"),
        config.llvm_tools_dir,
        config.environment["PATH"],
    ]
)

config.substitutions += [
    ("%{root}", config.fermi_source_dir),
    ("%{build}", config.fermi_build_dir),
    ("%{llvm-include}", config.llvm_include_dir),
]

if config.sanitizers:
    config.available_features.add("sanitizers")
