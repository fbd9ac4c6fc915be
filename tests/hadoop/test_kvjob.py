"""kvjob cases that need no Hadoop: refusals, shortcuts, signals, --dry-run."""

import os
import random
import re
import shlex
from pathlib import Path

import tap
from piping import require_pipes_result
from sandbox import Sandbox, add, same, sandboxed, tool_path
from tap import require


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
    ("-files missing", 1, "cannot ship 'missing'"),
    ("-files in,_hidden#in", 2, "two different files"),
    ("-mapper no-such-program", 1, "the mapper .* status 127"),
    ("-mapper 'echo a 1' -reducer kvsum", 1, "separated by blanks"),
    ("-mapper 'echo a,1' -reducer 'kvstat -o rows'", 1, "separated by commas"),
    ("-reducer 'kvsum --bogus'", 2, "kvsum: unrecognized option"),
    ("-pipeline kvsum -reducer kvsum", 2, "exclude each other"),
    ("-pipeline kvsum -keys 2", 2, "by itself"),
    ("-pipeline 'kvsum |'", 2, "the pipeline is no shell command"),
    ("-pipeline 'kvuniq | false'", 1, "the pipeline failed with status 1"),
    ("-pipeline 'kvjoin <(cat typo)'", 1, "typo"),
    ("-pipeline 'kvjoin <(cat typo)' -numReduceTasks 2", 1, "typo"),
    ("-pipeline 'kvuniq in'", 2, "leave 'in' out"),
    ("-pipeline 'cat in | kvuniq'", 2, "leave cat out"),
    ("--hadoop --spark", 2, "only one of"),
    ("--dry-run -input '${user.name}'", 2, "one of its properties"),
]


def add_refusal(arguments: str, status: int, message: str) -> None:
    def test(box: Sandbox) -> None:
        for name in "in", "_hidden":
            box.write(name, b"a\n")
        run = box.kvjob("-input", "in", *shlex.split(arguments))
        run.failed(message, status)
        require(not run.folder.exists(), "the output folder is left")
        same(list(box.temporary.iterdir()), [])

    add(f"refuse {arguments}", test)


for refusal in REFUSALS:
    add_refusal(*refusal)


# Jobs that would not give the pipe's result, and what is said of them.
WRONG_JOBS = [
    ("-reducer 'kvsum -k0'", "an answer for each reducer"),
    ("-reducer 'kvsum | kvmax -k0 -v2'", "an answer for each reducer"),
    ("-reducer 'kvsum | kvsplit -f2,=1 | kvsum'", "an answer for each reducer"),
    ("-mapper 'kvstat -o mean' -reducer 'kvstat -o mean'", "finishes a result"),
    ("-mapper 'linesample -n 100'", "finishes a result"),
    ("-mapper 'kvsum | kvsplit -m 2\\>20' -reducer kvsum", "partial results"),
    ("-mapper kvuniq -reducer 'kvuniq -c'", "cannot merge"),
    ("-combiner 'kvgroup -j ,' -reducer 'kvgroup -j ,'", "combiner finishes a result"),
    ("-combiner 'kvuniq -c' -reducer kvsum", "combiner finishes a result"),
    ("-combiner 'kvsum | kvsplit -m 2\\>30' -reducer kvsum", "partial results"),
    ("-combiner kvsum -reducer 'kvstat -o count,mean'", "cannot merge"),
    ("-combiner kvstat -reducer 'kvstat -o mean:2'", "cannot merge"),
    ("-combiner kvmax -reducer 'kvmax -n2'", "cannot merge"),
    ("-reducer 'kvuniq -k1'", "order of arrival"),
    ("-reducer 'kvsum -H'", "needs a header"),
]


