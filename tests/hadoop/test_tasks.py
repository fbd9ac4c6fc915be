"""What the tools do inside a task, each rule in a plain Hadoop job."""

import os

import tap
from sandbox import Sandbox, add, records, same, sandboxed
from tap import require

NUMBERS = b"".join(b"%07d\n" % n for n in range(200_000))
TABLE = b"name,amount\n" + b"a,1\nb,2\n" * 5000
TEXT = b"to be or not to be\n" * 5000
COUNTS = b"be\t10000\nnot\t5000\nor\t5000\nto\t10000\n"

# Give kvsum more keys than its budget holds, and look at it before it merges.
WATCH_KVSUM = b"""#!/bin/sh -e
cat >/dev/null
mkfifo pipe
./kvsum <pipe >sums 2>log &
exec 3>pipe
seq -f 'key-%.0f\t1' 8000000 >&3
awk '/^(Threads|VmPeak|VmHWM):/ { print $1 "\t" $2 }' /proc/$!/status
exec 3>&-
wait $!
echo "Keys: $(wc -l <sums)"
"""

DRAW_TWICE = b"""#!/bin/sh -e
cat >lines
./linesample -p 10 <lines >first
export mapreduce_task_attempt_id=${mapreduce_task_attempt_id%_0}_1
export mapred_task_id=$mapreduce_task_attempt_id
./linesample -p 10 <lines | cmp - first >&2
cat first
"""


@sandboxed
def one_worker_and_128_mib(box: Sandbox) -> None:
    box.write("in", b"")
    box.write("watch", WATCH_KVSUM, 0o755)
    run = box.streaming("kvsum", "-mapper", "watch", "-reducer", "NONE")
    seen = {name: int(value) for name, value in map(bytes.split, run.output().splitlines())}
    same((seen[b"Threads:"], seen[b"Keys:"]), (2, 8_000_000))  # One is the heartbeat.
    require(seen[b"VmHWM:"] <= (128 + 16) * 1024, f"too much memory: {seen}")
    require(seen[b"VmPeak:"] <= 384 * 1024, f"too much address space: {seen}")


@sandboxed
def skipped_lines_and_missing_values_are_counters(box: Sandbox) -> None:
    for name in "ab":
        box.write(f"in/{name}", b"a,1\nshort\na,NA\na,\nb,12abc\n")
    run = box.streaming("kvsplit kvsum", "-mapper", "kvsplit -d, -f1,2 --skip-bad",
                        "-reducer", "kvsum --skip-bad")
    same(run.output(), b"a\t2\n")
    run.said(r"\tkvutils\n\t\tBad lines skipped=4\n\t\tMissing values=4\n")


@sandboxed
def only_the_first_split_has_a_header(box: Sandbox) -> None:
    box.write("in", TABLE)
    run = box.streaming("kvsplit kvsum", *box.in_splits("in", 4), "-mapper", "kvsplit -d, -H", "-reducer", "kvsum")
    same((run.output(), run.splits()), (b"a\t5000\nb\t10000\n", 4))
    run = box.streaming("linesample", *box.in_splits("in", 4), "-mapper", "linesample -H -p 0")
    same(run.output(), b"name,amount\t\n")


@sandboxed
def column_names_need_columns_in_later_splits(box: Sandbox) -> None:
    box.write("in", TABLE)
    mapper = "kvsplit -d, -f name,amount"
    box.streaming("kvsplit", *box.in_splits("in", 4), "-mapper", mapper).failed("kvsplit: .*--columns")
    run = box.streaming("kvsplit kvsum", *box.in_splits("in", 4), "-mapper", mapper + " --columns=name,amount",
                        "-reducer", "kvsum")
    same(run.output(), b"a\t5000\nb\t10000\n")


def sample_four_splits(box: Sandbox, options: str) -> list[bytes]:
    """Sample two files of two splits each, with the same lines in all four."""
    for name in "ab":
        box.write(f"in/{name}", NUMBERS[:80_000] * 2)
    return box.streaming("linesample", *box.in_splits("in/a", 2),
                         "-mapper", f"linesample {options}", "-reducer", "NONE").parts()


def add_sampling(options: str) -> None:
    def test(box: Sandbox) -> None:
        parts = [set(records(part)) for part in sample_four_splits(box, options)]
        same(len(parts), 4)
        for index, part in enumerate(parts):
            require(800 < len(part) < 1200, f"{len(part)} lines of 10000")
            for other in parts[:index]:
                require(30 < len(part & other) < 180, f"two splits share {len(part & other)} picks")

    add(f"linesample {options} draws independently in each split", test)


add_sampling("-p 10")
add_sampling("-p 10 -s 7")


@sandboxed
def a_seed_repeats_the_sample_in_another_job(box: Sandbox) -> None:
    first, second = (sorted(sample_four_splits(box, "-p 10 -s 7")) for _ in range(2))
    same(first, second)


