"""Extractive summaries, key phrases and ROUGE: verbatim, offline and fast.

>>> import summarize
>>> str(summarize.summarize("Owls hunt. Rivers flood. Owls watch rivers.", sentences=1))
'Owls watch rivers.'

A `str` is always text, a path object is a file, and `bytes` are a file's content. The options are
the command's flags, as `summarize --help` lists them.
"""

from ._analysis import Analysis
from ._functions import Input, extract, find, keywords, read, rouge, summarize, summarize_many
from ._native import __version__
from ._options import AnalysisOptions, FindOptions, KeywordOptions, ReadingOptions, SummaryOptions
from ._quotations import Quotation, Quotations
from ._results import Keyword, Keywords, Rouge, Score
from ._summary import Section, Sentence, Summary
from .errors import (
    DamagedError,
    EncodingError,
    EncryptedError,
    Error,
    FileError,
    InputError,
    InputTypeError,
    LimitError,
    LlmError,
    MissingFileError,
    ModelError,
    NoSuchPartError,
    OmissionWarning,
    OptionError,
    UnsupportedError,
)

__all__ = [
    "Analysis",
    "AnalysisOptions",
    "DamagedError",
    "EncodingError",
    "EncryptedError",
    "Error",
    "FileError",
    "FindOptions",
    "Input",
    "InputError",
    "InputTypeError",
    "Keyword",
    "KeywordOptions",
    "Keywords",
    "LimitError",
    "LlmError",
    "MissingFileError",
    "ModelError",
    "NoSuchPartError",
    "OmissionWarning",
    "OptionError",
    "Quotation",
    "Quotations",
    "ReadingOptions",
    "Rouge",
    "Score",
    "Section",
    "Sentence",
    "Summary",
    "SummaryOptions",
    "UnsupportedError",
    "__version__",
    "extract",
    "find",
    "keywords",
    "read",
    "rouge",
    "summarize",
    "summarize_many",
]
