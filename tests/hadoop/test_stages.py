"""Jobs with a -mapper or a -reducer, which give the same bytes here and on Hadoop."""

import bz2
import gzip
import lzma

import tap
from sandbox import ODD, Sandbox, add, records, same, sandboxed
from tap import require

BOM = b"\xef\xbb\xbf"
MANY_LINES = b"".join(b"%d\n" % n for n in range(300_000))


@sandboxed
def line_ends_and_boms(box: Sandbox) -> None:
    box.write("in/a", BOM + b"a\r\nb\rc\r\r\n" + BOM + b"d\n\xff\0e")
    box.write("in/bom-alone", BOM)
    box.write("in/empty", b"")
    run = box.kvjob("-input", "in", "-mapper", "LC_ALL=C sed 's/.*/<&>/'")
    same(run.output(), b"<>\t\n<a>\t\n<b>\t\n<c>\t\n<" + BOM + b"d>\t\n<\xff\0e>\t\n")


@sandboxed
def output_is_cut_at_cr_and_gains_tabs(box: Sandbox) -> None:
    box.write("in/a", b"1\n")
    box.write("in/b", b"2\n")
    run = box.kvjob("-input", "in", "-mapper", r"read -r n; printf 'k%s\tv\rx%s' $n $n",
                    "-reducer", r"tr '\t' =; printf 'p\tq\r\n\rz'")
    same(run.output(), b"k1=v\t\nk2=v\t\nx1=\t\nx2=\t\np\tq\n\t\nz\t\n")


@sandboxed
def keys_sort_as_bytes(box: Sandbox) -> None:
    lines = [b"\tv", b"10\tv", b"9\tv", b"B\tv", b"a\tv", b"a\x01\tv", b"a b\tv", "é\tv".encode()]
    box.write("in", b"\n".join(reversed(lines)))
    same(box.kvjob("-input", "in", "-reducer", "cat").output(), b"\n".join(lines) + b"\n")


@sandboxed
def wide_keys(box: Sandbox) -> None:
    box.write("in", b"a\tz\t1\na\x01\na\tb\na\tc\t2\na\n")
    run = box.kvjob("-input", "in", "-keys", "2", "-reducer", "cat")
    same(run.output(), b"a\t\t\na\x01\t\t\na\tb\t\na\tc\t2\na\tz\t1\n")


@sandboxed
def wide_keys_with_a_combiner(box: Sandbox) -> None:
    box.write("in/a", b"x\tb\t1\nx\ta\t2\nx\tb\t3\n")
    box.write("in/b", b"x\tb\t10\nx\ta\t20\n")
    run = box.kvjob("-input", "in", "-keys", "2", "-combiner", "kvsum -k 2",
                    "-reducer", "kvsum -a -k 2")
    same(run.output(), b"x\ta\t22\nx\tb\t14\n")


@sandboxed
def combiner_sees_each_map_task(box: Sandbox) -> None:
    box.write("in/a", b"b\na\nb\n")
    box.write("in/b", b"b\nb\n")
    box.write("in/c", b"")
    run = box.kvjob("-input", "in", "-reducer", "cat", "-combiner",
                    "uniq -c | awk '{ print $2 \"\\t\" $1 } END { if (!NR) exit 1 }'")
    same(run.output(), b"a\t1\nb\t2\nb\t2\n")


@sandboxed
def map_only_is_not_sorted(box: Sandbox) -> None:
    box.write("in", b"b\na\t1\n")
    run = box.kvjob("-input", "in", "-numReduceTasks", "0", "-combiner", "false", "-reducer", "false")
    same(run.parts(), [b"b\t\na\t1\n"])


@sandboxed
def reducer_without_input_writes_nothing(box: Sandbox) -> None:
    box.write("in", b"")
    same(box.kvjob("-input", "in", "-reducer", "wc -l").parts(), [b""])
    same(box.kvjob("-input", "in", "-reducer", "kvstat -k 0").parts(), [b""])


@sandboxed
def tools_read_messy_records_alike(box: Sandbox) -> None:
    box.write("in", BOM + b"b\t1\r\nbare\r\rb\t2\na\t\na\t0.5")
    same(box.kvjob("-input", "in", "-reducer", "kvsum").output(), b"a\t0.5\nb\t3\nbare\t\n")
    run = box.kvjob("-input", "in", "-mapper", "kvsplit -f1", "-reducer", "kvuniq")
    same(run.output(), b"a\t\nb\t\nbare\t\n")


@sandboxed
def a_cr_inside_csv_quotes_reaches_the_tool(box: Sandbox) -> None:
    box.write("in", b'k,"a\r\nb"\r\n')
    same(box.kvjob("-input", "in", "-mapper", "kvsplit -d, --escape").output(), b"k\ta\\r\\nb\n")


