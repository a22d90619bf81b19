"""Lays out the program's folder, and packs it as an installer and as a zip. `.windows/build` runs it."""

import compileall
import json
import py_compile
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import distributions
from io import BytesIO
from pathlib import Path

import typst
from PIL import Image

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"

# Windows 10 brings its own C runtime, and the program draws no windows and installs nothing.
PACKAGES_LEFT_OUT = {"ucrt", "tk", "vcomp14", "pip", "setuptools", "wheel", "packaging"}
FOLDERS_LEFT_OUT = {"__pycache__", "test", "idlelib", "tkinter", "turtledemo", "ensurepip", "lib2to3", "distutils"}
EXTENSIONS_LEFT_OUT = ("_test", "_ctypes_test", "_tkinter", "xxlimited")
NSIS_LICENCE = Path("/usr/share/doc/nsis/copyright")
FONT_LICENCES = {
    "DejaVu.txt": Path("/usr/share/doc/fonts-dejavu-core/copyright"),
    "GPL-3.txt": Path("/usr/share/common-licenses/GPL-3"),
    "GUST.txt": Path("/usr/share/texmf/doc/fonts/lm/GUST-FONT-LICENSE.TXT"),
    "OFL.txt": Path("/usr/share/doc/fonts-linuxlibertine/copyright"),
}
"""typst's wheel holds its fonts without their licences, so Debian's packages supply the texts."""


def main(work: Path) -> None:
    folder, dist = work / "clubledger", ROOT / "dist"
    licences = folder / "licences"
    contents = add_python(work / "windows", folder / "python", licences)
    contents += add_program(work, folder / "python" / "Lib" / "site-packages", licences)
    [typesetter] = (work / "tools" / "conda-meta").glob("typst-*.json")
    shutil.copytree(licences_of(json.loads(typesetter.read_bytes())), licences / "typst" / "parts")
    add_font_licences(licences / "typst" / "fonts")
    (licences / "nsis").mkdir()
    shutil.copyfile(NSIS_LICENCE, licences / "nsis" / "copyright.txt")
    contents.append("nsis, for the installer and clubledger.exe: Zlib and others")
    notices = (HERE / "notices.txt").read_text("utf-8")
    write_text(licences / "CONTENTS.txt", "\n".join([*sorted(contents, key=str.lower), notices]))

    shutil.copyfile(HERE / "start.py", folder / "python" / "start.py")
    write_text(folder / "bin" / "clubledger.cmd", (HERE / "clubledger.cmd").read_text("utf-8"))
    write_text(folder / "Read me first.txt", (HERE / "read-me-first.txt").read_text("utf-8"))
    # A zip keeps a file's time only to two seconds, which bytecode checked by time would not survive.
    checked_by_hash = py_compile.PycInvalidationMode.CHECKED_HASH
    compileall.compile_dir(folder / "python" / "Lib", quiet=2, stripdir=str(folder), invalidation_mode=checked_by_hash)

    dist.mkdir(exist_ok=True)
    stem = dist / f"clubledger-{VERSION}-windows"
    settings = {"VERSION": VERSION, "ICON": draw_icon(work), "FOLDER": folder}
    run_nsis("launcher.nsi", OUT=folder / "clubledger.exe", **settings)
    run_nsis("installer.nsi", OUT=f"{stem}-setup.exe", REMOVALS=list_removals(folder), **settings)
    shutil.make_archive(f"{stem}-portable", "zip", work, folder.name)
    for built in sorted(dist.glob(f"{stem.name}-*")):
        print(f"{built.relative_to(ROOT)}: {built.stat().st_size / 1e6:.1f} MB")


def add_python(environment: Path, target: Path, licences: Path) -> list[str]:
    """Gives a line for each package that something was taken from."""
    contents = []
    for record in (environment / "conda-meta").glob("*.json"):
        package = json.loads(record.read_bytes())
        places = {file: place for file in package["files"] if (place := place_of(Path(file)))}
        if package["name"] in PACKAGES_LEFT_OUT or not places:
            continue
        for file, place in places.items():
            (target / place).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(environment / file, target / place)
        # SQLite is in the public domain, and has no such file.
        if package["license"] != "blessing":
            shutil.copytree(licences_of(package), licences / package["name"])
        contents.append(f"{package['name']} {package['version']}: {package['license']}")
    # With this file Python heeds no other installation, registry key or variable.
    write_text(target / f"python{PYTHON.replace('.', '')}._pth", "DLLs\nLib\nLib\\site-packages\nimport site\n")
    return contents


