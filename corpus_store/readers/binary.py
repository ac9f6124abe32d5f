"""Parquet tables and spaCy's DocBin."""

import shutil
import tempfile
import zlib
from collections.abc import Iterator
from typing import IO, TYPE_CHECKING

from ..documents import Document, Skipped
from ..errors import MissingExtraError
from ..registry import readers
from .records import ID_NAMES, Record, find_text_column, fold, no_text_column, to_documents
from .source import Source

if TYPE_CHECKING:
    from spacy.tokens import Doc

_BATCH_ROWS = 64


@readers.register("parquet")
def read_parquet(source: Source) -> Iterator[Document | Skipped]:
    """Read a document from each row, loading only the text, id and title columns."""
    if source.path.suffix == ".parquet" and source.binary.seekable():
        yield from to_documents(source, _parquet_records(source, source.binary))
        return
    with tempfile.TemporaryFile() as copy:  # Parquet is read from its end, unlike a pipe or an archive.
        shutil.copyfileobj(source.binary, copy)
        yield from to_documents(source, _parquet_records(source, copy))


def _parquet_records(source: Source, file: IO[bytes]) -> Iterator[Record]:
    try:
        import pyarrow
        import pyarrow.parquet
    except ImportError:
        raise MissingExtraError("Reading Parquet", "parquet") from None
    try:
        table = pyarrow.parquet.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
        names = table.schema_arrow.names
        if (text := find_text_column(source, names)) is None:
            raise no_text_column(source, names)
        columns = [name for name in names if name == text or fold(name) in (*ID_NAMES, "title")]
        batches = table.iter_batches(_BATCH_ROWS, columns=columns, use_threads=False)
        yield from enumerate((row for batch in batches for row in batch.to_pylist()), 1)
    except (pyarrow.ArrowException, OSError):
        raise source.error("this is not a whole Parquet file. Export it again, or give --format.") from None


@readers.register("docbin")
def read_docbin(source: Source) -> Iterator[Document | Skipped]:
    """Read the text of each Doc, with the `id` and `title` of its user data. Its tokens are not used."""
    docs = read_docs(source, advice="Export it again, or give --format.")
    column = source.options.text_column or "text"
    records = ({column: doc.text, "id": doc.user_data.get("id"), "title": doc.user_data.get("title")} for doc in docs)
    yield from to_documents(source, enumerate(records, 1))


def read_docs(source: Source, advice: str) -> Iterator["Doc"]:
    """Yield the Docs of a DocBin, with their user data. The error for any other file ends with `advice`."""
    from spacy.tokens import DocBin
    from spacy.vocab import Vocab

    data = source.binary.read()
    try:
        yield from DocBin(store_user_data=True).from_bytes(data).get_docs(Vocab())
    except (LookupError, TypeError, ValueError, zlib.error):
        raise source.error(f"this is not a whole DocBin file. {advice}") from None