@sandboxed
def files_folders_globs_and_packing(box: Sandbox) -> None:
    wanted = ["dir/a", "dir/b.gz", "dir/c.bz2", "g1", "g2", "log-x", "log-y", "one", "two",
              "p[1],{q}", "star*"]
    for name in wanted + ["dir/_log", "dir/.hidden", "g10", "log-z", "p1", "starry"]:
        line = name.encode() + b"\n"
        box.write(name, gzip.compress(line) if name.endswith(".gz")
                  else bz2.compress(line) if name.endswith(".bz2") else line)
    run = box.kvjob("-input", "dir/", "-input", "g?,log-{x,y}", "-input", "one", "two",
                    "-input", "p[1],{q}", "-input", r"sta[r]\*")
    same(run.output(), "".join(name + "\t\n" for name in sorted(wanted)).encode())


@sandboxed
def folder_in_a_folder(box: Sandbox) -> None:
    box.write("in/deep/a", b"a\n")
    box.kvjob("-input", "in").failed("deep")
    run = box.kvjob("-input", "in", "-D", "mapreduce.input.fileinputformat.input.dir.recursive=true")
    same(run.output(), b"a\t\n")


@sandboxed
def task_environment(box: Sandbox) -> None:
    box.write("in", b"abc\n")
    mapper = ("echo $mapreduce_task_ismap $mapreduce_map_input_file $mapreduce_map_input_start"
              " $mapreduce_map_input_length $mapreduce_job_reduces $my_limit $old_style $PLAIN")
    run = box.kvjob("-input", "in", "-D", "my.limit=5", "-jobconf", "old-style=6",
                    "-cmdenv", "PLAIN=7", "-mapper", mapper,
                    "-reducer", "cat; echo $mapreduce_task_ismap $mapreduce_task_partition")
    same(run.output(), f"true file:{box.folder.resolve()}/in 0 4 1 5 6 7\t\nfalse 0\t\n".encode())


@sandboxed
def odd_text_stays_text(box: Sandbox) -> None:
    quoted = "'" + ODD.replace("'", "'\\''") + "'"
    box.write(f"in {ODD}/{ODD}", b"line\n")
    box.write(f"side {ODD}/{ODD}", b"side\n")
    box.write(f"side {ODD}/plain", b"plain\n")
    box.write(f"bin/{ODD}.sh", b"#!/bin/sh\ncat; echo script\n")
    run = box.kvjob("-input", f"in {ODD}", "-file", f"side {ODD}/{ODD}",
                    "-files", f"side {ODD}/plain#renamed", "-cmdenv", f"TEXT=1 {ODD}",
                    "-mapper", f"cat - {quoted} renamed; echo \"$TEXT\"; echo 2 {quoted} ''",
                    "-reducer", f"bin/{quoted}.sh", output=f"out {ODD}")
    same(run.output().decode(), f"1 {ODD}\t\n2 {ODD} \t\nline\t\nplain\t\nside\t\nscript\t\n")


@sandboxed
def quoted_arguments_reach_a_tool(box: Sandbox) -> None:
    box.write("in", b"k $x\nk 'y\n")
    run = box.kvjob("-input", "in", "-mapper", "kvsplit -d' '", "-reducer", "kvgroup -s -j' \"$ '")
    same(run.output(), b"k\t$x \"$ 'y\n")


@sandboxed
def shipped_scripts_and_tables(box: Sandbox) -> None:
    box.write("in", b"the cat the hat\n")
    box.write("lib/stop", b"the\n")
    box.write("lib/map.sh", b"#!/bin/sh\n./wordtok | ./kvjoin -v stop\n")
    run = box.kvjob("-input", "in", "-files", "lib/stop,lib/map.sh",
                    "-mapper", f"{box.folder}/lib/map.sh", "-reducer", "kvsum")
    same(run.output(), b"cat\t1\nhat\t1\n")


@sandboxed
def files_in_this_folder_hide_no_shipped_ones(box: Sandbox) -> None:
    box.write("in", b"")
    box.write("table", b"wrong\n")
    box.write("other/table", b"right\n")
    box.write("map.sh", b"#!/bin/sh\ncat table\n")
    run = box.kvjob("-input", "in", "-file", "map.sh", "other/table", "-mapper", "map.sh")
    same(run.output(), b"right\t\n")


@sandboxed
def head_is_no_failure(box: Sandbox) -> None:
    box.write("in", MANY_LINES)
    run = box.kvjob("-input", "in", "-mapper", "head -n 200000", "-reducer", "sort -rn | head -n 1")
    same(run.output(), b"199999\t\n")


@sandboxed
def counters_add_up(box: Sandbox) -> None:
    box.write("in/a", b"a\n")
    box.write("in/b", b"b\n")
    run = box.kvjob("-input", "in", "-mapper", "cat; echo reporter:counter:g,Files seen,21 >&2")
    same(records(run.output()), [b"a\t\n", b"b\t\n"])
    same(run.counter("Files seen"), 42)


