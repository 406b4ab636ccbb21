"""The method `best`, which needs the `embed` extra, on a tiny encoder that is built here."""

import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib.util import find_spec

import numpy as np
import pyarrow as pa
import pytest

from lnsdb.errors import LnsdbError
from lnsdb.meaning import Encoder

pytestmark = pytest.mark.skipif(not find_spec("sentence_transformers"), reason="needs the embed extra")


@pytest.fixture(scope="module")
def tiny(songs, tmp_path_factory):
    """Untrained, pooled by its first token, and with prompts of its own."""
    import torch
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import Pooling, Transformer
    from transformers import BertConfig, BertModel, BertTokenizer

    bert, folder = tmp_path_factory.mktemp("bert"), tmp_path_factory.mktemp("encoder")
    words = sorted({"query", "passage", *" ".join(songs["comment"].to_pylist()).split()})
    vocabulary = {word: number for number, word in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words])}
    BertTokenizer(vocab=vocabulary).save_pretrained(bert)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    BertModel(BertConfig(vocab_size=len(vocabulary), initializer_range=0.2, **sizes)).save_pretrained(bert)
    prompts = {"query": "query ", "document": "passage "}
    SentenceTransformer(modules=[Transformer(str(bert)), Pooling(32, "cls")], prompts=prompts).save(str(folder))
    return folder


def test_a_models_own_pooling_and_prompts_are_used(tiny):
    from transformers import AutoModel, AutoTokenizer

    tokenizer, network = AutoTokenizer.from_pretrained(tiny), AutoModel.from_pretrained(tiny)

    def first_token(text):
        vector = network(**tokenizer(text, return_tensors="pt")).last_hidden_state[0, 0].detach().numpy()
        return vector / np.linalg.norm(vector)

    encoder = Encoder([str(tiny)])
    short, long, empty = encoder.encode(["snow boat", "tide\n" + "snow " * 60 + "hay " * 60, ""])[:, 0]
    assert short == pytest.approx(first_token("passage snow boat"), abs=0.01)
    halves = [first_token(f"passage tide. {word * 60}") for word in ("snow ", "hay ")]
    assert long == pytest.approx(np.mean(halves, axis=0), abs=0.01)
    assert not empty.any()
    [[query]] = encoder.encode(["snow boat"], as_queries=True)
    assert query == pytest.approx(first_token("query snow boat"), abs=0.01)
    assert query != pytest.approx(short, abs=0.02)


def test_best_meets_the_papers_folds_and_encodes_only_labelled_songs_and_once(labelled, songs, tiny, monkeypatch):
    encoded = []
    encode = Encoder.encode
    monkeypatch.setattr(
        Encoder, "encode", lambda self, texts, **how: encoded.extend(texts) or encode(self, texts, **how)
    )
    labelled.load_interpretations(songs.select(["id", "comment"]))
    rows = labelled.evaluate_subjects(model=tiny, folds=3).dicts()
    assert {row["method"] for row in rows} == {"best"}
    accuracy = {row["source"]: row["accuracy"] for row in rows}
    assert 0.66 < accuracy["lyrics"] < min(accuracy["concatenation"], accuracy["late_fusion"])
    labelled.evaluate_subjects(method="paper", classifiers=["knn"], sources=["lyrics"], folds=3)
    assert len(labelled.sql("select distinct song_id, fold from subject_predictions")) == 90

    labelled.load_lyrics(pa.table({"title": ["Other"] * 45, "lyrics": songs["comment"][::2]}))
    assert any("45 unlabelled songs" in note for note in labelled.train_subjects(model=tiny).notes)
    assert "Other" not in encoded
    labelled.tag_subjects()
    best = labelled.sql("select subject from song_subjects where rank = 1 and song_id > 90 order by song_id")
    assert [subject for (subject,) in best] == songs["subject"].to_pylist()[::2]
    assert encoded.count("Track 7") == 1
    assert labelled.sql("select count(*) - count(distinct passage_hash) from embeddings").fetchone() == (0,)


def test_an_encoder_may_move_but_not_change_under_a_model(labelled, tiny, tmp_path):
    with pytest.raises(LnsdbError, match="not a model that sentence-transformers can run"):
        labelled.train_subjects(model=tmp_path)
    labelled.train_subjects(model=tiny)
    moved = shutil.copytree(tiny, tmp_path / "moved")
    labelled.tag_subjects(model=moved)
    with (moved / "1_Pooling" / "config.json").open("a") as file:
        file.write(" ")
    with pytest.raises(LnsdbError, match="made with another encoder"):
        labelled.tag_subjects()


def test_a_stored_model_keeps_the_revision_that_it_was_trained_with():
    name = "sentence-transformers/all-MiniLM-L6-v2"
    encoder = Encoder([name])
    [place] = encoder.places
    assert len(place.removeprefix(f"{name}@")) == 40
    assert Encoder([place]).fingerprint == encoder.fingerprint
    ship, sea, soup = encoder.encode(["a schooner leaves port", "sailing the ocean", "stir the soup"])[:, 0]
    assert ship @ sea > ship @ soup + 0.2


@pytest.mark.parametrize("is_dropped", [False, True], ids=["bad name", "dropped connection"])
def test_a_failed_download_is_one_line_and_leaves_nothing(labelled, tmp_path, is_dropped):
    asked = []

    class Hub(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_response(200 if is_dropped else 404)
            self.send_header("Content-Length", "1000" if is_dropped else "0")
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        hub = {"HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}", "HF_HOME": str(tmp_path / "hub")}
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
        done = subprocess.run(
            [sys.executable, "-m", "lnsdb", "subjects", "train", "--model", "some/model", "--db", labelled.path],
            capture_output=True,
            text=True,
            env=inherited | hub | {"NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"},
        )
        server.shutdown()
    [line] = done.stderr.splitlines()
    assert done.returncode == 1 and "some/model: no such folder, and it could not be downloaded" in line
    assert asked and all("some/model" in path for path in asked)
    assert not [path for path in (tmp_path / "hub").rglob("*") if path.is_file()]


def test_telemetry_is_off_though_the_hub_was_imported_first(monkeypatch, tmp_path):
    from huggingface_hub import constants

    monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", False)
    with pytest.raises(LnsdbError, match=r"absent: no such folder\. Give"):
        Encoder([str(tmp_path / "absent")])
    assert constants.HF_HUB_DISABLE_TELEMETRY