def add_wrong_job(arguments: str, message: str) -> None:
    def test(box: Sandbox) -> None:
        header = b"key\tvalue\n" if " -H" in arguments else b""
        box.write("in", header + b"".join(b"%d\t%d\n" % (n % 7, n % 5) for n in range(90)))
        job = "kvjob", "-input", "in", "-numReduceTasks", "3", *box.in_splits("in", 3)
        run = box.run(*job, *shlex.split(arguments))
        run.failed(message, 2)
        cure = shlex.split(run.log.split("write -pipeline ")[1].splitlines()[0])[0]
        wanted = box.run("bash", "-c", f"<in {cure}").succeeded().stdout
        require(wanted, "there is no output")
        same(box.run(*job, "-pipeline", cure).succeeded().stdout, wanted)

    add(f"refuse {arguments}, and offer a cure", test)


for wrong_job in WRONG_JOBS:
    add_wrong_job(*wrong_job)


@sandboxed
def the_other_cures_work(box: Sandbox) -> None:
    box.write("in", b"1\t2\n3\t4\n")
    job = "kvjob", "-input", "in", "-reducer"
    same(box.run(*job, "kvsum -k0", "-numReduceTasks", "1").stdout, b"4\t6\n")
    same(box.run(*job, "kvstat -o count").stdout, b"1\t1\n3\t1\n")


@sandboxed
def currencies_are_judged_across_all_tasks(box: Sandbox) -> None:
    box.write("in/a", b"k\t$1\n")
    box.write("in/b", "k\t€2\n".encode())
    job = "kvjob", "-input", "in", "-numReduceTasks", "2", "-pipeline"
    box.run(*job, "kvsum").failed("kvsum: the input mixes currencies; .* kvmap -m")
    same(box.run(*job, """kvmap -m '$2 ~ "€"' '*' | kvsum""").stdout, b"k\t2\n")


@sandboxed
def partial_results_are_not_read_by_the_inputs_decimal_mark(box: Sandbox) -> None:
    box.write("in/a", b"k\t1,250\nk\t1.000,125\n")
    box.write("in/b", b"k\t2.000\nl\t0,5\n")
    for tool in "kvsum", "kvmax", "kvstat", "kvstat -o median", "kvsort -k2n --top 3":
        require_pipes_result(box, f"{tool} --decimal=, in/*", split=99)


@sandboxed
def notes_name_the_input_file(box: Sandbox) -> None:
    box.write("a", b"k;v\nx;1.500\nTotal;1.500\n")
    run = box.run("kvjob", "-numReduceTasks", "2", "-Dfs.local.block.size=999",
                  "-pipeline", "kvmap --decimal=, 'k, v * 1' a | kvsum").succeeded()
    same(sorted(line.split(": ")[1] for line in run.log.splitlines()), ["a:2", "a:3"])


@sandboxed
def a_tool_behind_a_shuffle_still_names_file_and_line(box: Sandbox) -> None:
    box.write("in/a", b"k\t1\nl\t2\n")
    box.write("in/b", b"k\t3\nl\tfour\n")
    for pipeline in "kvwindow -o cumsum:2", "kvsort -k2n":
        for reducers in "12":
            run = box.kvjob("-input", "in", "-numReduceTasks", reducers, "-pipeline", pipeline)
            run.failed(r"\nkv[a-z]+: in/b:2: .*four")


@sandboxed
def pipelines_are_read_as_bash_reads_them(box: Sandbox) -> None:
    box.write("in", b"a|b\t1\nc\t2\nc\t3\n")
    for rest in ["# a comment | false", "|\n  kvmap -v 'x=|' \\\n 'x, \"|\", $1'",
                 "| while read -r k n; do echo \"$n;$(echo ')' | cat)\"; done | tac",
                 "| grep none || echo none", "| tac |& head -n 1; echo end", "| gzip -n",
                 "| while true; do yes | head -n 1; break; done | tac | (cat; yes) | head -n 3",
                 "| tr -d '\\n'", "2>/dev/null | sed 's/$/\\r/'"]:
        wanted = box.run("bash", "-c", f"<in kvsum {rest}").succeeded().stdout
        require(wanted, "there is no output")
        for more in "", "-numReduceTasks 2":
            run = box.run("kvjob", "-input", "in", *more.split(), "-pipeline", f"kvsum {rest}")
            same((rest, run.succeeded().stdout), (rest, wanted))


