"""Install the programs that a check needs on Linux, or name them where that is not allowed."""

import os
import shutil
import subprocess
import sys
from collections.abc import Mapping


def require(programs: Mapping[str, str]) -> None:
    """`programs` maps a command, or the path of a file, to the Debian packages that hold it."""
    missing = [name for name in programs if not (shutil.which(name) or os.path.lexists(name))]
    if not missing:
        return
    packages = sorted({package for name in missing for package in programs[name].split()})
    advice = (
        f"Missing: {', '.join(missing)}. Install that and run this again. "
        f"On Debian and Ubuntu: sudo apt-get install {' '.join(packages)}"
    )
    as_root = _as_root()
    if as_root is None or not shutil.which("apt-get"):
        sys.exit(advice)
    print("Installing", *packages, flush=True)
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    subprocess.run([*apt, "update"])
    install = [*apt, "install", "-y", "--no-install-recommends", "-o", "DPkg::Lock::Timeout=300"]
    if subprocess.run([*install, *packages], stdout=subprocess.DEVNULL).returncode:
        sys.exit(advice)


def _as_root() -> list[str] | None:
    """What to put before a command, if root can be had without asking."""
    if sys.platform != "win32" and os.geteuid() == 0:
        return []
    sudo = ["sudo", "-n"]
    if shutil.which("sudo") and not subprocess.run([*sudo, "true"], capture_output=True).returncode:
        return sudo
    return None
