"""The checks of Towers.exe and of pip's command, on Windows as Wine plays it."""

import json
import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from . import tours
from .bench import Bench
from .building import build_under_wine
from .contents import is_needed
from .player import Player
from .processes import Process, expect, wait_for
from .tk9 import windows_python_with_tk9
from .wine import Wine, fresh_prefix

_PROBE = Path(__file__).with_name("console_probe.py")
# One from the notice of each of Python, expat, Tcl/Tk, Pillow, its JPEG library and platformdirs.
_HOLDERS = (
    *("Python Software Foundation", "Thai Open Source Software Center", "Scriptics Corporation"),
    *("Secret Labs AB", "Independent JPEG Group", "platformdirs developers"),
)
_READ_EXE = r"""
import json, sys
from PyInstaller.archive.readers import CArchiveReader
exe = CArchiveReader(sys.argv[1])
names = [*exe.toc, *exe.open_embedded_archive('PYZ.pyz').toc]
print(json.dumps([names, exe.extract(r'towers\data\NOTICES.txt').decode()]))
"""
_WINDOWED = 2  # The subsystem in an exe's header.


def exe(bench: Bench) -> None:
    """Towers.exe builds, and plays on a Windows that has nothing else."""
    builder, python = bench.windows
    built = builder.drive_c / "Towers.exe"
    build_under_wine(builder, python, bench.source, built)
    print(f"  built, {built.stat().st_size / 1e6:.1f} MB")
    _inspect(bench, built)
    _print_to_console(bench, built)
    _type_in_console(bench, built, data=built.parent)

    with fresh_prefix(bench.folder() / "wine", bench.display) as wine:
        (wine.drive_c.parent / "dosdevices" / "z:").unlink()  # Nothing of Linux can be reached.
        print("  play")
        form = _put(wine, built, "Mes jeux préférés")
        tours.play_and_resume(form, bench.source, pillow=True)

        print("  the commands, decks and reviews")
        tours.use_the_commands(form, bench.source)
        tours.study(form, bench.source, pillow=True)

        print("  solve 1-100 > out.txt")
        wine.run("cmd", "/c", "Towers.exe solve 1-100 --jobs 2 > out.txt", cwd=form.data)
        tours.expect_hundred_verdicts((form.data / "out.txt").read_text(encoding="ascii"))

        print("  an unexpected error")
        tours.survive_a_fault(form, lambda: next(wine.drive_c.glob("**/_MEI*/towers")))
        expect(not any(wine.drive_c.glob("**/_MEI*")), "the exe left its unpacked files behind")

        print("  a read-only folder")
        _fall_back(wine, _put(wine, built, "Read only"))

        print("  worker processes")
        _see_workers(wine, form)


def exe_tk9(bench: Bench) -> None:
    """The workflow's command builds Towers.exe on a Windows with Tk 9, and that exe plays."""
    wine, python = bench.windows_with(windows_python_with_tk9())
    bench.run_job((wine, python), "exe")
    built = wine.drive_c / "exe" / "dist" / "Towers.exe"
    print(f"  built, {built.stat().st_size / 1e6:.1f} MB")
    shutil.rmtree(python.parent)  # So that the exe cannot borrow from it.
    tours.play_and_resume(_put(wine, built, "Mes jeux préférés"), bench.source, pillow=True)


def _put(wine: Wine, built: Path, folder: str) -> tours.Form:
    home = wine.drive_c / folder
    home.mkdir()
    shutil.copy(built, home)
    command = wine.command(home / built.name)
    return tours.Form(command, wine.env, wine.drive_c, data=home)


def _fall_back(wine: Wine, form: tours.Form) -> None:
    local = next(wine.drive_c.glob("users/*/AppData/Local"))
    form.data.chmod(0o555)
    try:
        with form._replace(data=local / "Towers").start("--deal", "1") as player:
            player.press("7", "0")
            player.wait("the move in the user's folder", lambda: "70" in player.moves())
    finally:
        form.data.chmod(0o755)


def _see_workers(wine: Wine, form: tours.Form) -> None:
    """`solve` quietly does without workers that fail, so look for them. The prefix ends them."""
    command = [*form.command, "solve", "1-1000000", "--jobs", "2"]
    with Process(command, form.env, form.cwd) as process:
        wait_for("200 verdicts", lambda: process.output.count("\n") >= 200)
        workers = [line for line in wine.command_lines() if "--multiprocessing-fork" in line]
    expect(len(workers) == 2, f"solve --jobs 2 has these workers: {workers}")


