"""What the library says: errors, notes and progress, in a form that an interface can translate."""

from collections.abc import Callable
from functools import partial
from typing import Any

Translate = Callable[[str], str]
"""Maps one of our English texts to the reader's language. ``str`` leaves it in English."""

Progress = Callable[[float], None]
"""Told the share of a long job that is done, from 0 to 1. It may raise to stop the job."""


def N_(text: str) -> str:
    """Mark a text for the catalogues where it is defined; it is translated where it is shown."""
    return text


def no_progress(share: float) -> None:
    """The default progress callback."""


def progress_span(progress: Progress, start: float, end: float) -> Progress:
    """A callback for the part of a job that runs from `start` to `end` of the whole."""
    return lambda share: progress(start + (end - start) * share)


class Message:
    """A stable code, an English template and the particulars that fill it."""

    def __init__(self, code: str, template: str, /, **particulars: Any) -> None:
        self.code = code
        self.template = template
        self.particulars = particulars

    def worded(self, translate: Translate = str) -> str:
        return translate(self.template).format(**self.particulars)

    def __str__(self) -> str:
        return self.worded()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.code!r}, {self.worded()!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), self.code, self.template, **self.particulars), ()


class Note(Message, UserWarning):
    """Something that the user should know about a result. Classifiers issue it as a warning."""


class RoughLabError(Message, ValueError):
    """Input that we cannot use, with the cause and, where there is one, the remedy."""
