# shellcheck shell=bash
# Part of the script of a reducer that joins.

# Run a join on the table and the records that the shuffle has brought.
kvjob_join() (
  folder=$(mktemp -d)
  trap 'rm -rf -- "$folder"' EXIT
  cat >"$folder/both"
  kvjob --task=gather --table <"$folder/both" >"$folder/table"
  kvjob --task=gather <"$folder/both" | "$@" "$folder/table"
)
