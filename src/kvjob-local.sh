# shellcheck shell=bash disable=SC2154,SC2034
# Part of kvjob.  The local engine: a map task for each file in turn, sort,
# and one reducer, with the bytes that Hadoop would hand to each.  A step is
# left out where a kvutils tool gives the same bytes without it.

job_id=local$RANDOM${RANDOM}_0001
job_environment=()
task_environment=()
task_folder= # empty: the current one
task_input=  # for messages
own_output=  # the output folder, while it is unfinished

# Honour the property NAME=VALUE, or refuse it if it could change the result.
check_property() {
  local name=${1%%=*} value=${1#*=}
  case $name in
    mapreduce.input.fileinputformat.input.dir.recursive | mapred.input.dir.recursive)
      if [[ ${value,,} == true ]]; then recursive=true; else recursive=false; fi
      ;;
    stream.num.map.output.key.fields | stream.num.reduce.output.key.fields) ;;
    # These say only where, when and in what pieces the work is done.
    *.job.name | *.queuename | *.queue.name | *.priority | *.timeout | \
      *.memory.mb | *.java.opts | *.cpu.vcores | *speculative* | *.maxattempts | \
      *io.sort.* | *.sort.spill.percent | *.minspills | *.shuffle.* | *.slowstart.* | \
      mapreduce.map.output.compress* | mapred.compress.map.output | \
      mapreduce.job.maps | mapred.map.tasks | *.split.m??size | mapred.m??.split.size | \
      *.partitioner.options | num.key.fields.for.partition | mapreduce.client.*) ;;
    stream.* | mapred.* | mapreduce.* | map.* | textinputformat.* | io.* | fs.* | \
      key.value.* | tmpfiles | tmparchives)
      usage_error "a local job cannot honour the property '$name'; use --hadoop"
      ;;
  esac
}

check_local_job() {
  local property stage
  [[ -z $hadoop_only ]] || usage_error "only --hadoop can take '$hadoop_only'"
  for property in "${properties[@]}"; do check_property "$property"; done
  for stage in "${!command[@]}"; do
    ! is_java "$stage" ||
      usage_error "only --hadoop can run the Java $stage '${command[$stage]}'"
  done
  ! is_remote "$output" || usage_error "only --hadoop can write '$output'"
  output=$REPLY
}

# Give the stages a folder that holds the shipped files and nothing else.
make_task_folder() {
  local name file
  ship_programs
  task_folder=$scratch/task
  mkdir -- "$task_folder" || exit 1
  for name in "${!shipped[@]}"; do
    file=${shipped[$name]}
    if lacks_x_bit "$file"; then
      install -- "$file" "$task_folder/$name"
    else
      ln -s -- "$file" "$task_folder/$name"
    fi || exit 1
  done
}

