"""The database's one subject model, stored as plain numbers."""

import json
from dataclasses import asdict, dataclass, field

import numpy as np
import pyarrow as pa
import xxhash
from duckdb import DuckDBPyConnection

from lnsdb.array_types import Floats
from lnsdb.defaults import MOST_SUBJECTS
from lnsdb.store import append
from lnsdb.tagging.methods.catalogue import Catalogue
from lnsdb.tagging.methods.fusion import Fusion
from lnsdb.tagging.methods.learning import Linear
from lnsdb.tagging.recipe import Recipe


@dataclass(frozen=True)
class SourceModel:
    terms: list[str]
    idf: Floats
    linear: Linear


@dataclass(frozen=True)
class Basis:
    """What it takes to learn a model's catalogue again. `parts` has the labels behind each subject.

    `unlabelled` marks some of the songs that it was last learned from, and `min_score` is the default that they gave.
    """

    parts: dict[str, list[str]]
    descriptions: dict[str, list[str]]
    balance: int | None
    seed: int
    unlabelled: list[int] = field(default_factory=list)
    min_score: float = 0.0

    @property
    def labels(self) -> list[str]:
        return [label for labels in self.parts.values() for label in labels]


@dataclass(frozen=True)
class Model:
    """`encoder` is a fingerprint. There is a `fusion` if interpretations have a model beside the lyrics'.

    A model with a `catalogue` knows that an unlabelled song may have none of its subjects. Models of
    lnsdb 0.1.0 have neither that nor a `basis`.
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
    basis: Basis | None = None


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
        "catalogue": _catalogue_cell(model),
        "basis": _basis_cell(model),
        "min_score": model.min_score,
        "top": model.top,
        "digest": digest.hexdigest(),
        "is_trained": model.recipe.method != "described",
        "inputs_hash": np.uint64(inputs_hash),
    }
    append(connection, "subject_model", pa.Table.from_pylist([row]))


def update_settings(connection: DuckDBPyConnection, model: Model) -> None:
    """Store what may change while the weights stay: the encoder's place, the catalogue, and which tags are kept."""
    # Another catalogue gives other scores, so it changes the digest.
    connection.execute(
        "update subject_model set catalogue = $1, basis = $2, digest = md5(digest || $2) where basis::varchar <> $2",
        [_catalogue_cell(model), _basis_cell(model)],
    )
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
    row["basis"] = row["basis"] and Basis(**json.loads(row["basis"]))
    return Model(**row)


def _catalogue_cell(model: Model) -> dict[str, object] | None:
    return {name: part.tolist() for name, part in model.catalogue._asdict().items()} if model.catalogue else None


def _basis_cell(model: Model) -> str | None:
    return json.dumps(asdict(model.basis)) if model.basis else None
