"""The servers as fixtures. A test module gets them with `pytest_plugins = ["tests.fixtures"]`."""

import pytest

from tests.sshd import Sshd
from tests.xvfb import Xvfb


@pytest.fixture(scope="session")
def sshd():
    with Sshd() as server:
        yield server


@pytest.fixture
def xvfb():
    with Xvfb() as server:
        yield server
