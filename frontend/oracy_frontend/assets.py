from importlib.metadata import distribution
from pathlib import Path

PACKAGE_FOLDER = Path(__file__).parent
STATIC_FOLDER = PACKAGE_FOLDER / "static" / "oracy"

# Found through the package's metadata, since importing plotly is slow.
_plotly = distribution("plotly")
PLOTLY_VERSION = _plotly.version
PLOTLY_SCRIPT = Path(str(_plotly.locate_file("plotly/package_data/plotly.min.js")))
