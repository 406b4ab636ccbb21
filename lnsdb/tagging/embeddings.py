"""Embeddings kept in the database, so that each text is encoded once."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import xxhash

from lnsdb.array_types import Floats
from lnsdb.meaning import Encoder
from lnsdb.store import Store, append, fetch

# Components lie between -1 and 1, and are stored as 16-bit multiples of one over this.
_STEPS = 32767


def embed(store: Store, encoder: Encoder, passages: Sequence[str], song_ids: Sequence[int]) -> Floats:
    """Each passage's vectors, as stored. The database is not held open while the encoder runs."""
    hashes = [xxhash.xxh3_64_intdigest(passage.encode()) for passage in passages]
    wanted = pa.table({"passage_hash": pa.array(hashes, pa.uint64())})
    with store.reading() as connection:
        stored = fetch(connection, "tagging/embeddings", wanted=wanted, encoder=encoder.fingerprint)
    components = stored["components"].combine_chunks().flatten().to_numpy().reshape(-1, *encoder.shape)
    vectors = dict(zip(stored["passage_hash"].to_pylist(), components, strict=True))
    missing = {key: row for row, key in enumerate(hashes) if key not in vectors}
    if missing:
        encoded = encoder.encode([passages[row] for row in missing.values()])
        components = np.round(encoded * _STEPS).astype(np.int16)
        vectors.update(zip(missing, components, strict=True))
        new = {
            "encoder": pa.repeat(encoder.fingerprint, len(missing)),
            "passage_hash": pa.array(missing, pa.uint64()),
            "song_id": [song_ids[row] for row in missing.values()],
            "components": pa.FixedSizeListArray.from_arrays(components.ravel(), components[0].size),
        }
        with store.writing() as connection:
            append(connection, "embeddings", pa.table(new))
    return np.array([vectors[key] for key in hashes]).reshape(-1, *encoder.shape) / _STEPS
