"""The stepper without a kernel: its own module, a stand-in for its model, and its pages."""

import base64
import gzip
import json
from collections.abc import Callable
from html import escape
from typing import Any

from ..drawing.palette import DARK, variables
from .base import STYLESHEET, asset

MOST_PAGES = 100
DARK_THEME = f"html :is(.gametree, .gt-site) {{{variables(DARK)}}}"
OFFLINE_STYLE = f"{STYLESHEET}@media (prefers-color-scheme: dark) {{{DARK_THEME}}}"
OFFLINE_SCRIPT = asset("stepper.js") + asset("offline.js")
DOCUMENT = """<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark"><link rel="icon" href="data:,">
<title>{title}</title><style>{style}</style></head>
<body class="gt-whole-page"><main>{stepper}</main>
<script type="module">{script}</script></body></html>
"""


def embedded(show: dict[str, Any], page_for: Callable[[str], dict[str, Any]], summary: str) -> str:
    """An element that the offline script turns into a stepper. Until then it states the result."""
    pages, parents = [show["page"]], {}
    for page in pages:  # the top levels first
        for key in [spot["opens"] for lane in page["lanes"] for spot in lane["spots"]]:
            if key and key not in parents and len(pages) < MOST_PAGES:
                parents[key] = page["key"]
                pages.append(page_for(key))
    saved = {"show": show, "pages": {page["key"]: page for page in pages[1:]}, "parents": parents}
    packed = base64.b64encode(gzip.compress(json.dumps(saved).encode(), mtime=0)).decode()
    return f'<div data-stepper="{packed}">{escape(summary)} (Stepping needs JavaScript.)</div>'


def document(stepper: str, title: str) -> bytes:
    page = DOCUMENT.format(
        title=escape(title), style=OFFLINE_STYLE, stepper=stepper, script=OFFLINE_SCRIPT
    )
    return page.encode(errors="replace")