def _inspect(bench: Bench, built: Path) -> None:
    wine, python = bench.windows
    image = built.read_bytes()
    expect(_subsystem(image) == _WINDOWED, "the exe opens a console window")
    version = wine.run(built, "--version").split()[-1]
    for fact in ("ProductName\0+Towers\0", f"ProductVersion\0+{re.escape(version)}\0"):
        found = re.search(fact, image[:1_000_000].decode("utf-16-le", "replace"))
        expect(found, f"the version resource lacks {fact!r}")
    code = (
        "import io, sys; from PIL import Image\n"
        "image = open(sys.argv[1], 'rb').read(1_000_000)\n"
        "largest = Image.open(io.BytesIO(image[image.rindex(b'\\x89PNG'):]))\n"
        "ours = Image.open('build/towers/data/icon.png')\n"
        "assert largest.tobytes() == ours.tobytes(), 'the exe has another icon'"
    )
    wine.run(python, "-c", code, built)
    packed, notices = json.loads(wine.run(python, "-c", _READ_EXE, built))
    missing = missing_from_exe(bench.files, packed)
    expect(not missing, f"the exe lacks {', '.join(missing)}")
    for holder in _HOLDERS:
        expect(holder in notices, f"the exe's licence notices do not name {holder}")


def missing_from_exe(files: Iterable[str], packed: Iterable[str]) -> list[str]:
    """The game's files that are not among the exe's files and modules, which `packed` names."""
    present = {name.replace("\\", "/") for name in packed} | {"towers.__main__"}

    def packed_as(file: str) -> str:
        module = file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        return module if file.endswith(".py") else file

    wanted = (file for file in files if file.startswith(("towers/", "cards/")))
    return [file for file in wanted if is_needed(file) and packed_as(file) not in present]


def _subsystem(image: bytes) -> int:
    header = int.from_bytes(image[60:64], "little")
    return int.from_bytes(image[header + 92 : header + 94], "little")


def _print_to_console(bench: Bench, program: Path) -> None:
    """A windowed program prints to its caller's console, and with none shows a message box."""
    print("  at a prompt, and with no console")
    wine, python = bench.windows
    shown = wine.run(python, _PROBE, "console", program, "solve", "21")
    expect(shown == "21 unwinnable", f"after solve 21 the console shows {shown!r}")
    shown = wine.run(python, _PROBE, "console", program, "--deal", "0", status=2)
    expect(shown.startswith("towers: "), f"after --deal 0 the console shows {shown!r}")
    command = wine.command(python, _PROBE, "none", program, "--deal", "0")
    with Process(command, wine.env, wine.drive_c) as process:
        player = Player(process, bench.display, wine.drive_c)
        player.sees("Towers")
        player.press("Return")
        process.finish(status=2)


def _type_in_console(bench: Bench, program: Path, data: Path) -> None:
    """The terminal game of a windowed program opens a console, and reads what is typed there."""
    wine, python = bench.windows
    command = wine.command(python, _PROBE, "console", program, "text", "--deal", "1")
    with Process(command, wine.env, wine.drive_c) as process:
        player = Player(process, bench.display, data)
        player.sees("Towers")
        player.enter("3a")
        player.enter("quit")
        process.finish()
    expect(player.moves()[:1] == ["3a"], f"after 3a the terminal game holds {player.moves()}")


def windows_pip(bench: Bench) -> None:
    """On Windows, pip's `towers` plays without a console window and still prints."""
    wine, python = bench.windows
    wheel, _ = bench.distributions
    home = wine.drive_c / "venv"
    wine.run(python, "-m", "venv", "--system-site-packages", home, limit=300)
    install = ("-m", "pip", "install", "--no-index", wheel)
    wine.run(home / "Scripts" / "python.exe", *install, limit=300)
    command = home / "Scripts" / "towers.exe"
    expect(_subsystem(command.read_bytes()) == _WINDOWED, "towers opens a console window")
    _print_to_console(bench, command)
    data = next(wine.drive_c.glob("users/*/AppData/Local")) / "Towers"
    form = tours.Form(wine.command(command), wine.env, wine.drive_c, data)
    tours.play_and_resume(form, bench.source, pillow=True)
    tours.use_the_commands(form, bench.source)
    _type_in_console(bench, command, data)