# shellcheck disable=SC2016 # text for the scripts
prepare_stages() {
  local stage prologue='PATH=$PATH:$PWD'
  if ((${#shipped[@]})); then
    make_task_folder
    prologue='PATH=$PWD:$PATH'
  fi
  for stage in "${!command[@]}"; do
    is_lone_tool "$stage" || write_script "$scratch/$stage" "$stage" "$prologue"
  done
}

set_job_environment() {
  local LC_ALL=C property name
  for property in "${properties[@]}"; do
    name=${property%%=*}
    job_environment+=("${name//[![:alnum:]]/_}=${property#*=}")
  done
  job_environment+=(KVUTILS_LOCAL=1 {mapreduce,mapred}_job_id="job_$job_id"
    mapreduce_job_maps="${#files[@]}" mapreduce_job_reduces=$((${reduces:-1} > 0)))
  describe_stages job_environment
}

# start_task m|r NUMBER
start_task() {
  local id is_map=false
  [[ $1 == r ]] || is_map=true
  printf -v id %s_%s_%06d "$job_id" "$1" "$2"
  task_input=
  task_environment=({mapreduce_task,mapred_tip}_id="task_$id"
    {mapreduce_task_attempt,mapred_task}_id="attempt_${id}_0"
    {mapreduce,mapred}_task_partition="$2"
    mapreduce_task_ismap="$is_map" mapred_task_is_map="$is_map")
}

# Run STAGE from standard input to standard output.
run_stage() {
  local status
  if is_lone_tool "$1"; then
    words[0]=${shipped[${words[0]}]:+./}${words[0]}
  else
    words=("$BASH" "$scratch/$1")
  fi
  launch "$task_folder" "${job_environment[@]}" "${task_environment[@]}" \
    "${variables[@]}" "${words[@]}"
  status=$?
  # After SIGPIPE the fault is that of a later stage.
  ((status == 0 || status == 141)) ||
    note "the $1 '${command[$1]}' failed with status $status${task_input:+ on $task_input}"
  return "$status"
}

# cut_lines KEYS [SIZE]: end lines at CR too, and add the TAB that Hadoop
# writes after a key that is a whole line; with KEYS 0, leave that for later.
# SIZE says that this is an input file, which loses its BOM.
cut_lines() {
  LC_ALL=C awk -v keys="$1" -v size="$2" '
    function put(line) {
      if (!keys || (keys == 1 ? index(line, "\t") : split(line, field, "\t") > keys))
        print line
      else
        print line "\t"
    }
    NR == 1 && size && sub(/^\357\273\277/, "") && size == 3 { next }
    !index($0, "\r") { put($0); next }
    {
      sub(/\r$/, "")
      n = split($0 "\r", piece, "\r")
      for (i = 1; i < n; i++)
        put(piece[i])
    }'
}

# Could a tool in STAGE read a CR as data, or write one?
may_keep_cr() {
  [[ ${command[$1]} =~ \\x0[dD]|\\r|--e|$'\r' ]]
}

# needs_no_cutting STAGE KEYS: would cut_lines KEYS leave its output as it is?
needs_no_cutting() {
  local tabs=0 list='(^| )(-f ?|--fields[= ])([^ {]+) '
  ends_with_tool "$1" && ! may_keep_cr "$1" || return
  case ${words[*]} in
    *--h* | *--v*) ;;
    wordtok* | kvsum | kvstat) tabs=1 ;;
    kvsplit*)
      if [[ "${words[*]} " =~ $list && ${words[*]} != *-f*-f* &&
        ${BASH_REMATCH[3]}, != *-,* ]]; then
        list=${BASH_REMATCH[3]//[!,]/}
        tabs=${#list}
      fi
      ;;
  esac
  ((tabs >= $2))
}

# run_and_cut STAGE KEYS
run_and_cut() {
  if needs_no_cutting "$@"; then run_stage "$1"; else run_stage "$1" | cut_lines "$2"; fi
}

# Is STAGE a lone reducer whose output is the same without sorted input?
# Options that are not known to be harmless count against it.
ignores_order() {
  local LC_ALL=C harmless
  is_lone_tool "$1" || return
  case ${words[0]} in
    kvsum | kvmax | kvstat) harmless='-[qr]|--text|-[kvnpoST] ?[^ ]+' ;;
    kvuniq) harmless='-[qcdu]+|-[ST] ?[^ ]+' ;;
    kvgroup)
      # Sorting by the very key that it groups by keeps the order of values.
      ((map_keys == 1)) || return
      harmless='-[qsuc]+|-[jST] ?[^ ]+'
      ;;
    *) return 1 ;;
  esac
  [[ ${words[*]} =~ ^[^\ ]+(\ ($harmless|--skip-bad|--parallel=[0-9]+))*$ ]]
}

sort_by_key() {
  LC_ALL=C sort -s -S 256M -t $'\t' -k "1,$map_keys"
}

# reduce_file STAGE FILE KEYS: run the combiner or reducer on a sorted file.
reduce_file() {
  cut_lines "$map_keys" <"$2" | run_and_cut "$1" "$3"
}

# map_file FILE SIZE KEYS
map_file() {
  if starts_with_tool mapper && ! may_keep_cr mapper; then
    if is_packed "$1"; then
      "$REPLY" -dc <"$1" | run_and_cut mapper "$3"
    else
      run_and_cut mapper "$3" <"$1"
    fi
  elif is_packed "$1"; then
    "$REPLY" -dc <"$1" | cut_lines 0 -1 | run_and_cut mapper "$3"
  else
    cut_lines 0 "$(($2 ? $2 : -1))" <"$1" | run_and_cut mapper "$3"
  fi
}

