import pytest

from library import reader_of_a_library


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    with reader_of_a_library(tmp_path_factory.mktemp("library")) as reader:
        yield reader
