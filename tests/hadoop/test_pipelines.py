"""A pipeline for each kind of step, on any engine."""

import gzip
import lzma
from random import Random

import tap
from piping import ON_HDFS, as_parts, piped, require_pipes_result, submit
from sandbox import ENGINE, ODD, Sandbox, add, same, sandboxed
from tap import require

SPLIT = 5000
READ_DIRECTLY = "-Dkvjob.stream.limit=0"
SHUFFLE_TABLES = "-Dkvjob.ship.limit=0"


def write_sales(box: Sandbox) -> None:
    """The second file has its columns in another order, and is packed."""
    draw = Random(1)
    rows = [(f"c{draw.randrange(25)}", f"u{draw.randrange(90)}", f"{draw.randrange(9999) / 100}")
            for _ in range(1200)]
    box.write("sales/a.csv", "".join(
        ["Sales\r\n\r\ncity,user,price\r\n", *(f"{c},{u},{p}\r\n" for c, u, p in rows[:800])]).encode())
    box.write("sales/b.csv.gz", gzip.compress("".join(
        ["price,city,user\n", *(f"{p},{c},{u}\n" for c, u, p in rows[800:])]).encode()))
    box.write("users", b"".join(b"u%d\tname\\\xff%d\n" % (n, n) for n in range(0, 90, 2)) + b"u1\tx\ty\n")


def add_pipeline(name: str, pipeline: str, *options: str, printing: bool = False) -> None:
    def test(box: Sandbox) -> None:
        write_sales(box)
        run = require_pipes_result(box, pipeline, *options, split=SPLIT, printing=printing)
        require("whole files" not in run.log, "the splits could not be read")

    add(name, test)


add_pipeline("map only, with a shipped table", "kvsplit -f user,price sales/* | kvjoin users")
add_pipeline("a partial form, then one task",
             "kvsplit -N -f city,price sales/* | kvstat -o median:price,sd:price | "
             "kvsort -k median_price:nr --top 5 | kvprint -H --csv", printing=True)
add_pipeline("arrival order", "kvsplit -N -f city,price sales/* | kvwindow -o row,lag:price")
add_pipeline("another program sees keys in order",
             "kvsplit -f user,price sales/* | perline grep 7 | kvsum | head -n 9")
add_pipeline("a shuffled join, then a key of its own",
             "kvsplit -f user,price sales/* | kvjoin --left <(kvsplit -f 1- users) | "
             "kvsplit -f 3,2 | kvsum -q", SHUFFLE_TABLES)


@sandboxed
def a_total_order_over_all_reducers(box: Sandbox) -> None:
    write_sales(box)
    pipeline = "kvsplit -N -f price,user sales/* | kvsort -s -k price:nr"
    parts = require_pipes_result(box, pipeline, split=SPLIT).parts()
    same([300 < part.count(b"\n") < 500 for part in parts], [True] * 3)


@sandboxed
def short_records_are_padded_alike_in_every_split(box: Sandbox) -> None:
    box.write("a", b"k\t1\t2\n" + b"k\t1\n" * 3000)
    box.write("b.gz", gzip.compress(b"k\n"))
    box.write("table", b"k\tv\n")
    require_pipes_result(box, "kvjoin table a b.gz | kvsplit -f 4 | kvuniq -c", split=SPLIT)


@sandboxed
def encoded_records_are_padded_alike_in_every_file(box: Sandbox) -> None:
    box.write("a", b"\xe9\t1\t2\n")
    box.write("b", b"\xe9\n")
    box.write("table", b"\xe9\t\xfc\n")
    run = require_pipes_result(box, "kvjoin --encoding=latin1 table a b", split=SPLIT,
                               printing=True)
    same(run.stdout.decode(), "é\t1\t2\tü\né\t\t\tü\n")


@sandboxed
def a_set_neither_pads_nor_appends(box: Sandbox) -> None:
    box.write("a", b"k\t1\t2\nl\n")
    box.write("b", b"k\nm\n")
    box.write("set", b"k\t\nl\t\n")
    for limit in 0, 99:
        run = require_pipes_result(box, "kvjoin set a b", f"-Dkvjob.ship.limit={limit}",
                                   split=SPLIT, printing=True)
        same(run.stdout, b"k\t1\t2\nl\nk\n")


@sandboxed
def a_join_without_a_key_gives_every_pair(box: Sandbox) -> None:
    box.write("a", b"1\n2\n")
    box.write("table", b"x\ny\n")
    require_pipes_result(box, "kvjoin -k0 table a", "-Dkvjob.ship.limit=0", split=SPLIT)


