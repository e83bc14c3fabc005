"""What every Panel view is built from. It runs only in the browser; see docs/architecture.md."""

from pydwz.ui.panel_kit import colors, controls, settings
from pydwz.ui.panel_kit.chart import Chart
from pydwz.ui.panel_kit.html_pane import Html
from pydwz.ui.panel_kit.page import Event, File, Page, Paste
from pydwz.ui.panel_kit.storage import StorageError, Stored

__all__ = [
    "Chart",
    "Event",
    "File",
    "Html",
    "Page",
    "Paste",
    "StorageError",
    "Stored",
    "colors",
    "controls",
    "settings",
]
