"""Real kills, full disks and other processes: the last good state answers, and a rerun finishes the job."""

import ctypes
import json
import multiprocessing
import os
import pkgutil
import random
import re
import shutil
import signal
import subprocess
import sys
import time
import warnings
from concurrent.futures import ThreadPoolExecutor
from itertools import count, repeat
from pathlib import Path
from types import SimpleNamespace

import pytest
from threadpoolctl import threadpool_limits

from corpus_store import CorpusStore, InputError, StoreError, Workers, open_writer, shards
from spacy_okgraph import Document, OKGraph
from spacy_okgraph.building import update
from spacy_okgraph.cli import main
from spacy_okgraph.errors import StaleModelWarning
from spacy_okgraph.model import storage

resource = pytest.importorskip("resource", reason="These tests need POSIX processes and limits.")
pytestmark = pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork:DeprecationWarning")

OKGRAPH = [sys.executable, "-m", "spacy_okgraph"]
PATIENCE = 300
"""Seconds after which a process counts as hung."""


@pytest.fixture(autouse=True)
def interruptible():
    """A shell's background job ignores Ctrl-C, and so would the processes that these tests start."""
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)


def fork(function):
    """Start a process that has this one's libraries loaded, and exits with the function's result."""

    def run():
        with threadpool_limits(1):
            sys.exit(function())

    process = multiprocessing.get_context("fork").Process(target=run, daemon=True)
    process.start()
    return process


def status_of(process):
    process.join(PATIENCE)
    return process.exitcode


def open_quietly(path):
    with warnings.catch_warnings(action="ignore", category=StaleModelWarning):
        return OKGraph.open(path)


def leftovers(kb):
    """Return what a knowledge base holds besides its own files and one model."""
    names = {path.name for path in kb.iterdir()} - {"corpus.sqlite", "writer.lock", "model"}
    return [*names, *sorted((kb / "model").iterdir())[2:]]


@pytest.fixture(scope="module")
def job(world, answers, contents, tmp_path_factory):
    """An update in many small shards, from the world's first 60 documents to all but the first 10."""
    folder = tmp_path_factory.mktemp("job")
    source = folder / "world.jsonl"

    def save(documents):
        source.write_text("\n".join(json.dumps({"id": d.id, "text": d.text}) for d in documents))

    def run(kb, **options):
        return update(kb, source, workers=Workers(1), **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shards, "SHARD_BYTES", 10_000)
        save(world.documents[:60])
        run(folder / "old")
        save(world.documents[10:])
        run(shutil.copytree(folder / "old", folder / "new"))
        old, new = (answers(OKGraph.open(folder / name)) for name in ("old", "new"))
        assert old != new

        def check_and_finish(kb):
            assert answers(open_quietly(kb)) in (old, new)
            committed = len({name for _, name, *_ in contents(kb)["documents"]} - {d.id for d in world.documents[:10]})
            assert run(kb).added == 140 - committed
            assert answers(OKGraph.open(kb)) == new and contents(kb) == contents(folder / "new")
            assert not leftovers(kb)

        yield SimpleNamespace(
            source=source,
            copy=lambda path: shutil.copytree(folder / "old", path),
            run=run,
            command=lambda name, kb: main([name, str(kb), str(source), "--workers", "1"]),
            check_and_finish=check_and_finish,
            states=(old, new),
        )


@pytest.mark.integration
@pytest.mark.parametrize("command", ["ingest", "build"])
@pytest.mark.parametrize("sign", [signal.SIGKILL, signal.SIGINT], ids=["kill", "ctrl-c"])
def test_signal_at_seeded_moments(job, tmp_path, command, sign):
    def attempt(kb, delay):
        """Return the exit status, and how long the command ran."""
        reader, writer = multiprocessing.Pipe(duplex=False)
        process = fork(lambda: writer.send("started") or job.command(command, kb))
        assert reader.poll(PATIENCE)
        start = time.monotonic()
        process.join(delay)
        if process.exitcode is None:
            os.kill(process.pid, sign)
        return status_of(process), time.monotonic() - start

    rng, statuses = random.Random(f"{command} {sign}"), []
    _, duration = attempt(job.copy(tmp_path / "whole"), PATIENCE)
    for moment in range(6):
        kb = job.copy(tmp_path / str(moment))
        statuses.append(attempt(kb, duration * (moment + rng.random()) / 6)[0])
        job.check_and_finish(kb)
    assert None not in statuses and (-signal.SIGKILL if sign == signal.SIGKILL else 130) in statuses