@sandboxed
def many_files_keep_their_order_and_names(box: Sandbox) -> None:
    for n in range(150):
        box.write(f"in/{n:03}", b"n,word\n%d,w%d\n" % (n, n))
    for pipeline in "kvsplit -f word,n", "wordtok --file", "kvsplit -N -f n | kvuniq -H -k0":
        wanted = box.run("bash", "-c", re.sub(r"( \||$)", r" in/*\1", pipeline, count=1))
        require(wanted.succeeded().stdout, "there is no output")
        for more in "", "-numReduceTasks 2":
            same(box.run("kvjob", "-input", "in", "-pipeline", pipeline, *more.split()).stdout,
                 wanted.stdout)


@sandboxed
def help_and_version(box: Sandbox) -> None:
    require(box.run("kvjob", "--help").succeeded().stdout.startswith(b"Usage: kvjob "), "no usage")
    same(box.run("kvjob", "--version").succeeded().stdout.splitlines()[0],
         box.run("kvsum", "--version").stdout.splitlines()[0].replace(b"kvsum", b"kvjob"))
    box.run("kvjob").failed("missing -input", 2)
    box.run("kvjob", "--hadoop", "-input", "in").failed("needs -output", 2)


@sandboxed
def standard_streams(box: Sandbox) -> None:
    run = box.run("sh", "-c", "echo b a b | kvjob -input /dev/stdin -mapper wordtok -reducer kvsum"
                  " -D mapreduce.job.name=x -D mapred.reduce.tasks=1")
    same((run.succeeded().stdout, run.log), (b"a\t1\nb\t2\n", ""))
    box.run("sh", "-c", "echo a | kvjob -input /dev/stdin >/dev/full").failed("No space")
    run = box.run("sh", "-c", "seq 500000 | kvjob -input /dev/stdin | head -n 1")
    same((run.stdout, run.log), (b"1\t\n", ""))


@sandboxed
def no_totals_after_a_failed_map_task(box: Sandbox) -> None:
    box.write("in/a", b"k\t1\n")
    box.write("in/b", b"other\t1\n")
    run = box.run("kvjob", "-input", "in", "-mapper", "grep k", "-reducer", "kvsum")
    run.failed("the mapper 'grep k' failed with status 1 on 'in/b'")
    same(run.stdout, b"")


@sandboxed
def stages_run_here_unless_files_are_shipped(box: Sandbox) -> None:
    box.write("in", b"")
    box.write("list.sh", b"#!/bin/sh\nls\n", 0o755)
    job = "kvjob", "-input", "in", "-mapper", "list.sh"
    same(box.run(*job).succeeded().stdout, b"in\t\nlist.sh\t\n")
    same(box.run(*job, "-files", "in#table").succeeded().stdout, b"list.sh\t\ntable\t\n")


@sandboxed
def the_users_variables_reach_a_stage(box: Sandbox) -> None:
    box.write("in", b"")
    box.environment |= {"word": "a", "command": "b", "output": "c", "file": "d", "LC_ALL": "POSIX"}
    run = box.kvjob("-input", "in", "-mapper", "echo $word $command $output $file $LC_ALL")
    same(run.output(), b"a b c d POSIX\t\n")


