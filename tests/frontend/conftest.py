import pytest

from oracy_frontend.standalone import set_up_django


@pytest.fixture(autouse=True)
def _django():
    set_up_django()
