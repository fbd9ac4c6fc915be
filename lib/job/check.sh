# shellcheck shell=bash
# Part of every script that kvjob writes.

# Stop at any failure but SIGPIPE (141) before the end of a pipeline, which
# says only that a later command, such as head, had read enough.
kvjob_check() {
  local status
  [[ $1 != 0 ]] || return 0
  for status; do
    [[ $status == 0 || $status == 141 ]] || exit "$status"
  done
  [[ $status == 0 ]] || exit "$status"
}

# Bash ignores the status of <(COMMAND), so COMMAND calls this to tell of it.
kvjob_watch() {
  trap '[[ $? == @(0|141) ]] || kill -USR1 $$' EXIT
}
trap 'kvjob_lost=1' USR1