@pytest.mark.integration
@pytest.mark.parametrize(
    ("target", "call"),
    [
        ("corpus_store.writer.StoreWriter._intern", 3),
        ("corpus_store.writer.StoreWriter.settle", 1),
        ("spacy_okgraph.training.terms.phrases.saving.term_key", 20),
        ("gensim.models.Word2Vec.train", 1),
        ("os.fsync", 5),
        ("pathlib.Path.replace", 1),
        ("spacy_okgraph.model.storage.remove_unused_models", 1),
    ],
)
def test_kill_at_each_delicate_step(job, tmp_path, monkeypatch, target, call):
    original, calls = pkgutil.resolve_name(target), count(1)

    def die(*arguments, **options):
        if next(calls) == call:
            os.kill(os.getpid(), signal.SIGKILL)
        return original(*arguments, **options)

    kb = job.copy(tmp_path / "kb")
    assert status_of(fork(lambda: monkeypatch.setattr(target, die) or job.run(kb))) == -signal.SIGKILL
    job.check_and_finish(kb)


def test_reader_undoes_the_half_written_change_of_a_killed_writer(kb_copy, kb, contents):
    def rows():
        yield from repeat(("k" * 1000, "Half", 1, 1, True), 4000)
        os.kill(os.getpid(), signal.SIGKILL)

    def write():
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("corpus_store.writer.HELD_PAGES", 1)
            with open_writer(kb_copy) as writer:
                writer.save_counts(rows())

    size = (kb_copy / "corpus.sqlite").stat().st_size
    assert status_of(fork(write)) == -signal.SIGKILL
    assert (kb_copy / "corpus.sqlite").stat().st_size > size
    assert OKGraph.open(kb_copy).evidence("Italy") == kb.evidence("Italy")
    assert contents(kb_copy) == contents(kb.store.folder)


@pytest.mark.integration
@pytest.mark.parametrize("target", ["corpus_store.writer.migrate", "corpus_store.writer.StoreWriter.add"])
def test_first_build_that_is_killed_can_be_run_again(job, tmp_path, monkeypatch, target):
    def build():
        monkeypatch.setattr(target, lambda *_: os.kill(os.getpid(), signal.SIGKILL))
        job.run(tmp_path / "kb")

    assert status_of(fork(build)) == -signal.SIGKILL
    with pytest.raises(StoreError, match=r"okgraph (build|train)"):
        OKGraph.open(tmp_path / "kb")
    assert job.run(tmp_path / "kb").added == 140
    assert "Italy" in OKGraph.open(tmp_path / "kb")


def test_workers_never_get_ctrl_c():
    """In a new process, since the first pool of a process also starts helpers that touch the signal mask."""
    script = """if True:
        import functools, signal, corpus_store
        masks = corpus_store.Workers(2).map(functools.partial(signal.pthread_sigmask, signal.SIG_BLOCK), [()] * 4)
        print([signal.SIGINT in mask for mask in masks])
    """
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == f"{[True] * 4}\n"


@pytest.mark.integration
@pytest.mark.parametrize("stage", ["Reading documents", "Counting contexts"])
def test_ctrl_c_with_a_pool_of_workers_prints_one_line(world, tmp_path, stage):
    """A terminal sends the signal to the workers too. It takes several shards to start any."""
    text = " ".join(document.text for document in world.documents)
    (tmp_path / "a.jsonl").write_text("\n".join(json.dumps({"text": f"{n}. {text}"}) for n in range(40)))
    arguments = [*OKGRAPH, "build", "kb", "a.jsonl", "--workers", "2"]
    with subprocess.Popen(arguments, cwd=tmp_path, stderr=subprocess.PIPE, text=True, process_group=0) as build:
        assert f"{stage}...\n" in build.stderr
        os.killpg(build.pid, signal.SIGINT)
        lines = build.stderr.read().splitlines()
    assert (build.returncode, [line for line in lines if not line.endswith("...")]) == (130, ["Interrupted."])
    assert CorpusStore.open(tmp_path / "kb").document_count()


