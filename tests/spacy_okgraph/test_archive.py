import io
import zipfile

import numpy as np
import pytest

from corpus_store.errors import InputError
from spacy_okgraph.archive import Archive

SAVED = Archive("toy", 2, {"names": ["São Paulo", "北京"]}, {"a.b": np.eye(2, dtype=np.float16)})


def test_round_trip_through_a_file_and_through_bytes(tmp_path):
    SAVED.save(tmp_path / "toy")
    for loaded in Archive.load(tmp_path / "toy", "toy", 3), Archive.from_bytes(SAVED.to_bytes(), "toy", 2):
        assert (loaded.version, loaded.facts) == (2, SAVED.facts)
        np.testing.assert_array_equal(loaded.arrays["a.b"], SAVED.arrays["a.b"], strict=True)
        assert loaded.to_bytes() == SAVED.to_bytes()


@pytest.mark.parametrize(
    ("data", "kind", "version", "message"),
    [
        (SAVED.to_bytes(), "toy", 1, "toy format 2, .* up to format 1"),
        (SAVED.to_bytes(), "tool", 2, "holds a saved toy"),
        (SAVED.to_bytes()[:-30], "toy", 2, "damaged"),
        (b"", "toy", 2, "no saved toy"),
    ],
    ids=["newer", "other kind", "cut off", "empty"],
)
def test_refusals_name_the_cause(data, kind, version, message):
    with pytest.raises(InputError, match=message):
        Archive.from_bytes(data, kind, version)


def test_a_pickled_array_is_not_loaded():
    buffer = io.BytesIO(SAVED.to_bytes())
    with zipfile.ZipFile(buffer, "a") as archive, archive.open("objects.npy", "w") as member:
        np.save(member, np.array([{}]), allow_pickle=True)
    with pytest.raises(InputError, match="allow_pickle"):
        Archive.from_bytes(buffer.getvalue(), "toy", 2)


def test_missing_paths_are_named(tmp_path):
    with pytest.raises(InputError, match=r"Cannot write .*nowhere"):
        SAVED.save(tmp_path / "nowhere" / "toy")
    with pytest.raises(InputError, match=r"Cannot read .*nothing"):
        Archive.load(tmp_path / "nothing", "toy", 2)
