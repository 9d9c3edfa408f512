import pytest

from index.errors import Problem
from index.model import Options
from index.sources.read import read
from index.sources.report import Report


@pytest.fixture(scope="session")
def load(tmp_path_factory):
    """Saves text or bytes as a file and reads it, giving its records and the report."""
    folder = tmp_path_factory.mktemp("sources")

    def load(content, name="saved", **options):
        path = folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        report = Report()
        return list(read(path, Options(**options), report)), report

    return load


@pytest.fixture(scope="session")
def refusal(load):
    """The cause for which a file is refused."""

    def refusal(content, name="saved"):
        with pytest.raises(Problem) as raised:
            load(content, name)
        return str(raised.value).partition(f"{name}: ")[2]

    return refusal