@pytest.mark.integration
@pytest.mark.parametrize(
    "target",
    [
        "corpus_store.writer.StoreWriter.add",
        "corpus_store.writer.StoreWriter.settle",
        "corpus_store.writer.StoreWriter.save_counts",
        "spacy_okgraph.training.training.train_word2vec",
        "spacy_okgraph.building.save_model",
    ],
)
def test_disk_that_fills_at_each_step(job, tmp_path, monkeypatch, target):
    original = pkgutil.resolve_name(target)

    def fill_disk(*arguments, **options):
        resource.setrlimit(resource.RLIMIT_FSIZE, (5_000, 5_000))
        return original(*arguments, **options)

    def build():
        monkeypatch.setattr(target, fill_disk)
        sys.stderr = (tmp_path / "log").open("w")
        return job.command("build", kb)

    kb = job.copy(tmp_path / "kb")
    assert status_of(fork(build)) == 1
    (line,) = [line for line in (tmp_path / "log").read_text().splitlines() if not line.endswith("...")]
    assert re.fullmatch(r"Error: .*(disk I/O error|File too large).*", line)
    assert not leftovers(kb)
    job.check_and_finish(kb)


@pytest.mark.integration
def test_threads_and_processes_query_during_rebuilds(job, tmp_path, answers):
    kb, done = job.copy(tmp_path / "kb"), multiprocessing.get_context("fork").Event()
    shared = OKGraph.open(kb)

    def query():
        while True:
            assert answers(shared) == job.states[0] and shared.evidence("Italy", k=50)
            assert answers(OKGraph.open(kb)) in job.states
            if done.wait(0.01):
                return

    def rebuild():
        job.run(kb)
        update(kb, workers=Workers(1))

    with warnings.catch_warnings(action="ignore", category=StaleModelWarning), ThreadPoolExecutor() as pool:
        reader, writer = fork(query), fork(rebuild)
        threads = [pool.submit(query) for _ in range(2)]
        status = status_of(writer)
        done.set()
        assert (status, status_of(reader), [thread.result() for thread in threads]) == (0, 0, [None, None])
    assert answers(OKGraph.open(kb)) == job.states[1]


def test_model_that_is_swapped_while_it_is_being_opened(kb_copy, monkeypatch):
    def swap_first(*arguments):
        monkeypatch.undo()
        update(kb_copy, Document("Peru is a country."), workers=Workers(1))
        return storage._read(*arguments)

    monkeypatch.setattr(storage, "_read", swap_first)
    assert "Peru" in OKGraph.open(kb_copy)


@pytest.mark.integration
def test_second_writer_in_another_process_gets_one_line(kb_copy):
    with open_writer(kb_copy):
        result = subprocess.run([*OKGRAPH, "train", kb_copy], capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stderr == f"Error: Another process is writing to {kb_copy}. Try again when it has finished.\n"


def obey_permissions():
    """Make the program that starts next heed file modes, even if it is root's."""
    if os.geteuid() == 0:
        drop_capability, override_permissions = 24, 1
        ctypes.CDLL(None).prctl(drop_capability, override_permissions, 0, 0, 0)


@pytest.mark.integration
def test_read_only_folder_answers_and_refuses_writers(kb_copy):
    def run(*arguments):
        return subprocess.run([*OKGRAPH, *arguments], capture_output=True, text=True, preexec_fn=obey_permissions)

    for path in [kb_copy, *kb_copy.rglob("*")]:
        path.chmod(0o555)
    query, writer = run("expand-set", kb_copy, "Italy", "--explain"), run("train", kb_copy)
    assert (query.returncode, query.stderr) == (0, "") and "Spain" in query.stdout
    assert writer.returncode == 1 and re.fullmatch("Error: Permission denied: .*\n", writer.stderr)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces a cap on memory.")
def test_queries_past_the_limits_are_refused_under_a_cap_on_memory_and_time(kb):
    huge, pair = "x " * 10_000_000, ("Italy", "Rome")
    queries = [
        lambda: kb.expand_set(repeat("Italy")),
        lambda: kb.expand_set(["Italy"], exclude=repeat("Rome")),
        lambda: kb.expand_relation(repeat(pair)),
        lambda: kb.expand_set(["Italy"], k=10**12),
        lambda: kb.label_relation([pair], k=10**12),
        lambda: kb.evidence("Italy", k=10**12),
        lambda: kb.evidence(huge),
        lambda: kb.complete_relation([pair], huge),
    ]

    def ask():
        memory = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize() + 200_000_000
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
        resource.setrlimit(resource.RLIMIT_CPU, (5, 5))
        for query in queries:
            with pytest.raises(InputError):
                query()

    assert status_of(fork(ask)) == 0
