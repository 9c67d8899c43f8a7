from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def shared():
    """The folder of other people's mazes and maps, which is kept beside the checkout."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the public mazes and maps are not in ../shared")
    return folder
