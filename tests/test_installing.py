"""The lab installs with no compiler: `uv.lock` has a wheel of all that it needs, for each system that is promised."""

import tomllib
from pathlib import Path

import pytest
from packaging.markers import Marker
from packaging.tags import compatible_tags, cpython_tags, mac_platforms
from packaging.utils import parse_wheel_filename

PACKAGES = tomllib.loads((Path(__file__).parents[1] / "uv.lock").read_text("utf-8"))["package"]
# Each has its `sys_platform`, its `platform_machine`, the platform tags of its wheels, and the extra to install.
SYSTEMS = {
    "Windows": ("win32", "AMD64", ["win_amd64"], "lab"),
    "Windows on Arm": ("win32", "ARM64", ["win_arm64"], "lab"),
    "Intel Mac": ("darwin", "x86_64", list(mac_platforms((14, 0), "x86_64")), "lab"),
    "Apple silicon": ("darwin", "arm64", list(mac_platforms((14, 0), "arm64")), "lab"),
    "Alpine": ("linux", "x86_64", ["musllinux_1_2_x86_64", "musllinux_1_1_x86_64"], "lab-without-numba"),
}


def needed(requirements, environment):
    """The locked packages that these requirements bring in, at any depth."""
    for wanted in requirements:
        if "marker" not in wanted or Marker(wanted["marker"]).evaluate(environment):
            package = next(each for each in PACKAGES if is_meant(each, wanted))
            yield package
            yield from needed(package.get("dependencies", []), environment)


def is_meant(package, wanted):
    return package["name"] == wanted["name"] and wanted.get("version") in (None, package["version"])


@pytest.mark.parametrize("minor", [11, 12, 13, 14])
@pytest.mark.parametrize("system", SYSTEMS)
def test_every_package_has_a_wheel(system, minor):
    platform, machine, platforms, extra = SYSTEMS[system]
    environment = {"sys_platform": platform, "platform_machine": machine, "python_full_version": f"3.{minor}.0"}
    tags = {*cpython_tags((3, minor), [f"cp3{minor}"], platforms), *compatible_tags((3, minor), None, platforms)}
    croupier = next(each for each in PACKAGES if each["name"] == "croupier")
    requirements = croupier["dependencies"] + croupier["optional-dependencies"][extra]
    wheels = {package["name"]: package["wheels"] for package in needed(requirements, environment)}

    def fits(wheel):
        return not tags.isdisjoint(parse_wheel_filename(wheel["url"].rpartition("/")[2])[3])

    assert {"loky", "scipy"} <= wheels.keys()
    assert [name for name in wheels if not any(map(fits, wheels[name]))] == []
