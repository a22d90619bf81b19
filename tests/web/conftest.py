import pytest

from tests.web.visitor import Visitor


@pytest.fixture
def desk(march, home):
    return Visitor(march)
