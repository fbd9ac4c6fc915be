"""Jobs on HDFS and YARN, whose tasks have no kvutils tool on PATH."""

import os

from engine_tests import ODD
from example_tests import text, write_input
from harness import Run, Sandbox, Suite, check, records, same

SUITE = Suite()


def hdfs(box: Sandbox, *arguments: str) -> Run:
    class_path = f"{os.environ['HADOOP_CONF_DIR']}:{os.environ['HADOOP_CLASSPATH']}"
    shell = "java", "-cp", class_path, "org.apache.hadoop.fs.FsShell"
    return box.run(*shell, *arguments).succeeded()


def count_words(box: Sandbox, name: str, *options: str) -> Run:
    """Run a job on HDFS, and check that it counts as a local one does."""
    write_input(box, text)
    wanted = box.job("kvjob", "-input", "in", "-mapper", "wordtok", "-reducer", "kvsum").output()
    hdfs(box, "-put", "in", f"/{name}-in")
    run = box.run("kvjob", "--hadoop", "-input", f"/{name}-in", "-output", f"/{name}", *options)
    run.succeeded().said("Submitted application application_")
    hdfs(box, "-get", f"/{name}", "out")
    check(wanted, "there is no output")
    same(records(run.output()), records(wanted))
    return run


@SUITE.add
def word_count_with_shipped_tools(box: Sandbox) -> None:
    run = count_words(box, "plain", "-mapper", "wordtok", "-combiner", "kvsum",
                      "-reducer", "kvsum", "-numReduceTasks", "2")
    same((run.splits(), len(run.parts())), (2, 2))


@SUITE.add
def pipelines_and_odd_names_with_no_tool_on_path(box: Sandbox) -> None:
    box.write(ODD, b"no-such-word\n")
    absent = "if PATH=${PATH#*:} type kvsum >&2; then exit 9; fi"
    count_words(box, "piped", "-file", ODD, "-cmdenv", f"STOP={ODD}",
                "-mapper", 'wordtok | kvjoin -v "$STOP"', "-reducer", f"{absent}; kvsum")


@SUITE.add
def word_count_with_the_bundle(box: Sandbox) -> None:
    count_words(box, "bundle", "-archives", os.environ["BUNDLE"] + "#kv",
                "-mapper", "kv/wordtok", "-reducer", "kv/kvsum")


@SUITE.add
def a_retried_task_draws_the_same_sample(box: Sandbox) -> None:
    write_input(box, text)
    hdfs(box, "-put", "in", "/retry-in")
    mapper = 'linesample -p 10 | tee "$SEEN/${mapreduce_task_attempt_id#*_m_}"; [[ $mapred_task_id != *_0 ]]'
    box.run("kvjob", "--hadoop", "-D", "mapreduce.job.maps=1", "-D", "mapreduce.map.speculative=false",
            "-input", "/retry-in", "-output", "/retry", "-cmdenv", f"SEEN={box.folder}",
            "-mapper", mapper, "-reducer", "NONE").succeeded()
    first, second = ((box.folder / f"000000_{attempt}").read_bytes() for attempt in (0, 1))
    check(first, "the sample is empty")
    same(second, first)


@SUITE.add
def failure_inside_a_pipeline(box: Sandbox) -> None:
    box.write("in", b"a\tone\n")
    hdfs(box, "-put", "in", "/bad-in")
    run = box.run("kvjob", "--hadoop", "-D", "mapreduce.map.maxattempts=1", "-input", "/bad-in",
                  "-output", "/bad", "-mapper", "kvsum | cat")
    run.failed("Task failed task_")
    check(b"_SUCCESS" not in hdfs(box, "-ls", "/bad").stdout, "there is a _SUCCESS")
