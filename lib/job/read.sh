# shellcheck shell=bash disable=SC2154
# Part of the script of a mapper that reads the job's input files.

# Run a tool on this task's input so that it reads as it would in a pipe: behind
# the header of the first file, and a later split behind that of its own file.
kvjob_read() {
  local -x KVUTILS_INPUT_NAME=$kvjob_name
  ((kvjob_file == 0)) || [[ -z $kvjob_lead ]] || set -- "$@" /dev/fd/9
  if ((${#kvjob_files[@]})); then
    "$@" "${kvjob_files[@]}"
  elif ((mapreduce_map_input_start > 0)); then
    { printf %s "$kvjob_preamble" && cat; } | KVUTILS_INPUT_CUT=1 "$@" -
  elif ((mapreduce_map_input_length < kvjob_size)); then
    KVUTILS_INPUT_CUT=1 "$@" -
  elif [[ $kvjob_unpacked ]]; then
    "$@" -
  else # without the line end that is added to a file which lacks one
    head -c "$kvjob_size" | "$@" -
  fi 9<<<"${kvjob_lead%$'\n'}"
}