@sandboxed
def cells_with_line_breaks_and_files_that_are_not_lines(box: Sandbox) -> None:
    rows = b"name,note,n\n" + b'a,"x\r\nb,y,7\nc,z,9\n",1\n' * 500
    box.write("in/a.csv", rows)
    box.write("in/b.xz", lzma.compress(rows))
    box.write("in/c.csv", "name,note,n\né,,2\n".encode("utf-16"))
    require_pipes_result(box, "kvsplit --skip-bad --escape -f name,note,n in/* | kvsum -k2",
                         split=3001)


@sandboxed
def a_failure_ends_with_the_tools_message(box: Sandbox) -> None:
    box.write("in/a.tsv", b"k\t1\n" * 2000 + b"k\tone\n" + b"k\t1\n" * 9)
    run = submit(box, "kvsum | kvsort", "-input", "in", split=SPLIT)
    run.failed(r"\nkvsum: in/a.tsv:2001: .*one.*\n(kvsum: .*\n)?\Z")
    require(not run.folder.exists(), "the output folder is left")


@sandboxed
def numbers_are_judged_across_all_tasks(box: Sandbox) -> None:
    box.write("in/a", b"k\t1.500\n")
    box.write("in/b", b"k\t12,50\n")
    run = submit(box, "kvsum", "-input", "in", split=SPLIT)
    run.failed(r"\nkvsum: the input mixes decimal marks; give --decimal.*\n\Z")
    require_pipes_result(box, "kvsum --decimal=, in/*", split=SPLIT)


def odd_text_stays_text(box: Sandbox) -> None:
    word = "'" + ODD.replace("'", "'\\''") + "'"
    box.write(f"in {ODD}/{ODD}.txt", b"a b\n" * 2000)
    box.write(f"{ODD}.stop", b"a\n")
    box.write("bin/tag.sh", b'#!/bin/sh\ncat; echo "$1"\n', 0o755)
    require_pipes_result(box, f"wordtok --file 'in '{word}/* | kvjoin -v {word}.stop | "
                         f"kvuniq -c | bin/tag.sh {word}", split=SPLIT)


def empty_input_still_has_a_result(box: Sandbox) -> None:
    box.write("in", b"")
    require_pipes_result(box, "kvsplit in | wc -l", split=SPLIT)


def short_keys_keep_their_order(box: Sandbox) -> None:
    box.write("in", b"".join(b"%d\n%d\1\tb\n%d\tc\n" % (n, n, n) for n in range(9)))
    require_pipes_result(box, "kvstat -k2 -o rows in", split=SPLIT, printing=True)


def empty_last_fields_keep_their_columns(box: Sandbox) -> None:
    box.write("in", b"Store 1\t5\nStore 2\t\nStore 3\t7\nStore 2\t\n")
    for pipeline in "kvuniq -c in | kvstat -k0 -o sum:3", "kvsum -q in":
        require_pipes_result(box, pipeline, split=SPLIT, printing=True)


def the_explained_script_runs_by_hand(box: Sandbox) -> None:
    write_sales(box)
    pipeline = "kvsplit -f user,price sales/* | kvjoin <(grep -a u1 users) | kvgroup -s"
    run = box.kvjob("--explain", READ_DIRECTLY, "-numReduceTasks", "2", "-pipeline", pipeline).succeeded()
    box.write("script", run.stdout)
    box.run("bash", "script").succeeded()
    same(sorted(run.output().splitlines()), sorted(as_parts(piped(box, pipeline))))
    box.require_no_litter()


def tasks_read_mounted_files_themselves(box: Sandbox) -> None:
    write_sales(box)
    run = require_pipes_result(box, "kvsplit -N -f city,price sales/* | kvwindow -H -o row",
                               READ_DIRECTLY, split=SPLIT)
    require("whole files" not in run.log, "the splits could not be read")
    require(run.counter("Map input records") < 10, "the engine read the lines")
    box.write("broken", b"name,note\n" + b'a,"x\nb,y\nc,z\n"\n' * 500)
    require_pipes_result(box, "kvsplit -f name broken | kvuniq -c", READ_DIRECTLY, split=3001)


if not ON_HDFS:
    sandboxed(short_keys_keep_their_order)
    sandboxed(empty_last_fields_keep_their_columns)
    sandboxed(odd_text_stays_text)
    sandboxed(empty_input_still_has_a_result)
if ENGINE and not ON_HDFS:
    sandboxed(tasks_read_mounted_files_themselves)
    sandboxed(the_explained_script_runs_by_hand)
tap.main()
