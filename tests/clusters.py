"""A real Ray cluster of one node, which listens and speaks on loopback alone."""

import os
import secrets
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from tests.servers import free_port


@dataclass
class Cluster:
    address: str
    env: dict
    head: psutil.Process

    def workers(self, task):
        """The ids of this cluster's processes that are running the task."""
        with suppress(psutil.NoSuchProcess):
            listed = (p.as_dict(["pid", "cmdline"]) for p in self.head.children(recursive=True))
            return [each["pid"] for each in listed if task in (each["cmdline"] or ())]
        return []


@contextmanager
def ray_cluster():
    with tempfile.TemporaryDirectory() as home:  # Short, as the path of a socket must be.
        # Without this file Ray asks cloud providers' addresses where it runs, statistics or not.
        (Path(home) / "ray_bootstrap_config.yaml").write_text("provider: {type: local}")
        env = os.environ | {
            "HOME": home,
            "RAY_TMPDIR": home,
            "RAY_AUTH_TOKEN": secrets.token_hex(),
            "RAY_USAGE_STATS_ENABLED": "0",
            # Ray still reports that its statistics are off.
            "RAY_USAGE_STATS_REPORT_URL": f"http://127.0.0.1:{free_port()}",
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # Keeps it to loopback, on Linux too.
        }
        port, log = free_port(), Path(home) / "head.log"
        flags = f"--port={port} --node-ip-address=127.0.0.1 --include-dashboard=false --num-cpus=2"
        start = [sys.executable, "-u", "-m", "ray.scripts.scripts", "start", "--head", "--block"]
        with log.open("wb") as file:
            head = psutil.Popen(
                [*start, *flags.split(), f"--object-store-memory={2**28}"],
                env=env,
                stdout=file,
                stderr=subprocess.STDOUT,
            )
        try:
            while "runtime started" not in log.read_text():
                assert head.poll() is None, log.read_text()
                time.sleep(0.1)
            yield Cluster(f"127.0.0.1:{port}", env, head)
        finally:
            processes = [head, *head.children(recursive=True)] if head.poll() is None else []
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            head.wait()
