"""What an Analyser can give of a text, and in which type it leaves lnsdb."""

from typing import Literal

import pyarrow as pa

from lnsdb.novelty import SCORE

Part = Literal["score", "measures", "subjects", "vector", "bag"]

_RATIOS = ("ttr", "mtld", "mattr", "hdd", "repeated_lines", "compressibility", "mean_zipf")
TYPES: dict[Part, pa.DataType] = {
    "score": SCORE,
    "measures": pa.struct(
        {"words": pa.int32()}
        | dict.fromkeys(_RATIOS, pa.float64())
        | dict.fromkeys(("vocabulary_95", "vocabulary_98"), pa.int32())
    ),
    "subjects": pa.list_(pa.struct({"subject": pa.string(), "score": pa.float64()})),
    "vector": pa.list_(pa.float32()),
    "bag": pa.string(),
}
