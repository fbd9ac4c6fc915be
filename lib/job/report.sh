# shellcheck shell=bash disable=SC2154
# Part of every script for a cluster, whose logs stay on its nodes.

# Leave the messages of a task that failed with status $1 where kvjob looks.
kvjob_report() {
  local name=failure-$kvjob_place
  ((mapreduce_map_input_length >= kvjob_size)) || name+=-cut
  {
    echo "$name"
    echo "the $kvjob_phase failed with status $1${kvjob_name:+ on ${kvjob_name@Q}}"
    grep -av '^reporter:' "$kvjob_log" | tail -n 20
  } | if [[ -w $kvjob_scratch ]]; then
    cat >"$kvjob_scratch/$name"
  elif [[ $kvjob_work ]]; then
    PATH=$PATH:$HADOOP_COMMON_HOME/bin:$HADOOP_HOME/bin
    hadoop fs -mkdir -p "$kvjob_work" && hadoop fs -put -f - "$kvjob_work/$name"
  fi
}
