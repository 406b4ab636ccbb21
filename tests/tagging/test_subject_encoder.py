"""What needs the `embed` extra. The first run downloads the encoders."""

import shutil

import pyarrow as pa
import pytest
from corpus import cli_rows

from lnsdb.errors import LnsdbError
from lnsdb.meaning.encoder import DEFAULT_MODELS, EXTRA_MODULES, Encoder
from lnsdb.tagging.evaluate import evaluate_subjects
from lnsdb.tagging.load_interpretations import load_interpretations
from lnsdb.tagging.tag import tag_subjects
from lnsdb.tagging.train import train_subjects

for module in EXTRA_MODULES:
    pytest.importorskip(module, reason="needs the embed extra")
hub = pytest.importorskip("huggingface_hub")
MINILM = DEFAULT_MODELS[0]

VERSES = {
    "war": "The cannons shook the trenches and the sergeant gave the call\nTwo hundred rifles charged the ridge",
    "religion": "I kneel beside the altar and I ask the Savior in\nThe choir sings the gospel, wash away my sin",
    "cooking": "Chop the onions, melt the butter, let the garlic fry\nStir the soup and salt it, bake an apple pie",
}


@pytest.fixture
def verses(db):
    db.load_lyrics(pa.table({"id": list(VERSES), "lyrics": list(VERSES.values())}))
    return db


def best_subjects(db):
    return dict(db.sql("select external_id, subject from song_subjects join songs using (song_id) where rank = 1"))


def test_with_no_labels_a_song_gets_one_of_the_eight_or_none(verses):
    tag_subjects(verses)
    assert best_subjects(verses) == {"war": "war", "religion": "religion"}


def test_the_users_own_subjects_stay_until_replaced(verses, tmp_path):
    file = tmp_path / "subjects.csv"
    file.write_text("Subject,Description\nfood,Making dinner in the kitchen\nFood,recipes\n")
    cli_rows("subjects", "tag", "--descriptions", file, "--subject", "prayer", "--db", verses.path)
    assert best_subjects(verses) == {"cooking": "food", "religion": "prayer"}
    assert tag_subjects(verses).notes == ["Songs tagged: 0; already tagged: 3."]
    tag_subjects(verses, described=True)
    assert best_subjects(verses)["war"] == "war"


def test_a_vector_does_not_depend_on_its_neighbours():
    encoder = Encoder(DEFAULT_MODELS)
    together = encoder.encode([*VERSES.values(), ""])
    assert (together[1] == encoder.encode([VERSES["religion"]])[0]).all()
    assert not together[-1].any()


def test_a_graph_built_from_weights_agrees_with_the_published_export(tmp_path):
    for name in ("config.json", "tokenizer.json", "model.safetensors"):
        (tmp_path / name).symlink_to(hub.hf_hub_download("sentence-transformers/all-MiniLM-L6-v2", name))
    exported, built = Encoder([MINILM, str(tmp_path)]).encode(list(VERSES.values())).swapaxes(0, 1)
    assert (exported * built).sum(axis=1).min() > 0.97


def test_best_meets_the_papers_folds_and_encodes_each_text_once(labelled, songs, monkeypatch):
    encoded = []
    encode = Encoder.encode
    monkeypatch.setattr(Encoder, "encode", lambda self, texts: encoded.extend(texts) or encode(self, texts))
    load_interpretations(labelled, songs.select(["id", "comment"]))
    accuracy = {row["source"]: row["accuracy"] for row in evaluate_subjects(labelled, folds=3).dicts()}
    assert 0.66 < accuracy["lyrics"] < min(accuracy["concatenation"], accuracy["late_fusion"])
    evaluate_subjects(labelled, method="paper", classifiers=["knn"], sources=["lyrics"], folds=3)
    assert len(labelled.sql("select distinct song_id, fold from subject_predictions")) == 90

    train_subjects(labelled)
    labelled.load_lyrics(
        pa.table({"id": ["new"], "lyrics": ["Our schooner leaves the port and heads across the ocean"]})
    )
    tag_subjects(labelled)
    assert best_subjects(labelled)["new"] == "sailing"
    assert encoded.count("Track 7") == 1
    assert labelled.sql("select count(*) - count(distinct passage_hash) from embeddings").fetchone() == (0,)


def test_descriptions_can_be_evaluated_against_labels(labelled):
    [row] = evaluate_subjects(labelled, method="described").dicts()
    assert row["accuracy"] > 0.7


def test_an_encoder_may_come_from_a_folder_but_not_change_under_a_model(verses, tmp_path):
    folder = tmp_path / "encoder"
    folder.mkdir()
    with pytest.raises(LnsdbError, match=r"the folder has no tokenizer\.json"):
        tag_subjects(verses, model=folder)
    tag_subjects(verses, model=MINILM)
    shutil.copy(hub.hf_hub_download(MINILM, "tokenizer.json", local_files_only=True), folder)
    (folder / "model.onnx").write_text("no model")
    with pytest.raises(LnsdbError, match="not a usable sentence encoder"):
        tag_subjects(verses, model=folder)
    shutil.copy(
        hub.hf_hub_download(MINILM, "onnx/model_quantized.onnx", local_files_only=True),
        folder / "model.onnx",
    )
    assert tag_subjects(verses, model=folder).notes == ["Songs tagged: 0; already tagged: 3."]
    with (folder / "tokenizer.json").open("a") as file:
        file.write(" ")
    with pytest.raises(LnsdbError, match="made with another encoder"):
        tag_subjects(verses)