SHORTCUTS = [  # mapper, reducer, key width
    *(("cat", reducer, 1) for reducer in (
        "kvsum", "kvsum -a", "kvsum --keep-order", "kvmax -r -n 2",
        "kvmax -k 0 -v 2", "kvstat", "kvuniq", "kvuniq -c", "kvgroup",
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
        require(full.output(), "there is no output")
        same(quick.output(), full.output())

    add(f"shortcuts keep the bytes of {mapper}, {reducer}, -keys {keys}", test)


for shortcut in SHORTCUTS:
    add_shortcut(*shortcut)


@sandboxed
def word_count_needs_no_sort(box: Sandbox) -> None:
    box.write("in", b"b a b\n")
    box.write("bin/sort", b"#!/bin/sh\nexit 9\n", 0o755)
    box.environment["PATH"] = f"{box.folder}/bin:{os.environ['PATH']}"
    run = box.kvjob("-input", "in", "-mapper", "wordtok -l", "-combiner", "kvsum", "-reducer", "kvsum")
    same(run.output(), b"a\t1\nb\t2\n")
    box.kvjob("-input", "in", "-reducer", "cat").failed("the job failed")


@sandboxed
def a_signal_leaves_nothing_behind(box: Sandbox) -> None:
    box.write("in", b"a\n")
    box.interrupt("kvjob", "-input", "in", "-output", "out", "-mapper",
                  "exec >alive; echo; exec sleep 600")
    require(not (box.folder / "out").exists(), "the output folder is left")
    same(list(box.temporary.iterdir()), [])


@sandboxed
def dry_run_prints_the_command(box: Sandbox) -> None:
    box.environment.pop("HADOOP_STREAMING_JAR", None)
    job = "--dry-run", "-input", "my $books", "-reducer", "kvsum -k2", "-keys", "2", "-cmdenv", "A=1"
    words = ["-D", "stream.num.map.output.key.fields=2", "-D", "stream.num.reduce.output.key.fields=2",
             "-files", tool_path("kvsum"), "-input", "my $books", "-output", "out",
             "-mapper", "cat", "-reducer", "kvsum -k2", "-cmdenv", "A=1"]
    run = box.kvjob(*job, output="out").succeeded()
    same(shlex.split(run.stdout.decode()), ["mapred", "streaming", *words])
    box.environment["HADOOP_STREAMING_JAR"] = "my streaming.jar"
    run = box.kvjob(*job, output="out").succeeded()
    same(shlex.split(run.stdout.decode()), ["hadoop", "jar", "my streaming.jar", *words])
    same(list(box.temporary.iterdir()), [])


@sandboxed
def dry_run_keeps_its_scripts(box: Sandbox) -> None:
    run = box.kvjob("--dry-run", "-input", "in", "-mapper", "echo b a | tr ' ' -").succeeded()
    words = shlex.split(run.stdout.decode())
    script = words[words.index("-files") + 1]
    same(Path(script).name, words[words.index("-mapper") + 1])
    same(box.run(script).succeeded().stdout, b"b-a\n")


@sandboxed
def explain_shows_the_steps_and_makes_nothing(box: Sandbox) -> None:
    box.write("in", b"city,price\nLyon,2\n")
    run = box.run("kvjob", "-input", "in", "-output", "out", "--explain", "-numReduceTasks", "3",
                  "-pipeline", "kvsplit -f city,price | kvstat -o median | kvsort -k2nr --top 3")
    script = run.succeeded().stdout.decode()
    same(len(re.findall("(?m)^mapred streaming ", script)), 2)
    for command in "kvstat -o median --partial", "--reducers=3 --key-fields=1":
        require(command in script, f"no {command} in:\n{script}")
    same([*box.temporary.iterdir(), *box.folder.iterdir()], [box.folder / "in"])


@sandboxed
def shared_libraries_draw_a_warning(box: Sandbox) -> None:
    box.write("script", b"#!/bin/sh\n# /lib/ld-linux.so\n", 0o755)
    job = "--dry-run", "-input", "in", "-file"
    box.kvjob(*job, tool_path("bash")).succeeded().said("need shared libraries.*: bash;")
    same(box.kvjob(*job, "script").succeeded().log, "")


tap.main()