def add_font_licences(target: Path) -> None:
    for name, source in FONT_LICENCES.items():
        if not source.is_file():
            raise SystemExit(f"{source} is missing. See docs/building.md.")
        # In a file that lists several licences, the Open Font License is the last.
        write_text(target / name, source.read_text("utf-8").split("\nLicense: OFL-1.1\n")[-1].split("\nComment:")[0])


def licences_of(package: dict[str, str]) -> Path:
    return Path(package["extracted_package_dir"], "info", "licenses")


def place_of(file: Path) -> Path | None:
    """Libraries go beside python.exe, where Windows finds them without a PATH."""
    match file.parts:
        case ["python.exe" | "pythonw.exe"]:
            return file
        case [name] | ["Library", "bin", name] if name.endswith(".dll"):
            return Path(name)
        case ["DLLs", name] if name.endswith(".pyd") and not name.startswith(EXTENSIONS_LEFT_OUT):
            return file
        case ["Lib", *rest] if not FOLDERS_LEFT_OUT.intersection(rest):
            return file
    return None


def add_program(work: Path, site: Path, licences: Path) -> list[str]:
    """Installs the program with its locked libraries, and gives a line for each library."""
    subprocess.run([sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", work / "wheel", ROOT], check=True)
    [wheel] = (work / "wheel").iterdir()
    platform = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON, "--only-binary", ":all:"]
    install = ["uv", "pip", "install", "-q", "--target", site, *platform]
    subprocess.run([*install, "--no-deps", "-r", HERE / "libraries.lock"], check=True)
    if subprocess.run([*install, "--no-index", f"{wheel}[pdf]"]).returncode:
        raise SystemExit("libraries.lock no longer satisfies pyproject.toml. Run .windows/lock.")
    shutil.rmtree(site / "bin")
    for record in site.glob("*.dist-info/direct_url.json"):
        record.unlink()
    contents = []
    for library in distributions(path=[str(site)]):
        if library.name == "clubledger":
            continue
        texts = [file for file in library.files or () if is_licence(Path(file))]
        if not texts:
            raise SystemExit(f"{library.name} brings no licence, so it cannot be passed on.")
        for text in texts:
            copy = licences / library.name / Path(*text.parts[1:])
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(text.read_binary())
        named = library.metadata["License-Expression"] or library.metadata["License"] or ""
        contents.append(f"{library.name} {library.version}: {named if 0 < len(named) < 60 else 'see its folder'}")
    return contents


def is_licence(file: Path) -> bool:
    is_named_so = file.name.upper().startswith(("LICEN", "COPYING", "NOTICE")) and file.suffix != ".py"
    return is_named_so or (file.parts[0].endswith(".dist-info") and file.parts[1] in ("licenses", "sboms"))


def draw_icon(work: Path) -> Path:
    shutil.copyfile(ROOT / "app" / "reports" / "templates" / "icon.svg", work / "icon.svg")
    page = work / "icon.typ"
    page.write_text('#set page(width: 256pt, height: 256pt, margin: 0pt, fill: none)\n#image("icon.svg", width: 100%)')
    Image.open(BytesIO(typst.compile(str(page), format="png", ppi=72))).save(work / "icon.ico")
    return work / "icon.ico"


def list_removals(folder: Path) -> Path:
    """The uninstaller deletes these files by name, and so can never delete a ledger that somebody keeps among them."""
    lines = []
    for path in sorted(folder.rglob("*"), reverse=True):
        inside = "\\".join(path.relative_to(folder).parts).replace("$", "$$")
        lines.append(f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{inside}"')
    script = folder.with_name("removals.nsh")
    script.write_text("\n".join(lines) + "\n", encoding="utf-8-sig")
    return script


def run_nsis(script: str, **settings: object) -> None:
    defined = [f"-D{name}={value}" for name, value in settings.items()]
    subprocess.run(["makensis", "-V2", "-WX", *defined, HERE / script], check=True)


def write_text(path: Path, text: str) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="\r\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
