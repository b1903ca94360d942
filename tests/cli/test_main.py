import subprocess
import sys
from importlib.metadata import version

from click.testing import CliRunner

from oracy_cli.main import main

HELP_THEN_MODULES = """
import sys
from oracy_cli.main import main
main(["--help"], standalone_mode=False)
print(sorted(name for name in sys.modules if name.startswith("oracy")))
"""


def test_help_loads_no_command():
    output = subprocess.check_output([sys.executable, "-c", HELP_THEN_MODULES], text=True)
    assert output.endswith("['oracy_cli', 'oracy_cli.main']\n")


def test_help_gives_each_command_its_own_summary():
    listing = CliRunner().invoke(main, ["--help"], terminal_width=200).output
    for name in main.list_commands(None):
        assert main.get_command(None, name).help.splitlines()[0] in listing


def test_version():
    assert version("oracy") in CliRunner().invoke(main, ["--version"]).output


def test_an_unknown_command_is_refused():
    result = CliRunner().invoke(main, ["stack"])
    assert (result.exit_code, "No such command" in result.output) == (2, True)
