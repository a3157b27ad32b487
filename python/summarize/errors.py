"""The exceptions. Each has the message that the command would print."""


class Error(Exception):
    """The base of this package's exceptions."""


class OptionError(Error, ValueError):
    """An option has a bad value, or conflicts with another."""


class ModelError(Error):
    """The model is missing, damaged, or of a kind that cannot be run."""


class InputError(Error):
    """One input could not be read."""


class InputTypeError(InputError, TypeError):
    """The input is no text, path or bytes: `None` or NaN, for example."""


class FileError(InputError, OSError):
    """The system could not read the file."""


class MissingFileError(FileError, FileNotFoundError):
    """There is no such file."""


class EncodingError(InputError, ValueError):
    """The input is not text in its encoding, or holds a NUL or a lone surrogate."""


class DamagedError(InputError):
    """The file is damaged or cut off."""


class EncryptedError(InputError):
    """The file needs a password or a key."""


class UnsupportedError(InputError):
    """The file is of a format that is not read, or has no text, as a scan has none."""


class LimitError(InputError):
    """The input is past one of the limits on size or nesting."""


class NoSuchPartError(InputError, LookupError):
    """The document lacks the section or the pages that were asked for."""


class LlmError(InputError):
    """The function given as `llm` raised for this input, or its reply chose nothing."""


class OmissionWarning(UserWarning):
    """Something was left out: a part of an input, or under `errors="none"` a whole one."""
