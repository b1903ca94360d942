import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_wheel_holds_every_file_of_the_five_packages(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", f"--outdir={tmp_path}", ROOT]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        shipped = set(wheel.namelist())
    sources = {
        str(path.relative_to(package.parent))
        for package in ROOT.glob("*/oracy_*")
        for path in package.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    assert "oracy_cli/stack/programs.lock.json" in sources
    assert sources <= shipped
