"""Reading and writing games and positions."""

import codecs
import errno
import io
import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import IO, Literal

from outflank import _core
from outflank._core import Game, Position
from outflank.errors import RecordError

StrPath = str | os.PathLike[str]
Format = Literal["obf", "transcript", "ggf", "sgf", "pgn", "json", "csv"]
OnError = Callable[[RecordError], object]


@dataclass
class Record:
    """A game or a lone position, with what its file says about it.

    If `game` goes on, all that is written about it stays. If it goes another way, the old moves
    become a variation, with their comments.
    """

    game: Game
    black: str | None = None
    white: str | None = None
    result: str | None = None
    """As recorded: "B+12", "W+3.5", "0" for a draw, or "B+" if only the winner is known."""
    date: str | None = None
    event: str | None = None
    site: str | None = None
    id: str | None = None
    index: int | None = field(default=None, compare=False)
    """Its place in the file that it was read from, from 1."""
    _stored: _core.StoredRecord | None = field(default=None, compare=False, repr=False)

    @property
    def position(self) -> Position:
        """A game's last position, after any forced pass. A lone position keeps its side to move."""
        last = self.game.position
        return last.play("pass") if last.must_pass() and self.game.moves else last

    @property
    def winner(self) -> str | None:
        """The colour that the result names. A draw and an unknown result have None."""
        return None if self.result is None else _core.parse_result(self.result)[0]

    @property
    def margin(self) -> float | None:
        """Black's discs less White's, if the result gives them."""
        return None if self.result is None else _core.parse_result(self.result)[1]

    @property
    def comments(self) -> dict[int, str]:
        """The comment after each move that has one. Moves count from 1 without passes, after 0."""
        return {at: text for at, (_, text, _) in enumerate(_core.annotations(self)) if text}

    @property
    def signs(self) -> dict[int, str]:
        """The annotator's signs, such as "!" or "?!", by the move's number."""
        return {at: sign for at, (sign, _, _) in enumerate(_core.annotations(self)) if sign}

    @property
    def variations(self) -> "dict[int, list[Record]]":
        """What might have been played in place of a move, as records that start just before it."""
        numbered = enumerate(_core.annotations(self))
        return {at: [Record(**it) for it in lines] for at, (_, _, lines) in numbered if lines}

    def _repr_svg_(self) -> str:
        return self.game._repr_svg_()


PositionLike = Record | Game | Position | str


def as_record(item: PositionLike) -> Record:
    if isinstance(item, Record):
        return item
    return Record(item if isinstance(item, Game) else Game(item))


def as_records(items: PositionLike | Iterable[PositionLike]) -> Iterator[Record]:
    return map(as_record, [items] if isinstance(items, PositionLike) else items)


def as_position(item: PositionLike) -> Position:
    """A Game keeps its side to move. A transcript is read as the command line reads it."""
    if isinstance(item, Position):
        return item
    if isinstance(item, Game | Record):
        return item.position
    if isinstance(item, str):
        return Record(Game(item)).position
    raise TypeError(f"expected a Position, a Game, a Record or a text, not {type(item).__name__}")


def read(
    source: StrPath | IO[bytes] | IO[str], *, on_error: OnError | None = None
) -> Iterator[Record]:
    """Streams the records of a file in any format, which may be gzipped or a zip archive.

    A refused record raises RecordError. With `on_error`, that gets the error and reading goes on.
    To name an encoding, pass a file that is open as text.
    """
    if isinstance(source, str | os.PathLike):
        return _records(_core.Reader.open(source), os.fspath(source), on_error)
    # A pipe's `read1` returns what has arrived, where `read` waits for more.
    read_some = getattr(source, "read1", source.read)

    # Its byte order mark overrides any encoding that the text names, as SGF's does.
    encoder = codecs.getincrementalencoder("utf-8-sig")()

    def read_bytes(size: int) -> bytes:
        data = read_some(size)
        return encoder.encode(data) if isinstance(data, str) else data

    return _records(_core.Reader(read_bytes), str(getattr(source, "name", "text")), on_error)


def loads(text: str | bytes, *, on_error: OnError | None = None) -> list[Record]:
    """The records in a text, as `read` finds them in a file."""
    data = text.encode("utf-8-sig") if isinstance(text, str) else text
    return list(read(io.BytesIO(data), on_error=on_error))


def _records(reader: _core.Reader, source: str, on_error: OnError | None) -> Iterator[Record]:
    for index, outcome in enumerate(reader, 1):
        if isinstance(outcome, dict):
            yield Record(index=index, **outcome)
        elif on_error is None:
            raise RecordError(source, index, *outcome)
        else:
            on_error(RecordError(source, index, *outcome))


def dumps(records: PositionLike | Iterable[PositionLike], format: Format = "transcript") -> str:
    """The text of a file that holds one record or many."""
    return "".join(_texts(records, format))


def write(
    records: PositionLike | Iterable[PositionLike],
    file: StrPath | IO[str],
    format: Format | None = None,
) -> None:
    """Writes one record or many to an open text file, or to a path as UTF-8.

    The default format is that of the name's suffix, with transcripts for `.txt`. A file is replaced
    only once all is written. It then holds only the records, as far as its format keeps them.
    """
    is_path = isinstance(file, str | os.PathLike)
    suffix = Path(str(file if is_path else getattr(file, "name", ""))).suffix[1:].lower()
    implied = {"": "transcript", "txt": "transcript", "jsonl": "json"}.get(suffix, suffix)
    texts = _texts(records, format or implied)
    if not isinstance(file, str | os.PathLike):
        file.writelines(texts)
    elif _is_stream(file):
        _save(texts, Path(file))
    elif os.path.exists(file) and not os.access(file, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), os.fspath(file))
    else:
        path = Path(file).resolve()
        with tempfile.TemporaryDirectory(prefix=f".{path.name}.", dir=path.parent) as folder:
            draft = Path(folder, path.name)
            _save(texts, draft)
            if path.exists():
                shutil.copymode(path, draft)
            draft.replace(path)


def _is_stream(file: StrPath) -> bool:
    # These lead to a plain file if the shell has redirected them.
    is_descriptor = os.fspath(file).startswith(("/dev/std", "/dev/fd/", "/proc/self/fd/"))
    return is_descriptor or (os.path.exists(file) and not os.path.isfile(file))


def _save(texts: Iterable[str], path: Path) -> None:
    with path.open("a", encoding="utf-8", newline="") as file:
        file.writelines(texts)


def _texts(records: PositionLike | Iterable[PositionLike], format: str) -> Iterator[str]:
    texts = (_core.format_record(record, format) for record in as_records(records))
    return chain([_core.format_header(format)], texts)
