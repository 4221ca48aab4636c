"""Gistline summarizes news and terms of service."""

from gistline.errors import DeviceError, GistlineError, InputError, ModelError, SettingError
from gistline.library import compare, evaluate, group_stories, summarize, summarize_many
from gistline.messages import (
    Change,
    Changes,
    Document,
    Evaluation,
    Finding,
    Sentence,
    Story,
    Summary,
    Tombstone,
)
from gistline.reading.files import read
from gistline.scoring.readability import readability
from gistline.scoring.rouge import rouge

__all__ = [
    "Change",
    "Changes",
    "DeviceError",
    "Document",
    "Evaluation",
    "Finding",
    "GistlineError",
    "InputError",
    "ModelError",
    "Sentence",
    "SettingError",
    "Story",
    "Summary",
    "Tombstone",
    "compare",
    "evaluate",
    "group_stories",
    "read",
    "readability",
    "rouge",
    "summarize",
    "summarize_many",
]
