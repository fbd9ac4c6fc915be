"""kvjob cases that need no Hadoop: refusals, shortcuts, signals, --dry-run."""

import os
import random
import shlex
import signal
import subprocess
from pathlib import Path

from harness import Sandbox, Suite, check, same, tool_path

SUITE = Suite()

REFUSALS = [  # arguments after `-input in`, status, message
    ("-bogus x", 2, "unrecognized option '-bogus'"),
    ("-mapper wordtok -w", 2, "unrecognized option '-w'"),
    ("-mapper grep x", 2, "extra operand 'x'.*quotes"),
    ("-mapper ''", 2, "requires an argument"),
    ("-mapper cat -mapper cat", 2, "twice"),
    ("-mapper 'cat |'", 2, "the mapper is no shell command"),
    ("-keys 0", 2, "-keys needs a number"),
    ("-numReduceTasks 'x[$(echo)]'", 2, "needs a number"),
    ("-D novalue", 2, "NAME=VALUE"),
    ("-cmdenv 1x=y", 2, "NAME=VALUE"),
    ("-D stream.map.output.field.separator=,", 2, "cannot honour"),
    ("-Dmapreduce.job.output.key.comparator.class=X", 2, "cannot honour"),
    ("-jobconf mapred.output.compress=true", 2, "cannot honour"),
    ("-D stream.num.map.output.key.fields=2 -combiner cat", 2, "use -keys 2"),
    ("-reducer aggregate", 2, "only --hadoop"),
    ("-mapper org.apache.hadoop.mapred.lib.IdentityMapper", 2, "only --hadoop"),
    ("-archives a.tar", 2, "only --hadoop"),
    ("-input hdfs://name/x", 2, "only --hadoop"),
    ("-input missing", 1, "'missing' matches no files"),
    ("-input _hidden", 1, "skips names"),
    ("-input a.lz4", 1, "only Hadoop can unpack"),
    ("-files missing", 1, "cannot ship 'missing'"),
    ("-files in,_hidden#in", 2, "two different files"),
    ("-mapper no-such-program", 1, "the mapper .* status 127"),
    ("-reducer 'kvsum --bogus'", 1, "the reducer .* status 2"),
    ("--dry-run -input '${user.name}'", 2, "one of its properties"),
]


def add_refusal(arguments: str, status: int, message: str) -> None:
    def test(box: Sandbox) -> None:
        for name in "in", "_hidden", "a.lz4":
            box.write(name, b"a\n")
        run = box.kvjob("-input", "in", *shlex.split(arguments))
        run.failed(message, status)
        check(not run.folder.exists(), "the output folder is left")
        same(list(box.temporary.iterdir()), [])

    SUITE[f"refuse {arguments}"] = test


for refusal in REFUSALS:
    add_refusal(*refusal)


@SUITE.add
def help_and_version(box: Sandbox) -> None:
    check(box.run("kvjob", "--help").succeeded().stdout.startswith(b"Usage: kvjob "), "no usage")
    same(box.run("kvjob", "--version").succeeded().stdout.splitlines()[0],
         box.run("kvsum", "--version").stdout.splitlines()[0].replace(b"kvsum", b"kvjob"))
    box.run("kvjob").failed("missing -input", 2)
    box.run("kvjob", "--hadoop", "-input", "in").failed("needs -output", 2)


@SUITE.add
def standard_streams(box: Sandbox) -> None:
    run = box.run("sh", "-c", "echo b a b | kvjob -input /dev/stdin -mapper wordtok -reducer kvsum"
                  " -D mapreduce.job.name=x -D mapred.reduce.tasks=3")
    same((run.succeeded().stdout, run.log), (b"a\t1\nb\t2\n", ""))
    box.run("sh", "-c", "echo a | kvjob -input /dev/stdin >/dev/full").failed("No space")
    run = box.run("sh", "-c", "seq 500000 | kvjob -input /dev/stdin | head -n 1")
    same((run.stdout, run.log), (b"1\t\n", ""))


@SUITE.add
def no_totals_after_a_failed_map_task(box: Sandbox) -> None:
    box.write("in/a", b"k\t1\n")
    box.write("in/b", b"other\t1\n")
    run = box.run("kvjob", "-input", "in", "-mapper", "grep k", "-reducer", "kvsum")
    run.failed("the mapper 'grep k' failed with status 1 on '.*/in/b'")
    same(run.stdout, b"")


@SUITE.add
def stages_run_here_unless_files_are_shipped(box: Sandbox) -> None:
    box.write("in", b"")
    box.write("list.sh", b"#!/bin/sh\nls\n", 0o755)
    job = "kvjob", "-input", "in", "-mapper", "list.sh"
    same(box.run(*job).succeeded().stdout, b"in\t\nlist.sh\t\n")
    same(box.run(*job, "-files", "in#table").succeeded().stdout, b"list.sh\t\ntable\t\n")


@SUITE.add
def the_users_variables_reach_a_stage(box: Sandbox) -> None:
    box.write("in", b"")
    box.environment |= {"word": "a", "command": "b", "output": "c", "file": "d", "LC_ALL": "POSIX"}
    run = box.kvjob("-input", "in", "-mapper", "echo $word $command $output $file $LC_ALL")
    same(run.output(), b"a b c d POSIX\t\n")