# map_task NUMBER SIZE KEYS
map_task() {
  local file=${files[$1]} spill=$scratch/spill
  start_task m "$1"
  task_input="'$file'"
  task_environment+=({mapreduce_,}map_input_{file="file:$file",start=0,length="$2"})
  if $combining; then
    map_file "$file" "$2" 0 | sort_by_key >"$spill" || return
    [[ ! -s $spill ]] || reduce_file combiner "$spill" "$3"
  else
    map_file "$file" "$2" "$3"
  fi
}

# Write the output of all map tasks, cut for KEYS.
map_all() {
  local i sizes combining=false
  ((${#files[@]})) || return 0
  sizes=$(printf '%s\0' "${files[@]}" | xargs -0 stat -L -c %s --) || return
  mapfile -t sizes <<<"$sizes"
  if [[ ${command[combiner]} ]]; then
    [[ ${command[combiner]} == "${command[reducer]}" ]] && ignores_order reducer ||
      combining=true
  fi
  for i in "${!files[@]}"; do
    map_task "$i" "${sizes[i]}" "$1" || return
  done
}

# Write the job's result.
run_tasks() {
  local sorted=$scratch/sorted keys=$map_keys
  start_task r 0
  if [[ $reduces == 0 ]]; then
    map_all "$keys"
  elif [[ -z ${command[reducer]} ]]; then
    map_all 0 | sort_by_key | cut_lines "$keys"
  elif ignores_order reducer; then
    # Where no TAB need follow a key, one at the end of a line means nothing.
    [[ ! ${words[*]} =~ ^kvuniq|^[^\ ]+\ -k\ ?0$ ]] || keys=0
    map_all "$keys" | run_and_cut reducer "$reduce_keys"
  else
    map_all 0 | sort_by_key >"$sorted" || return
    if [[ -s $sorted ]]; then
      reduce_file reducer "$sorted" "$reduce_keys"
    else
      # Hadoop drops what a reducer makes of no input.
      : | run_stage reducer >/dev/null
    fi
  fi
}

# Do run_tasks, and total the lines that its stages mean for Hadoop's counters.
run_counted() {
  local status counters=$scratch/counters
  {
    run_tasks 2>&1 >&3 3>&- | LC_ALL=C sed -E '/^reporter:status:/d
      /^reporter:counter:[^,]*,[^,]*,[-+]?[0-9]+$/ { s/^reporter:counter://; w /dev/fd/3
      d; }' >&2 3>"$counters"
  } 3>&1
  status=$?
  [[ ! -s $counters ]] || LC_ALL=C awk -F, '
    { name = $1 ": " $2 }
    !(name in total) { names[++n] = name }
    { total[name] += $3 }
    END {
      for (i = 1; i <= n; i++)
        printf "kvjob: counter %s = %.0f\n", names[i], total[names[i]]
    }' <"$counters" >&2
  return "$status"
}

# Make the output folder.  It is ours only if this very mkdir makes it.
claim_output() {
  absolute "$output"
  [[ ! -e $REPLY && ! -L ${REPLY%/} ]] || die "output folder '$output' already exists"
  mkdir -p -- "$(dirname -- "$REPLY")" && mkdir -- "$REPLY" || exit 1
  own_output=$REPLY
}

discard_output() {
  [[ $own_output ]] || return 0
  rm -f -- "$own_output"/{_temporary,part-00000}
  rmdir -- "$own_output"
}

run_local() {
  check_local_job
  find_files
  make_scratch "${TMPDIR:-/tmp}"
  prepare_stages
  set_job_environment
  if [[ $output ]]; then
    claim_output
    run_counted >"$own_output/_temporary" &&
      mv -- "$own_output"/{_temporary,part-00000} &&
      : >"$own_output/_SUCCESS" && own_output=
  elif [[ $reduces == 0 ]]; then
    run_counted
  else
    # Totals of a part of the input must not be shown.
    run_counted >"$scratch/result" && cat -- "$scratch/result"
  fi
  case $?,$output in
    0,*) ;;
    141,) return 141 ;;
    *) die 'the job failed' ;;
  esac
}
