# shellcheck shell=bash disable=SC2154
# Part of kvjob.  A local job's input files, found and unpacked by Hadoop's
# rules.

files=()
recursive=false

# Set pieces to TEXT, cut at each comma that is outside braces.
split_at_commas() {
  local rest=$1 pattern='^((\\.|\{[^}]*\}|[^\\{,])*),(.*)$'
  pieces=()
  while [[ $rest =~ $pattern ]]; do
    pieces+=("${BASH_REMATCH[1]}")
    rest=${BASH_REMATCH[3]}
  done
  pieces+=("$rest")
}

# Add the paths that GLOB matches to matches.
expand_glob() {
  local braces='^((\\.|[^\\{])*)\{((\\.|[^\\{}])*)\}(.*)$' escape='^([^\\]*)\\(.)(.*)$'
  local IFS='' pieces piece path rest=$1 literal=''
  if [[ $1 =~ $braces ]]; then
    local front=${BASH_REMATCH[1]} back=${BASH_REMATCH[5]}
    split_at_commas "${BASH_REMATCH[3]}"
    for piece in "${pieces[@]}"; do expand_glob "$front$piece$back"; done
  elif [[ $1 =~ ^(\\.|[^\\*?[])*$ ]]; then
    while [[ $rest =~ $escape ]]; do
      literal+=${BASH_REMATCH[1]}${BASH_REMATCH[2]} rest=${BASH_REMATCH[3]}
    done
    matches+=("$literal$rest")
  else
    for path in $1; do matches+=("$path"); done
  fi
}

is_hidden() {
  local name=${1%/}
  name=${name##*/}
  [[ $name == [._]* && $name != . && $name != .. ]]
}

add_file() {
  [[ -r $1 ]] || die "cannot read input '$1'"
  case $1 in
    *.deflate | *.lz4 | *.snappy)
      die "only Hadoop can unpack '$1'; use --hadoop"
      ;;
  esac
  absolute "$1"
  files+=("$REPLY")
}

add_folder() {
  local path
  [[ -r $1 && -x $1 ]] || die "cannot read input folder '$1'"
  for path in "${1%/}"/[!._]*; do
    if [[ ! -d $path ]]; then
      add_file "$path"
    elif $recursive; then
      add_folder "$path"
    else
      die "input '$path' is a folder inside a folder; to read it, add \
-D mapreduce.input.fileinputformat.input.dir.recursive=true"
    fi
  done
}

# Add the files of one item of -input.  A name that exists is no glob.
add_input() {
  local matches=() path hidden=''
  local -A seen=()
  ! is_remote "$1" || usage_error "only --hadoop can read '$1'"
  if [[ -e $REPLY ]]; then matches=("$REPLY"); else expand_glob "$REPLY"; fi
  for path in "${matches[@]}"; do
    [[ -e $path && -z ${seen[$path]} ]] || continue
    if is_hidden "$path"; then
      hidden=": Hadoop skips names that start with '_' or '.'"
      continue
    fi
    seen[$path]=true
    if [[ -d $path ]]; then add_folder "$path"; else add_file "$path"; fi
  done
  ((${#seen[@]})) || die "input '$1' matches no files$hidden"
}

# Set files to the job's input files.
find_files() {
  local LC_ALL=C input pieces piece
  shopt -s nullglob
  for input in "${inputs[@]}"; do
    if [[ -e $input ]]; then pieces=("$input"); else split_at_commas "$input"; fi
    for piece in "${pieces[@]}"; do add_input "$piece"; done
  done
}

# Is FILE packed?  If so, set REPLY to the program that unpacks it.
is_packed() {
  case $1 in
    *.gz) REPLY=gzip ;;
    *.bz2) REPLY=bzip2 ;;
    *.zst) REPLY=zstd ;;
    *) return 1 ;;
  esac
}
