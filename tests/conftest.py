import shutil

import pytest
from corpus import SAMPLE, generated_songs

import lnsdb


@pytest.fixture(autouse=True)
def no_default_database(monkeypatch):
    monkeypatch.delenv("LNSDB_DB", raising=False)


@pytest.fixture
def db(tmp_path):
    """A database that does not exist yet."""
    return lnsdb.connect(tmp_path / "test.duckdb")


@pytest.fixture(scope="session")
def sample_template(tmp_path_factory):
    database = lnsdb.connect(tmp_path_factory.mktemp("sample") / "sample.duckdb")
    database.load_lyrics(SAMPLE)
    return database


@pytest.fixture(scope="session")
def generated_template(tmp_path_factory):
    database = lnsdb.connect(tmp_path_factory.mktemp("generated") / "generated.duckdb")
    database.load_lyrics(generated_songs())
    return database


@pytest.fixture
def sample_db(sample_template, tmp_path):
    """The bundled sample, in a file of this test's own."""
    return lnsdb.connect(shutil.copy(sample_template.path, tmp_path))


@pytest.fixture
def generated_db(generated_template, tmp_path):
    """`generated_songs()`, in a file of this test's own. Large enough to calibrate on."""
    return lnsdb.connect(shutil.copy(generated_template.path, tmp_path))
