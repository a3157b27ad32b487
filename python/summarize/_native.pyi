from collections.abc import Sequence
from typing import TypeAlias, final

from typing_extensions import Self

__all__ = ["Command", "Pending", "__version__", "run"]
__version__: str

# The inputs of one result, and its query if it has one.
_Job: TypeAlias = tuple[Sequence[object], Sequence[object]]
# A line of JSON, the text of each input that is not the input itself, and what was not read.
_Output: TypeAlias = tuple[bytes, list[str | None], list[str]]

@final
class Command:
    def __new__(cls, flags: Sequence[str]) -> Self: ...
    def answer(self, job: _Job) -> _Output | BaseException: ...
    def start(self, jobs: Sequence[_Job]) -> Pending: ...

@final
class Pending:
    def wait(self) -> list[_Output | BaseException]: ...
    def cancel(self) -> None: ...

def run(arguments: Sequence[str]) -> int: ...
