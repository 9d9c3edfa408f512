from tests.lists import cli  # noqa: F401
