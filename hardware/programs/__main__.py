"""Run `python -m programs` in hardware/ after changing anything here."""

from .package import PATH, text

PATH.write_text(text())
