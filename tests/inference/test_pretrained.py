import pytest

from oracy_inference.pretrained.cache import FetchError, Pretrained


def test_a_broken_download_leaves_no_model_and_the_next_one_mends_it(tmp_path, monkeypatch):
    monkeypatch.setenv("ORACY_CACHE", str(tmp_path))
    tries = []

    def download(folder):
        tries.append(folder / f"try-{len(tries)}")
        tries[-1].touch()
        if len(tries) == 1:
            raise ConnectionError("the line dropped")

    model = Pretrained("test model", "test-1", download)
    with pytest.raises(FetchError, match="test model: the line dropped"):
        model.fetch()
    assert not model.is_fetched
    assert [file.name for file in model.fetch().iterdir()] == ["try-1"]
    model.fetch()
    assert len(tries) == 2
