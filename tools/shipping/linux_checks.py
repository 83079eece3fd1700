"""The checks of a plain copy and of pip's installs, on Linux."""

import shutil
import zipfile
from pathlib import Path

from . import tours
from .bench import VERSIONS, Bench
from .processes import Command, expect, run
from .pythons import bare_python, conda_program, pip_install, virtual_environment

WITHOUT_XFT = "3.12"
DEBIAN_PYTHON = "/usr/bin/python3"
DEBIAN_PILLOW = Path("/usr/lib/python3/dist-packages/PIL")
DEBIAN_PROGRAMS = {str(DEBIAN_PILLOW / "ImageTk.py"): "python3-tk python3-pil python3-pil.imagetk"}


def plain_copy(bench: Bench) -> None:
    """A copy with no git and no packages plays on every Python."""
    for version in VERSIONS:
        xft = version != WITHOUT_XFT
        print("  Python", version, "" if xft else "whose Tk has no Xft")
        form = _play_copy(bench, [bare_python(version, xft), "-S"], pillow=False)
        tours.use_the_commands(form, bench.source)
    print("  decks and reviews, and an unexpected error")
    tours.study(form, bench.source, pillow=False)
    tours.survive_a_fault(form, lambda: form.data / "towers")
    print("  Python 3.9")
    line = run([conda_program("python", "python=3.9"), "-B", bench.source / "towers.py"], status=1)
    expect(line.count("\n") == 1 and "needs Python 3.10" in line, f"Python 3.9 printed:\n{line}")


def debian(bench: Bench) -> None:
    """A copy plays on Debian's own Python: without Pillow, with it, and without its ImageTk."""
    # -S hides all that is installed, so no package need be removed.
    print("  without python3-pil")
    _play_copy(bench, [DEBIAN_PYTHON, "-S"], pillow=False)
    print("  with python3-pil and python3-pil.imagetk")
    form = _play_copy(bench, [DEBIAN_PYTHON], pillow=True)
    tours.use_the_commands(form, bench.source)
    tours.study(form, bench.source, pillow=True)
    print("  with python3-pil alone")
    packages, imagetk = bench.folder(), shutil.ignore_patterns("ImageTk.*", "_imagingtk.*")
    shutil.copytree(DEBIAN_PILLOW, packages / "PIL", ignore=imagetk)
    _play_copy(bench, ["env", f"PYTHONPATH={packages}", DEBIAN_PYTHON, "-S"], pillow=True)


def _play_copy(bench: Bench, python: Command, pillow: bool) -> tours.Form:
    copy, elsewhere = bench.copy("Mes jeux préférés"), bench.folder()
    form = tours.Form([*python, copy / "towers.py"], bench.new_user(), elsewhere, data=copy)
    tours.play_and_resume(form, bench.source, pillow)
    expect(not any(elsewhere.iterdir()), "Towers wrote to the current folder")
    return form


def pip(bench: Bench) -> None:
    """A wheel, an sdist and a git URL each install every file, and a `towers` that plays."""
    wheel, sdist = bench.distributions
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    wanted = {name for name in bench.files if name.startswith("towers/")}
    wanted |= {f"towers/{name}" for name in bench.files if name.startswith("cards/")}
    expect(packed == wanted, f"the wheel and the project differ in {sorted(packed ^ wanted)}")

    # All three must install the same files, so only the last is played.
    origins = {"sdist": str(sdist), "git URL": _git_url(bench), "wheel": str(wheel)}
    versions = VERSIONS[0], VERSIONS[3], VERSIONS[-1]
    for (kind, origin), version in zip(origins.items(), versions, strict=True):
        print(f"  the {kind} on Python {version}")
        home = bench.folder()
        pip_install(virtual_environment(home, base=bare_python(version)), origin, cwd=home)
        site, command = home / "lib" / f"python{version}" / "site-packages", home / "bin" / "towers"
        there = {path.relative_to(site).as_posix() for path in _files_in(site / "towers")}
        expect(there == wanted, f"the {kind} and the project differ in {sorted(there ^ wanted)}")
        said = run([command, "--version"], bench.new_user(), home)
        expect(said == f"Towers {wheel.name.split('-')[1]}\n", f"the {kind} says {said}")

    env, installed = bench.new_user(), _files_in(home)
    # Only with platformdirs does a first start choose this folder.
    data = Path(env["HOME"], ".local", "share", "Towers")
    form = tours.Form([command], env, bench.folder(), data)
    tours.play_and_resume(form, bench.source, pillow=True)
    tours.use_the_commands(form, bench.source)
    tours.study(form, bench.source, pillow=True)
    written = _files_in(home) - installed
    expect(not written, f"Towers wrote into its installation: {written}")
    print("  an unexpected error")
    tours.survive_a_fault(form, lambda: site / "towers")


def _git_url(bench: Bench) -> str:
    copy, env = bench.copy(), bench.new_user()
    git = ["git", "-c", "user.name=Towers", "-c", "user.email=towers@example.invalid"]
    env = {key: value for key, value in env.items() if not key.startswith("GIT_")}
    for step in (["init"], ["add", "--force", "."], ["commit", "--message", "Towers"]):
        run([*git, *step], env, copy)
    return f"git+{copy.as_uri()}"


def _files_in(folder: Path) -> set[Path]:
    return {path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc"}


def workflow(bench: Bench) -> None:
    """actionlint accepts the GitHub Actions workflow."""
    actionlint = conda_program("actionlint", "actionlint")
    workflows = sorted((bench.source / ".github" / "workflows").glob("*.yml"))
    expect(workflows, "there is no workflow")
    # Without the other linters that it would pick up, so that every machine judges alike.
    run([actionlint, "-shellcheck=", "-pyflakes=", *workflows], cwd=bench.source)
