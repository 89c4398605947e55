import subprocess
import sys

import pytest

from tests.support.servers import ROOT


@pytest.mark.slow
def test_every_acknowledged_tap_outlives_three_kills_of_the_server_and_three_of_postgresql():
    done = subprocess.run(
        [sys.executable, "-m", "benchmarks", "crashes", "--kills", "3"], cwd=ROOT, capture_output=True, text=True
    )

    assert done.returncode == 0, done.stdout + done.stderr
    assert " 0 faults" in done.stdout
