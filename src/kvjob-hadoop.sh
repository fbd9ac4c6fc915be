# shellcheck shell=bash disable=SC2154,SC2034
# Part of kvjob.  The Hadoop engine: one `mapred streaming` command.  Hadoop
# splits commands in its own way, reads file names as URIs and pastes them
# into a script, so any text that is not plain travels inside our own scripts.

cached=()    # the items of -files
stages=()    # -mapper and the like, with their values
exports=()   # NAME=VALUE, for our scripts to set
renamings='' # commands that give shipped files their own names back
launcher=()

# Does TEXT get through Hadoop as the name of a file?
is_plain_path() {
  local LC_ALL=C
  [[ $1 =~ ^[[:alnum:]_./+-]+$ ]]
}

warn_if_dynamic() {
  local name file names=''
  for name in "${!shipped[@]}"; do
    file=${shipped[$name]}
    # Such a program names its loader on its first page.
    if begins_with "$file" $'\177ELF' &&
      head -c 4096 -- "$file" | LC_ALL=C grep -aq '/ld[^/]*\.so'; then
      names+=${names:+, }$name
    fi
  done
  [[ -z $names ]] || note "warning: shipping programs that need shared \
libraries, which every node must have: $names; for static kvutils tools, \
configure with --enable-static-programs"
}

# Hadoop's local mode runs tasks in this folder, where a file that is called
# NAME hides the shipped one.  Would a task notice?
is_hidden_here() {
  [[ -e $1 ]] && { [[ ! $1 -ef ${shipped[$1]} ]] || lacks_x_bit "$1"; }
}

# Add the shipped files to cached, through a link if a name would not survive.
cache_files() {
  local name file link
  for name in "${!shipped[@]}"; do
    file=${shipped[$name]} link=${scratch##*/}-${#cached[@]}
    ln -s -- "$file" "$scratch/$link" || exit 1
    if is_plain_path "$name"; then
      is_plain_path "$file" || file=$scratch/$link
      [[ ${file##*/} == "$name" ]] || file+=#$name
      cached+=("$file")
      is_hidden_here "$name" || continue
    fi
    cached+=("$scratch/$link")
    quote "./$name"
    renamings+=" && ln -sfn -- $link $REPLY"
  done
  cached+=("${remote_files[@]}")
}

# Pass each variable by -cmdenv if Hadoop would leave it alone.
pass_variables() {
  local LC_ALL=C variable
  for variable in "${variables[@]}"; do
    if [[ $variable =~ ^[^=]*=$bare+$ && $variable != TMPDIR=* ]]; then
      streaming+=(-cmdenv "$variable")
    else
      exports+=("$variable")
    fi
  done
}

# Set prologue to the start of our scripts.
# shellcheck disable=SC2016 # text for the scripts
make_prologue() {
  local variable
  # Let the tools see the commands, not the names of the scripts.
  describe_stages exports
  prologue=
  if [[ $renamings ]]; then
    prologue='kvjob_folder=$(mktemp -d) || exit
trap '\''rm -rf -- "$kvjob_folder"'\'' EXIT
ln -s -- "$PWD"/* "$kvjob_folder" && cd -- "$kvjob_folder"'"$renamings || exit"$'\n'
  fi
  for variable in "${exports[@]}"; do
    quote "$variable"
    prologue+="export $REPLY"$'\n'
  done
  prologue+='PATH=$PWD:$PATH'
}

# Can Hadoop run the command of STAGE as it stands?
runs_bare() {
  local LC_ALL=C
  [[ ${command[$1]} =~ ^(cat|$tool( +$bare+)*)$ ]]
}

pass_stages() {
  local stage script prologue all_scripted=${exports[*]}$renamings
  make_prologue
  for stage in mapper combiner reducer; do
    [[ ${command[$stage]} ]] || continue
    if is_java "$stage" || { [[ -z $all_scripted ]] && runs_bare "$stage"; }; then
      stages+=("-$stage" "${command[$stage]}")
    else
      script=${scratch##*/}-$stage
      write_script "$scratch/$script" "$stage" "$prologue"
      chmod +x -- "$scratch/$script" || exit 1
      cached+=("$scratch/$script")
      stages+=("-$stage" "$script")
    fi
  done
}

# pass_path OPTION PATH
pass_path() {
  local path=$2
  # shellcheck disable=SC2016 # text
  [[ $path != *'${'*'}'* ]] ||
    usage_error "Hadoop would take '\${' in '$path' for one of its properties"
  # Its option parser drops quotes at both ends, and takes a dash for an option.
  [[ $path != [-\"]* ]] || path=./$path
  stages+=("$1" "$path")
}

# Pass an item of -input.  As in a local job, a name that exists is no glob.
pass_input() {
  local path=$1 special escaped
  if [[ -e $path ]]; then
    for special in \\ '*' '?' '[' ']' '{' '}'; do
      escaped=\\$special
      path=${path//"$special"/"$escaped"}
    done
    escaped='{\,}'
    path=${path//,/"$escaped"}
  fi
  pass_path -input "$path"
}

# add_list OPTION ITEM...
add_list() {
  local IFS=,
  (($# == 1)) || launcher+=("$1" "${*:2}")
}

make_launcher() {
  local property
  launcher=(mapred streaming)
  [[ -z $HADOOP_STREAMING_JAR ]] || launcher=(hadoop jar "$HADOOP_STREAMING_JAR")
  launcher+=("${generic[@]}")
  for property in "${properties[@]}"; do launcher+=(-D "$property"); done
  add_list -files "${cached[@]}"
  add_list -archives "${archives[@]}"
  launcher+=("${stages[@]}" "${streaming[@]}")
  [[ -z $reduces ]] || launcher+=(-numReduceTasks "$reduces")
}

# Print the command, and keep the files that it needs.
print_launcher() {
  local argument line=''
  for argument in "${launcher[@]}"; do
    quote "$argument"
    line+=${line:+ }$REPLY
  done
  printf '%s\n' "$line" || return
  if [[ ${cached[*]} == *"$scratch"* ]]; then
    note "the files that this command ships stay in '$scratch'"
    scratch=
  fi
}

run_hadoop() {
  local input
  [[ $output ]] || usage_error 'a Hadoop job needs -output'
  for input in "${inputs[@]}"; do pass_input "$input"; done
  pass_path -output "$output"
  if [[ $TMPDIR == /* ]] && is_plain_path "$TMPDIR"; then
    make_scratch "$TMPDIR"
  else
    make_scratch /tmp
  fi
  ship_programs
  warn_if_dynamic
  cache_files
  pass_variables
  pass_stages
  make_launcher
  if $dry_run; then
    print_launcher
  elif ! type -P "${launcher[0]}" >/dev/null; then
    die "cannot submit the job: Hadoop's '${launcher[0]}' is not on PATH"
  else
    launch '' "${launcher[@]}" ||
      die "the job failed: ${launcher[0]} ended with status $?"
  fi
}
