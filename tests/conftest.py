"""What all the tests share."""

import gc

import pytest


def pytest_collection_finish():
    """What has been loaded by now lasts to the end, so the garbage collector need not keep going through it."""
    gc.freeze()


@pytest.fixture(autouse=True, scope="session")
def _own_data_folder(tmp_path_factory):
    """No test reads or writes the library of whoever runs them."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TENFOOT_DATA", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(autouse=True, scope="session")
def _odds_never_run_out_of_time():
    """Their clock stands still, so no figure depends on the machine's speed. A test of the limit sets its own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("tenfoot.playtest.time_limit.monotonic", lambda: 0)
        yield
