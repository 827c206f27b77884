"""The gettext catalogues: one folder per language, one file per part of the product."""

from functools import cache
from pathlib import Path

import polib

from roughlab.messages import Translate

LANGUAGES = {"en": "English", "zh_CN": "简体中文"}
LOCALES = Path(__file__).parent / "locales"


@cache
def translator(language: str) -> Translate:
    """The function that puts our English texts into `language`."""
    catalogue = {
        entry.msgid: entry.msgstr
        for path in sorted((LOCALES / language).glob("*.po"))
        for entry in polib.pofile(path).translated_entries()
    }
    return lambda text: catalogue.get(text, text)