def add_failure(stage: str, command: str) -> None:
    def test(box: Sandbox) -> None:
        box.write("in", b"a\t1\n")
        stages = {"-mapper": "cat", "-reducer": "cat", stage: command}
        run = box.kvjob("-input", "in", *(word for pair in stages.items() for word in pair))
        run.failed("kvjob: the job failed")
        run.said(r"failed with (status|code) 7")
        require(not list(run.folder.glob("part-*")), "there is a part file")

    add(f"failure in {stage} {command}", test)


add_failure("-mapper", "(exit 7) | cat")
add_failure("-mapper", "(exit 7) | yes | head -n 1; cat")
add_failure("-combiner", "cat | (cat; exit 7) | cat")
add_failure("-reducer", "cat; (exit 7) && cat")


@sandboxed
def a_failed_substitution_fails_the_job(box: Sandbox) -> None:
    box.write("in", b"a\t1\n")
    run = box.kvjob("-input", "in", "-mapper", "kvjoin -v <(cat typo)")
    run.failed(r"the job failed.*\n.*typo.*\n\Z")


def three_reducers(box: Sandbox, data: bytes, *stages: str) -> list[bytes]:
    box.write("in", data)
    run = box.kvjob("-input", "in", *box.in_splits("in", 3), "-numReduceTasks", "3", *stages)
    same(len(run.parts()), 3)
    return records(run.output())


@sandboxed
def reducers_get_the_keys_that_hadoop_gives_them(box: Sandbox) -> None:
    box.write("in", "a\nb\nc\né\n".encode())
    run = box.kvjob("-input", "in", "-numReduceTasks", "3")
    same(run.parts(), [b"b\t\n", b"c\t\n", "a\t\né\t\n".encode()])


@sandboxed
def a_key_wider_than_the_reducers_keeps_groups_whole(box: Sandbox) -> None:
    data = b"".join(b"k%d\t%d\t1\n" % (n % 2, n) for n in range(100))
    same(three_reducers(box, data, "-keys", "2", "-reducer", "kvsum"),
         [b"k0\t2450\t50\n", b"k1\t2500\t50\n"])


@sandboxed
def adjacent_groups_get_their_whole_key_sorted(box: Sandbox) -> None:
    same(three_reducers(box, b"k\ta\t1\nk\tb\t2\n" * 50, "-reducer", "kvsum -a -k2"),
         [b"k\ta\t50\n", b"k\tb\t100\n"])


@sandboxed
def the_reducers_separator_is_the_shuffles(box: Sandbox) -> None:
    data = b"".join(b"k%d,%d\n" % (n % 2, n % 10) for n in range(100))
    same(three_reducers(box, data, "-reducer", "kvgroup -t, -u -c"), [b"k0,5\n", b"k1,5\n"])


@sandboxed
def names_and_quoted_line_breaks_survive_splits(box: Sandbox) -> None:
    data = b"name,note,n\n" + b'a,"x\nb,y,7\nc,z,9\n",1\n' * 50
    same(three_reducers(box, data, "-mapper", "kvsplit --skip-bad -f name,n", "-reducer", "kvsum"),
         [b"a\t50\n"])


@sandboxed
def files_that_hadoop_cannot_unpack(box: Sandbox) -> None:
    box.write("in/a", b"k\t1\n")
    box.write("in/b.xz", lzma.compress(b"k\t2\n"))
    box.write("in/c.GZ", gzip.compress(b"k\t4\n"))
    same(box.kvjob("-input", "in", "-reducer", "kvsum").output(), b"k\t7\n")


@sandboxed
def nested_braces_and_wide_characters_in_globs(box: Sandbox) -> None:
    for name in "a", "b", "c", "d", "café.txt", "top/.inner/e":
        box.write(name, name.encode() + b"\n")
    run = box.kvjob("-input", "{a,{b,c}}", "-input", "caf?.txt", "-input", "top/*/e")
    same(run.output().decode().split(), ["a", "b", "c", "café.txt", "top/.inner/e"])


@sandboxed
def damaged_input_fails(box: Sandbox) -> None:
    box.write("in.gz", gzip.compress(MANY_LINES)[:-1000])
    box.kvjob("-input", "in.gz", "-mapper", "wordtok", "-reducer", "kvsum").failed("(?i)unexpected end|in.gz: ")


@sandboxed
def existing_output_is_not_touched(box: Sandbox) -> None:
    box.write("in", b"new\n")
    box.write("out/part-00000", b"old\n")
    box.kvjob("-input", "in", output="out").failed("already exists")
    same([(path.name, path.read_bytes()) for path in (box.folder / "out").iterdir()],
         [("part-00000", b"old\n")])
    box.require_no_litter()


tap.main()
