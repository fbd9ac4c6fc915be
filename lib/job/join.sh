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

# Run a join on records that come behind a line with their width.
kvjob_pad() {
  local width
  read -r width
  "$1" --width="${width:-1}" "${@:2}"
}
