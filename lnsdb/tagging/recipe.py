"""How a method turns a song into numbers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from lnsdb import defaults
from lnsdb.arguments import as_list
from lnsdb.errors import LnsdbError
from lnsdb.meaning import DEFAULT_MODELS, Encoder, bundled_vectors
from lnsdb.messages import Parameter
from lnsdb.tagging.methods.features import Scaling
from lnsdb.tagging.terms import lemmatiser

# Encoders, each a name on huggingface.co or a folder.
Models = str | Path | Sequence[str | Path] | None


@dataclass(frozen=True)
class Recipe:
    """All that decides how a song becomes numbers. A stored model keeps its own.

    `vectors` is the word vectors' fingerprint. Models of lnsdb 0.1.0 have neither that nor a `lemmatiser`.
    """

    method: str
    models: list[str]
    titles: bool
    keep_names: bool
    ngrams: int
    interpretations: int
    vectors: str | None = None
    lemmatiser: str | None = None

    @classmethod
    def of(
        cls,
        method: str,
        model: Models = None,
        titles: bool | None = None,
        keep_names: bool | None = None,
        ngrams: int | None = None,
        interpretations: int = defaults.INTERPRETATIONS,
    ) -> "Recipe":
        """The method's own choices wherever the user made none."""
        if ngrams not in (None, 1, 2, 3) or interpretations < 1:
            raise LnsdbError(
                Parameter("ngrams"), " must be 1, 2 or 3, and ", Parameter("interpretations"), " 1 or more."
            )
        if model and method != "best":
            raise LnsdbError(
                f"The {method} method uses no encoder. Leave out ", Parameter("model"), " or change the method."
            )
        is_paper = method == "paper"
        return cls(
            method,
            [_located(each) for each in as_list(model or DEFAULT_MODELS)] if method == "best" else [],
            not is_paper if titles is None else titles,
            not is_paper if keep_names is None else keep_names,
            ngrams or (2 if method == "best" else 1),
            interpretations,
            bundled_vectors().fingerprint,
            lemmatiser(),
        )

    @property
    def scaling(self) -> Scaling:
        return "largest" if self.method == "paper" else "unit"

    @property
    def stop_words(self) -> bool:
        """Whether they are kept."""
        return self.method != "paper"

    @property
    def needs_texts(self) -> bool:
        """A bag has no phrases, and cannot tell San Diego from Diego."""
        return self.method in ("paper", "best") or self.ngrams > 1 or not self.keep_names

    def with_encoder(self) -> tuple["Recipe", Encoder | None]:
        """The recipe, with each of its models at the revision that was found, and their encoder."""
        if not self.models:
            return self, None
        encoder = Encoder(self.models)
        return replace(self, models=encoder.places), encoder


def default_method(model: Models) -> str:
    """Only `best` has an encoder to name."""
    return "best" if model else defaults.SUBJECT_METHOD


def _located(model: str | Path) -> str:
    """A folder by its full path, so that a stored model finds it from anywhere."""
    folder = Path(model).expanduser()
    return str(folder.absolute() if folder.is_dir() else model)
