"""Tells PyInstaller how to make one file, dist/Tenfoot, of the Tenfoot that is installed beside it."""

from PyInstaller.building.api import EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.utils.hooks import collect_data_files, collect_entry_point, collect_submodules, copy_metadata

from tenfoot.procedures.registry import ENTRY_POINTS

mechanics_data, mechanics_modules = collect_entry_point(ENTRY_POINTS)

found = Analysis(
    ["app.py"],
    # Commands and mechanics are imported by name, which PyInstaller cannot follow.
    hiddenimports=[*collect_submodules("tenfoot"), *mechanics_modules],
    # The metadata has Tenfoot's version, and the licence of each library.
    datas=[*collect_data_files("tenfoot"), *copy_metadata("tenfoot", recursive=True), *mechanics_data],
    # The API's description is read from docstrings that only the source has.
    module_collection_mode={"tenfoot": "pyz+py"},
    excludes=["setuptools", "tkinter"],
)
# Its window shows the links, and closing that stops the table.
EXE(PYZ(found.pure), found.scripts, found.binaries, found.datas, name="Tenfoot", console=True, upx=False)
