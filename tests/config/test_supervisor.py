import sys

import psutil
import pytest
from filelock import Timeout

from config.hosting import processes
from config.hosting.supervisor import Child
from tests.stores import wait_for

pytestmark = pytest.mark.storeless


def test_starting_the_web_server_does_not_let_it_past_a_migration(tmp_path):
    child = Child("web", [sys.executable, "-c", "import time; time.sleep(120)"], {}, str(tmp_path))
    with processes.preparing():
        child.keep_running()
        process = psutil.Process(child.pid)
        try:
            wait_for(lambda: "-c" in process.cmdline(), "the child")
            with pytest.raises(Timeout):
                processes.preparing().acquire(timeout=0)
        finally:
            child.kill()
    assert not process.is_running()
