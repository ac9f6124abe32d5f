"""A build on a real Dask scheduler and two workers, all on loopback."""

import json
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from corpus_store import InputError, StoreError, Workers, shards, workers
from spacy_okgraph import OKGraph
from spacy_okgraph.building import update


@pytest.fixture
def cluster(tmp_path, monkeypatch):
    monkeypatch.setattr(shards, "SHARD_BYTES", 10_000)
    file = tmp_path / "scheduler.json"
    local = [
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
        "--scheduler-file",
        file,
    ]
    with ExitStack() as stack:

        def start(*arguments):
            process = stack.enter_context(subprocess.Popen([sys.executable, "-m", "dask", *arguments, *local]))
            stack.callback(process.kill)
            return process

        scheduler = start("scheduler", "--port", "0")
        while not file.exists() or not file.read_text().endswith("}"):
            assert scheduler.poll() is None
            time.sleep(0.1)

        def add_workers(count):
            from distributed import Client

            started = [
                start("worker", "--nthreads", "1", "--no-nanny", "--local-directory", tmp_path) for _ in range(count)
            ]
            with Client(address, set_as_default=False) as client:
                client.wait_for_workers(count, timeout=300)
            return started

        address = json.loads(file.read_text())["address"]
        yield SimpleNamespace(address=address, scheduler=scheduler, add_workers=add_workers)


@pytest.mark.integration
def test_store_equals_a_local_one_though_a_worker_is_killed(cluster, tmp_path, corpus_path, contents, answers):
    victim, survivor = cluster.add_workers(2)

    def kill_midway(stage, done, total):
        if stage == "Reading documents" and 30 < done < 100:
            victim.kill()

    update(tmp_path / "remote", corpus_path, workers=Workers(1, cluster.address), progress=kill_midway)
    update(tmp_path / "local", corpus_path, workers=Workers(1))
    assert victim.poll() == -9 and survivor.poll() is None
    assert contents(tmp_path / "remote") == contents(tmp_path / "local")
    assert answers(OKGraph.open(tmp_path / "remote")) == answers(OKGraph.open(tmp_path / "local"))


@pytest.mark.integration
def test_lost_scheduler_is_one_line_and_the_build_can_go_on(cluster, tmp_path, corpus_path, contents):
    import dask

    cluster.add_workers(1)
    with (
        dask.config.set({"distributed.comm.timeouts.connect": "1s"}),
        pytest.raises(StoreError, match=r"The cluster at .* failed .* Run the command again"),
    ):
        update(
            tmp_path / "kb",
            corpus_path,
            workers=Workers(1, cluster.address),
            progress=lambda *_: cluster.scheduler.kill(),
        )
    report = update(tmp_path / "kb", corpus_path, train=False, workers=Workers(1))
    assert report.unchanged > 0 and report.added + report.unchanged == 150


@pytest.mark.integration
def test_unreachable_scheduler_is_named(tmp_path, corpus_path, monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 1)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(InputError, match=f"Cannot reach a Dask scheduler at {address}"):
            update(tmp_path / "kb", corpus_path, workers=Workers(1, address))
    assert not (tmp_path / "kb").exists()


@pytest.mark.integration
def test_malformed_address_is_named():
    with pytest.raises(InputError, match="unknown address scheme 'tpc'"):
        list(Workers(scheduler="tpc://127.0.0.1:0").map(abs, [1]))


def test_cluster_names_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(ImportError, match=r"\[dask\]"):
        list(Workers(scheduler="unused").map(abs, [1]))
