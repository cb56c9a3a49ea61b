"""A Ray cluster for an example: the one in RAY_ADDRESS, or else one that stays on this machine."""

import os
import site
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

LOCAL = "RAY_ADDRESS" not in os.environ
if LOCAL:
    # Despite its name, this keeps Ray to loopback on every system. Ray reads it on import.
    os.environ |= {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0", "RAY_USAGE_STATS_ENABLED": "0"}


@contextmanager
def cluster() -> Iterator[None]:
    """Connects to the cluster, and stops it afterwards if it was started here."""
    import ray

    with TemporaryDirectory() as home:
        if LOCAL:
            # Even with statistics off, Ray asks the clouds' metadata services where it is running,
            # unless it finds this file in the home folder.
            Path(home, "ray_bootstrap_config.yaml").write_text("provider: {type: local}")
            os.environ |= {"PYTHONUSERBASE": site.getuserbase(), "HOME": home, "USERPROFILE": home}
        with ray.init("local" if LOCAL else None, include_dashboard=False):
            yield
