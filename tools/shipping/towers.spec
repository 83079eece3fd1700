# PyInstaller's recipe for Towers.exe. tools/build_exe.py runs it.

import runpy
from pathlib import Path

from PIL import Image
from PyInstaller.utils.win32 import versioninfo

root = Path(SPECPATH).parent.parent
contents = runpy.run_path(str(Path(SPECPATH, "contents.py")))
notices = runpy.run_path(str(Path(SPECPATH, "notices.py")))
version = contents["version"](root)

icon = Path(workpath, "towers.ico")
with Image.open(root / "towers" / "data" / "icon.png") as picture:
    picture.save(icon, sizes=[(side, side) for side in (16, 24, 32, 48, 64, 256)])

numbers = (*(int(part) for part in version.split(".") if part.isdecimal()), 0, 0, 0)[:4]
licence = (root / "LICENSE").read_text(encoding="utf-8").splitlines()
facts = {
    "FileDescription": "Towers",
    "FileVersion": version,
    "InternalName": "Towers",
    "LegalCopyright": next(line for line in licence if line.startswith("Copyright")),
    "OriginalFilename": "Towers.exe",
    "ProductName": "Towers",
    "ProductVersion": version,
}
strings = [versioninfo.StringStruct(*fact) for fact in facts.items()]
resource = versioninfo.VSVersionInfo(
    ffi=versioninfo.FixedFileInfo(filevers=numbers, prodvers=numbers),
    kids=[  # US English, in UTF-16.
        versioninfo.StringFileInfo([versioninfo.StringTable("040904B0", strings)]),
        versioninfo.VarFileInfo([versioninfo.VarStruct("Translation", [0x0409, 0x04B0])]),
    ],
)

found = Analysis(
    [str(root / "towers.py")],
    datas=contents["data_files"](root),
    hiddenimports=contents["modules"](root),
    excludes=contents["UNUSED_MODULES"],
    optimize=2,
)
binaries = [file for file in found.binaries if contents["is_needed"](file[0])]
datas = {Path(file[0]).as_posix(): file for file in found.datas if contents["is_needed"](file[0])}

if strangers := notices["uncovered"](*([file[0] for file in kind] for kind in (found.pure, binaries))):
    raise SystemExit(f"notices.py has no licence for these: {', '.join(strangers)}")
gathered = Path(workpath, "NOTICES.txt")
gathered.write_text(notices["gather"](root), encoding="utf-8")
ours = "towers/data/NOTICES.txt"
datas[ours] = datas[ours][0], str(gathered), "DATA"

EXE(
    PYZ(found.pure),
    [script for script in found.scripts if script[0] not in contents["UNUSED_START_HOOKS"]],
    [*binaries, *datas.values()],
    name="Towers",
    console=False,
    icon=str(icon),
    version=resource,
    upx=False,  # It slows the start, and alarms virus scanners.
)
