# Bash completion for kvutils, worked out from each tool's --help.
# shellcheck shell=bash

# Print a line for each option of the program $1: the option as it is typed,
# and the name of its argument if it has one.
_kvutils_options() {
  "${1/#\~\//$HOME/}" --help 2>/dev/null | awk '
    /^(  |      )-/ {
      sub(/^ +/, ""); sub(/  .*/, "")
      argument = match($0, /[= ][A-Z].*/) ? substr($0, RSTART + 1) : ""
      sub(/[= ][A-Z].*/, "")
      for (i = split($0, names, /, /); i; i--)
        print names[i] (argument && names[i] ~ /^--/ ? "=" : ""), argument
    }'
}

# Offer what may stand for the argument named $1, and starts with $2.
_kvutils_argument() {
  case $1 in
  DIR) compopt -o dirnames ;;
  FILE* | PATH* | LIST) compopt -o default ;;
  COMMAND) mapfile -t COMPREPLY < <(compgen -c -- "$2") ;;
  esac
}

_kvutils() {
  local word=$2 previous=$3 option argument
  COMPREPLY=()
  # Bash makes a word of the = in --option=value.
  [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
  while read -r option argument; do
    if [[ $argument && ${option%=} == "$previous" ]]; then
      COMPREPLY=()
      _kvutils_argument "$argument" "${word#=}"
      return
    fi
    [[ $word != -* || $option != "$word"* ]] || COMPREPLY+=("$option")
  done < <(_kvutils_options "$1")

  if [[ $word != -* ]]; then
    _kvutils_argument FILE "$word"
  elif [[ ${#COMPREPLY[@]} == 1 && ${COMPREPLY[0]} == *= ]]; then
    compopt -o nospace
  fi
}

# This file is installed under the name of each tool.
complete -F _kvutils "${BASH_SOURCE[0]##*/}"