@sandboxed
def another_attempt_draws_the_same_lines(box: Sandbox) -> None:
    # The local job runner never retries; cluster_tests.py has a real retry.
    box.write("in", NUMBERS[:80_000])
    box.write("twice", DRAW_TWICE, 0o755)
    run = box.streaming("linesample", "-mapper", "twice", "-reducer", "NONE")
    require(800 < len(records(run.output())) < 1200, "that is not 10%")


def add_final_form(command: str) -> None:
    def test(box: Sandbox) -> None:
        box.write("in", b"a\t1\na\t2\n")
        name = command.split()[0]
        run = box.streaming(name, "-mapper", "cat", "-combiner", command, "-reducer", command)
        run.failed(f"{name}: .*combiner")

    add(f"{command} refuses to be a combiner", test)


for final in "kvuniq -c", "kvstat -o mean":
    add_final_form(final)


@sandboxed
def a_grand_total_refuses_several_reducers(box: Sandbox) -> None:
    box.write("in", NUMBERS[:800])
    run = box.streaming("kvsum", "-mapper", "cat", "-reducer", "kvsum -k0", "-numReduceTasks", "2")
    run.failed("kvsum: each of the job's reducers")


@sandboxed
def final_form_runs_after_another_combiner(box: Sandbox) -> None:
    box.write("in/a", b"k\t1\nk\t2\nk\t3\n")
    box.write("in/b", b"k\t10\n")
    run = box.streaming("kvstat", "-mapper", "cat", "-combiner", "kvstat",
                        "-reducer", "kvstat -o mean -p 1")
    same(run.output(), b"k\t4.0\n")


@sandboxed
def reducers_keep_the_order_of_a_comparator(box: Sandbox) -> None:
    box.write("in/a", b"9\t1\n10\t1\n100\t1\n9\t1\n")
    box.write("in/b", b"10\t1\n9\t1\n")
    comparator = "org.apache.hadoop.mapred.lib.KeyFieldBasedComparator"
    run = box.streaming("kvsum", "-D", f"mapreduce.job.output.key.comparator.class={comparator}",
                        "-D", "mapreduce.partition.keycomparator.options=-k1,1n",
                        "-mapper", "cat", "-combiner", "kvsum", "-reducer", "kvsum")
    same(run.output(), b"9\t3\n10\t2\n100\t1\n")


def add_word_count(stages: list[str], shuffled: int, wanted: bytes) -> None:
    def test(box: Sandbox) -> None:
        box.write("in", TEXT)
        run = box.streaming("wordtok kvsum kvuniq", *box.in_splits("in", 4), "-mapper", "wordtok", *stages)
        same(records(run.output()), records(wanted))
        same(run.counter("Map output records"), shuffled)

    add(f"wordtok writes {shuffled} records for {' '.join(stages)}", test)


add_word_count(["-reducer", "kvsum"], 16, COUNTS)
add_word_count(["-combiner", "kvsum", "-reducer", "kvsum", "-numReduceTasks", "3"], 16, COUNTS)
add_word_count(["-combiner", "cat", "-reducer", "kvsum"], 30_000, COUNTS)
add_word_count(["-reducer", "kvuniq -k 1 -c"], 30_000, COUNTS)
add_word_count(["-reducer", "kvsum", "-numReduceTasks", "0"], 30_000,
               b"".join(word + b"\t1\n" for word in TEXT.split()))


@sandboxed
def wordtok_inside_a_pipeline_does_not_total(box: Sandbox) -> None:
    box.write("in", TEXT)
    run = box.streaming("wordtok kvsum", *box.in_splits("in", 4), "-mapper", "sh -c './wordtok | sed s/1$/2/'",
                        "-reducer", "kvsum")
    same(run.output(), b"be\t20000\nnot\t10000\nor\t10000\nto\t20000\n")


@sandboxed
def tools_with_nothing_to_print_read_all_input(box: Sandbox) -> None:
    box.write("in", NUMBERS)
    box.write("empty", b"")
    run = box.streaming("linesample kvjoin", "-mapper", "linesample -n 0", "-reducer", "NONE")
    same((run.output(), run.counter("Map input records")), (b"", 200_000))
    for reducer in "linesample -p 0", "kvjoin empty":
        run = box.streaming("linesample kvjoin", "-mapper", "cat", "-reducer", reducer)
        same((run.output(), run.counter("Reduce input records")), (b"", 200_000))


@sandboxed
def bundle_runs_from_archives(box: Sandbox) -> None:
    box.write("in", TEXT)
    run = box.job("mapred", "streaming", "-archives", box.environment["BUNDLE"] + "#kv",
                  "-input", "in", "-mapper", "kv/wordtok", "-reducer", "kv/kvsum")
    same(run.output(), COUNTS)
    same(run.counter("Map output records"), 4 * run.splits())


@sandboxed
def bundle_needs_no_shared_libraries(box: Sandbox) -> None:
    box.run("tar", "-xf", box.environment["BUNDLE"]).succeeded()
    programs = [path.name for path in box.folder.iterdir() if path.stat().st_mode & 0o100]
    same(len(programs), len(os.environ["KVUTILS_TOOLS"].split()))
    same(box.kvjob("--dry-run", "-input", "in", "-file", *programs).succeeded().log, "")


tap.main()