SHORTCUTS = [  # mapper, reducer, key width
    *(("cat", reducer, 1) for reducer in (
        "kvsum", "kvsum -a", "kvsum --keep-order", "kvmax -r -n 2",
        "kvmax -k 0 -v 2", "kvstat", "kvuniq", "kvuniq -c", "kvuniq -k 1", "kvgroup",
        "kvgroup -u -j,", "kvgroup -k 0")),
    ("cat", "kvgroup", 2), ("cat", "kvuniq", 3), ("wordtok", "kvsum", 1), ("wordtok", "NONE", 2),
    ("kvsplit -f1", "kvsum", 1), ("kvsplit -f1,=1", "kvsum", 1), ("kvsplit -f1,=1", "NONE", 2),
    ("kvsplit -f2 --skip-bad", "kvsum -k0", 1), ("kvsplit -f2 --skip-bad", "kvmax -k 0", 1),
    ("kvsplit -f1,2- --skip-bad", "NONE", 1), ("cat | kvuniq", "NONE", 1),
]


def add_shortcut(mapper: str, reducer: str, keys: int) -> None:
    def test(box: Sandbox) -> None:
        draw = random.Random(1)
        for name in "ab":
            lines = (draw.choice(["a", "b", "a\x01", "é", "a b"])
                     + draw.choice(["", "\t", "\t1", "\t-2.5", "\t30"])
                     + draw.choice(["\n", "\r\n", "\r", "\n\n"]) for _ in range(200))
            box.write(f"in/{name}", ("\ufeff" + "".join(lines)).encode())
        job = "-input", "in", "-keys", str(keys)
        quick = box.kvjob(*job, "-mapper", mapper, "-reducer", reducer)
        # kvjob cannot tell what is inside braces, so it takes every step.
        full = box.kvjob(*job, "-mapper", f"{{ {mapper}; }}",
                         "-reducer", reducer if reducer == "NONE" else f"{{ {reducer}; }}")
        check(full.output(), "there is no output")
        same(quick.output(), full.output())

    SUITE[f"shortcuts keep the bytes of {mapper}, {reducer}, -keys {keys}"] = test


for shortcut in SHORTCUTS:
    add_shortcut(*shortcut)


@SUITE.add
def word_count_needs_no_sort_or_awk(box: Sandbox) -> None:
    box.write("in", b"b a b\n")
    for name in "sort", "awk":
        box.write(f"bin/{name}", b"#!/bin/sh\nexit 9\n", 0o755)
    box.environment["PATH"] = f"{box.folder}/bin:{os.environ['PATH']}"
    run = box.kvjob("-input", "in", "-mapper", "wordtok -l", "-combiner", "kvsum", "-reducer", "kvsum")
    same(run.output(), b"a\t1\nb\t2\n")
    box.kvjob("-input", "in", "-reducer", "cat").failed("the job failed")


@SUITE.add
def a_signal_leaves_nothing_behind(box: Sandbox) -> None:
    box.write("in", b"a\n")
    os.mkfifo(box.folder / "alive")
    command = "kvjob", "-input", "in", "-output", "out", "-mapper", "exec sleep 600 >alive"
    with subprocess.Popen(command, cwd=box.folder, env=box.environment) as job:
        with open(box.folder / "alive", "rb") as alive:
            job.terminate()
            same(job.wait(60), -signal.SIGTERM)
            same(subprocess.run(["cat"], stdin=alive, timeout=60, check=False).returncode, 0)
    check(not (box.folder / "out").exists(), "the output folder is left")
    same(list(box.temporary.iterdir()), [])


@SUITE.add
def dry_run_prints_the_command(box: Sandbox) -> None:
    box.environment.pop("HADOOP_STREAMING_JAR", None)
    job = "--dry-run", "-input", "my $books", "-reducer", "kvsum", "-keys", "2", "-cmdenv", "A=1"
    words = ["-D", "stream.num.map.output.key.fields=2", "-D", "stream.num.reduce.output.key.fields=2",
             "-files", tool_path("kvsum"), "-input", "my $books", "-output", "out",
             "-mapper", "cat", "-reducer", "kvsum", "-cmdenv", "A=1"]
    run = box.kvjob(*job, output="out").succeeded()
    same(shlex.split(run.stdout.decode()), ["mapred", "streaming", *words])
    box.environment["HADOOP_STREAMING_JAR"] = "my streaming.jar"
    run = box.kvjob(*job, output="out").succeeded()
    same(shlex.split(run.stdout.decode()), ["hadoop", "jar", "my streaming.jar", *words])
    same(list(box.temporary.iterdir()), [])


@SUITE.add
def dry_run_keeps_its_scripts(box: Sandbox) -> None:
    run = box.kvjob("--dry-run", "-input", "in", "-mapper", "echo b a | tr ' ' -").succeeded()
    words = shlex.split(run.stdout.decode())
    script = words[words.index("-files") + 1]
    same(Path(script).name, words[words.index("-mapper") + 1])
    same(box.run(script).succeeded().stdout, b"b-a\n")


@SUITE.add
def shared_libraries_draw_a_warning(box: Sandbox) -> None:
    box.write("script", b"#!/bin/sh\n# /lib/ld-linux.so\n", 0o755)
    job = "--dry-run", "-input", "in", "-file"
    box.kvjob(*job, tool_path("bash")).succeeded().said("need shared libraries.*: bash;")
    same(box.kvjob(*job, "script").succeeded().log, "")
