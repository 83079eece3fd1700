"""What goes into Towers.exe. Every file in it is unpacked at each start, so few should."""

import re
from pathlib import Path

UNUSED_MODULES = [
    # Extension modules, most with a large DLL behind them. Their users all do without.
    *("_bz2", "_decimal", "_hashlib", "_lzma", "_ssl", "_uuid", "_wmi", "_zstd"),
    # Reached only from corners of the standard library and of Pillow that the game never enters.
    *("asyncio", "defusedxml", "doctest", "email", "ftplib", "http", "numpy", "packaging", "pdb"),
    *("pydoc", "setuptools", "ssl", "tarfile", "unittest", "urllib.request", "xmlrpc"),
    *("PIL._avif", "PIL._imagingcms", "PIL._imagingft", "PIL._imagingmorph", "PIL._imagingtk"),
    *("PIL.AvifImagePlugin", "PIL.ImageCms", "PIL.ImageDraw", "PIL.ImageFont", "PIL.ImageQt"),
    *("PIL.ImageShow", "PIL.ImageTk"),
]

# These import their modules at every start. The command line calls freeze_support itself.
UNUSED_START_HOOKS = {"pyi_rth_inspect", "pyi_rth_multiprocessing", "pyi_rth_pkgutil"}

_UNUSED_FILE = re.compile(
    r"""
    # The cards wider than decks.WIDEST_IN_EXE, and the sources of the translations.
    cards/sizes/ (240 | 300) /.*
    | towers/.* \.pot?
    # Part of Windows 10 and later.
    | (api-ms-win-.* | ucrtbase) \.dll
    # Of Tcl's encodings, only Windows' own code pages and the symbol font's can be needed.
    | _tcl_data/encoding/ (?! (cp125\d | cp874 | cp93[26] | cp949 | cp950 | symbol) \.enc$ ) .*
    | _tcl_data/ (http1\.0 | msgs | opt0\.4 | tzdata) /.*
    | _tcl_data/ (clock | history | parray | safe) \.tcl
    | tcl8/ (?! .*/msgcat- ) .*
    # Windows brings its own file, colour, font and message dialogs.
    | _tk_data/ (demos | images | msgs) /.*
    | _tk_data/ (choosedir | clrpick | comdlg | console | fontchooser | iconlist | megawidget
        | mkpsenc | msgbox | obsolete | optMenu | palette | safetk | tkfbox | unsupported
        | xmfbox) \.tcl
    """,
    re.VERBOSE | re.IGNORECASE,
)


def is_needed(name: str) -> bool:
    """Whether to keep a file that has this name in the exe."""
    return not _UNUSED_FILE.fullmatch(name.replace("\\", "/"))


def data_files(root: Path) -> list[tuple[str, str]]:
    """Each file that is not code, and the folder that it is unpacked to."""
    files = sorted(path for folder in ("cards", "towers") for path in (root / folder).rglob("*"))
    return [
        (str(path), path.parent.relative_to(root).as_posix())
        for path in files
        if path.is_file() and path.suffix not in (".py", ".pyc") and not path.name.startswith(".")
    ]


def modules(root: Path) -> list[str]:
    """All of the package, so that a module which is imported by name is not missed."""
    paths = (path.relative_to(root).with_suffix("") for path in (root / "towers").rglob("*.py"))
    names = (".".join(path.parts).removesuffix(".__init__") for path in paths)
    return sorted(name for name in names if name != "towers.__main__")


def version(root: Path) -> str:
    """Read as text, since running towers/__init__.py would import the whole library."""
    source = (root / "towers" / "__init__.py").read_text(encoding="utf-8")
    return str(re.findall(r'^__version__ = "(.+)"$', source, re.MULTILINE)[0])
