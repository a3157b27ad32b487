import os
from collections.abc import Sequence
from typing import Any, TypeAlias, final

from typing_extensions import Self

__all__ = ["Analysis", "Deferred", "Model", "Pending", "Task", "__version__", "run"]
__version__: str

# The sources of one result, and its query if it has one.
_Job: TypeAlias = tuple[Sequence[object], Sequence[object]]
# The function's result; the text of each document, or the position of the source that is that
# text; and what could not be read.
_Output: TypeAlias = tuple[Any, list[str | int], list[str]]

@final
class Task:
    def __new__(cls, function: str, options: str) -> Self: ...
    @property
    def timeout(self) -> int: ...
    def with_model(self, model: Model) -> Task: ...
    def answer(self, job: _Job) -> _Output | BaseException: ...
    def start(self, jobs: Sequence[_Job]) -> Pending: ...

@final
class Model:
    def __new__(cls, name: str | os.PathLike[str], timeout: int) -> Self: ...

@final
class Pending:
    def wait(self) -> list[_Output | BaseException]: ...
    def cancel(self) -> None: ...

@final
class Analysis: ...

@final
class Deferred:
    @property
    def text(self) -> str: ...
    def line(self) -> bytes: ...

def run(arguments: Sequence[str]) -> int: ...
