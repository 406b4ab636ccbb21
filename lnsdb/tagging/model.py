"""The database's one subject model, stored as plain numbers."""

import json
from dataclasses import asdict, dataclass

import numpy as np
import pyarrow as pa
import xxhash
from duckdb import DuckDBPyConnection

from lnsdb.defaults import MOST_SUBJECTS
from lnsdb.store import append
from lnsdb.tagging.methods.catalogue import Catalogue
from lnsdb.tagging.methods.features import Floats
from lnsdb.tagging.methods.fusion import Fusion
from lnsdb.tagging.methods.learning import Linear
from lnsdb.tagging.recipe import Recipe


@dataclass(frozen=True)
class SourceModel:
    terms: list[str]
    idf: Floats
    linear: Linear


@dataclass(frozen=True)
class Model:
    """`encoder` is a fingerprint. There is a `fusion` if interpretations have a model beside the lyrics'.

    A model with a `catalogue` knows that an unlabelled song may have none of its subjects.
    """

    recipe: Recipe
    encoder: str | None
    subjects: list[str]
    is_exclusive: bool
    sources: dict[str, SourceModel]
    min_score: float
    top: int = MOST_SUBJECTS
    fusion: Fusion | None = None
    catalogue: Catalogue | None = None


def save_model(connection: DuckDBPyConnection, model: Model, inputs_hash: int = 0) -> None:
    """Replace the stored model. Its digest tells which tags it made, and `inputs_hash` what it learned from."""
    for table in ("subject_model", "subject_model_sources", "subject_model_terms"):
        connection.execute(f"delete from {table}")
    digest = xxhash.xxh3_64(json.dumps([model.encoder, model.subjects, model.fusion]).encode())
    for numbers in model.catalogue or ():
        digest.update(numbers.tobytes())
    for source, part in model.sources.items():
        term_weights, embedding_weights, bias = part.linear
        for numbers in part.linear:
            digest.update(numbers.tobytes())
        dense = {"source": source, "bias": bias, "embedding_weights": embedding_weights.tolist()}
        append(connection, "subject_model_sources", pa.Table.from_pylist([dense]))
        terms = {
            "source": pa.repeat(source, len(part.terms)),
            "term": pa.array(part.terms, pa.string()),
            "idf": part.idf,
            "weights": pa.FixedSizeListArray.from_arrays(term_weights.astype(np.float32).ravel(), len(bias)),
        }
        append(connection, "subject_model_terms", pa.table(terms))
    row = {
        "recipe": json.dumps(asdict(model.recipe)),
        "encoder": model.encoder,
        "subjects": model.subjects,
        "is_exclusive": model.is_exclusive,
        "fusion": model.fusion._asdict() if model.fusion else None,
        "catalogue": model.catalogue and {name: part.tolist() for name, part in model.catalogue._asdict().items()},
        "min_score": model.min_score,
        "top": model.top,
        "digest": digest.hexdigest(),
        "is_trained": model.recipe.method != "described",
        "inputs_hash": np.uint64(inputs_hash),
    }
    append(connection, "subject_model", pa.Table.from_pylist([row]))


def update_settings(connection: DuckDBPyConnection, model: Model) -> None:
    """Store what may change while the weights stay: the encoder's place, and which subjects a song gets."""
    connection.execute(
        "update subject_model set recipe = ?, min_score = ?, top = ?",
        [json.dumps(asdict(model.recipe)), model.min_score, model.top],
    )


def load_model(connection: DuckDBPyConnection) -> Model | None:
    """The stored model, whether or not it still holds."""
    columns = connection.sql("select * exclude (digest, is_trained, inputs_hash) from subject_model")
    stored = columns.to_arrow_table().to_pylist()
    if not stored:
        return None
    [row] = stored
    row["sources"] = {}
    for source, bias, embedding_weights in connection.execute("from subject_model_sources").fetchall():
        terms = connection.sql("from subject_model_terms where source = ?", params=[source]).to_arrow_table()
        term_weights = terms["weights"].combine_chunks().flatten().to_numpy().astype(np.float64)
        views = np.array(embedding_weights) if embedding_weights else np.zeros((0, 0, len(bias)))
        linear = Linear(term_weights.reshape(-1, len(bias)), views, np.array(bias))
        row["sources"][source] = SourceModel(terms["term"].to_pylist(), terms["idf"].to_numpy(), linear)
    row["recipe"] = Recipe(**json.loads(row["recipe"]))
    row["fusion"] = row["fusion"] and Fusion(**row["fusion"])
    row["catalogue"] = row["catalogue"] and Catalogue(*map(np.array, row["catalogue"].values()))
    return Model(**row)
