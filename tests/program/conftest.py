import pytest
from program import PROGRAM


@pytest.fixture
def boards_per_chain():
    return 100 if "sanitize" in PROGRAM else 1000
