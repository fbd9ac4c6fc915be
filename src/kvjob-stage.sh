# shellcheck shell=bash disable=SC2154,SC2034
# Part of kvjob.  Stages: what their commands are made of, the files that
# they need, and the scripts that run them.  Both engines share all of it.

tools='wordtok kvsplit linesample kvsum kvmax kvuniq kvgroup kvstat kvjoin'

# Patterns for the commands that can be understood without running a shell.
# A plain word means itself, so that eval does no more than remove its quotes.
tool="(${tools// /|})"
bare='[[:alnum:]_@%+=:,./^!-]'
quoted=\''[^'\'']*'\''|"[^"$`\]*"|\\.'
word="($bare|[^[:print:][:cntrl:]]|$quoted)+"
arguments="( +$word)* *"

declare -A shipped=() # local files, by their name in a task's folder
declare -A foreign=() # the names there of archives and of remote files
remote_files=()
archives=()
words=()

# Is the command of STAGE one kvutils tool?  If so, set words to its argv.
is_lone_tool() {
  local LC_ALL=C
  [[ ${command[$1]} =~ ^\ *$tool$arguments$ ]] && eval "words=(${command[$1]})"
}

# Is it a pipeline that starts with a tool?
starts_with_tool() {
  local LC_ALL=C
  [[ ${command[$1]} =~ ^\ *$tool$arguments(\|[^|]|$) ]]
}

# Is it one that ends with a tool?  If so, set words to that tool's argv.
ends_with_tool() {
  local LC_ALL=C front="^( *$word$arguments\\|)*"
  [[ ${command[$1]} =~ $front\ *$tool$arguments$ && ${command[$1]} =~ $front ]] &&
    eval "words=(${command[$1]:${#BASH_REMATCH}})"
}

# Is it no command at all, but one of Hadoop's Java classes?
is_java() {
  local LC_ALL=C text=${command[$1]}
  [[ $1 == reducer && ${text,,} == aggregate ]] ||
    [[ $text =~ ^([[:lower:]][[:alnum:]_]*\.)+[[:upper:]][[:alnum:]_$]+$ &&
      ! -e $text && -z ${shipped[$text]} ]]
}

check_syntax() {
  local stage
  for stage in "${!command[@]}"; do
    is_lone_tool "$stage" || "$BASH" -n -c -- "${command[$stage]}" "$stage" ||
      usage_error "the $stage is no shell command: '${command[$stage]}'"
  done
}

# Set REPLY to TEXT as one word for any shell.
quote() {
  local LC_ALL=C escaped="'\\''"
  REPLY=$1
  [[ $1 =~ ^[[:alnum:]_@%+=:,./-]+$ ]] || REPLY="'${1//\'/"$escaped"}'"
}

# Set REPLY to PATH from the root.
absolute() {
  REPLY=${1#./}
  [[ $1 == /* ]] || REPLY=${PWD%/}/$REPLY
}

# Is TEXT a URI?  If it is a file: URI, set REPLY to its path, else to TEXT.
is_remote() {
  REPLY=$1
  if [[ $1 =~ ^file:(//)?(/.*) ]]; then REPLY=${BASH_REMATCH[2]}; fi
  [[ $REPLY =~ ^[[:alpha:]][[:alnum:]+.-]*:/ && ! -e $REPLY ]]
}

# ship FILE [NAME]: have FILE appear in each task's folder.
ship() {
  local file=${1%/} name=$2
  : "${name:=${file##*/}}"
  [[ -r $file ]] || die "cannot ship '$1': no such readable file"
  [[ $name != */* && $name != . && $name != .. ]] ||
    usage_error "cannot ship '$1' under the name '$name'"
  [[ -z ${shipped[$name]} || ${shipped[$name]} -ef $file ]] ||
    usage_error "two different files are shipped as '$name'"
  absolute "$file"
  shipped[$name]=$REPLY
}

# ship_list LIST: the argument of -files, unless a file has that very name.
ship_list() {
  local items=("$1") item
  [[ -e $1 ]] || IFS=, read -r -d '' -a items < <(printf %s "$1")
  for item in "${items[@]}"; do
    if is_remote "$item"; then
      remote_files+=("$item") hadoop_only=$item
      note_foreign "$item"
    elif [[ $REPLY == *#* && ! -e $REPLY ]]; then
      ship "${REPLY%#*}" "${REPLY##*#}"
    else
      ship "$REPLY"
    fi
  done
}

ship_archives() {
  local items item
  IFS=, read -r -a items <<<"$1"
  for item in "${items[@]}"; do
    archives+=("$item")
    note_foreign "$item"
  done
}

note_foreign() {
  local name=${1##*[/#]}
  foreign[${name:-.}]=true
}

# Set REPLY to what a task must call PROGRAM, and ship it if it is a file
# that only this folder has.  Fail if its name can stay.
adopt_program() {
  local name top=${1#./}
  top=${top%%/*}
  [[ -f $1 && -z ${shipped[${top:-/}]}${foreign[${top:-/}]} ]] || return
  for name in "${!shipped[@]}"; do
    if [[ ${shipped[$name]} -ef $1 ]]; then
      quote "./$name"
      return
    fi
  done
  [[ $1 != /* ]] || return
  [[ $1 == */* ]] || ! type -- "$1" >/dev/null 2>&1 || return
  ship "$1"
  quote "./${1##*/}"
}

# Do so for each program of the pipeline of STAGE, as far as it is plain.
adopt_programs() {
  local LC_ALL=C rest=${command[$1]} seen='' program
  while [[ $rest =~ ^(\ *)($word)([\ |]|$) ]]; do
    program=${BASH_REMATCH[2]}
    seen+=${BASH_REMATCH[1]}
    rest=${rest:${#BASH_REMATCH[1]}+${#program}}
    eval "adopt_program $program" && program=$REPLY
    seen+=$program
    [[ $rest =~ ^$arguments\| ]] || break
    seen+=${BASH_REMATCH[0]}
    rest=${rest:${#BASH_REMATCH}}
  done
  command[$1]=$seen$rest
}

# Does FILE begin with TEXT?
begins_with() {
  local LC_ALL=C start
  [[ -f $1 ]] && IFS= read -r -d '' -n "${#2}" start <"$1" && [[ $start == "$2" ]]
}

# Is FILE a program that only shipping will make executable?
lacks_x_bit() {
  [[ ! -x $1 ]] && { begins_with "$1" '#!' || begins_with "$1" $'\177ELF'; }
}

# Ship the programs of the stages, and the tools that they or a shipped
# script name.
ship_programs() {
  local stage file name text edge='[^[:alnum:]_./-]'
  for stage in "${!command[@]}"; do
    is_lone_tool "$stage" || adopt_programs "$stage"
  done
  text=" ${command[*]} "
  for file in "${shipped[@]}"; do
    if begins_with "$file" '#!'; then text+="$(tr -d '\0' <"$file") "; fi
  done
  local LC_ALL=C
  for name in $tools; do
    [[ $text =~ $edge(\./)?$name$edge ]] || continue
    [[ -z ${shipped[$name]}${foreign[$name]} ]] || continue
    if file=$(type -P "$name"); then
      ship "$file"
    else
      note "warning: cannot ship $name, which is not on PATH"
    fi
  done
}

# Add to ARRAY the variables by which Hadoop tells a task the job's commands.
describe_stages() {
  local LC_ALL=C stage text encoded i byte
  local -A role=([mapper]=map [combiner]=combine [reducer]=reduce)
  for stage in "${!command[@]}"; do
    text=${command[$stage]} encoded=
    for ((i = 0; i < ${#text}; i++)); do
      byte=${text:i:1}
      case $byte in
        [[:alnum:].*_-]) ;;
        ' ') byte=+ ;;
        *) printf -v byte %d "'$byte" && printf -v byte %%%02X $((byte & 255)) ;;
      esac
      encoded+=$byte
    done
    append "$1" "stream_${role[$stage]}_streamprocessor=$encoded"
  done
}

# write_script FILE STAGE PROLOGUE: write the script that runs STAGE.
write_script() {
  local head tail
  IFS= read -r -d '' head <<'EOF'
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
(
set -E -o pipefail
trap 'kvjob_check "$?" "${PIPESTATUS[@]}"' ERR
EOF
  IFS= read -r -d '' tail <<'EOF'
kvjob_check "$?" "${PIPESTATUS[@]}"
)
kvjob_check "$?"
# Hadoop fails a task that leaves much of its input unread.
command -p cat >/dev/null
EOF
  printf '#!/bin/bash\n%s\n%s\n%s\n\n%s' "$3" "$head" "${command[$2]}" "$tail" \
    >"$1" || exit 1
}
