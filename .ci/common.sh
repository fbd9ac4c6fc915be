# shellcheck shell=bash
# What the steps share.  Each starts in the top folder of the checkout.

set -euo pipefail
cd "$(dirname "$0")/.."
top=$PWD
cores=$(getconf _NPROCESSORS_ONLN)

# Arguments that narrow `make check` to the tests of the C code.
# shellcheck disable=SC2016 # for make
c_tests='TESTS=$(unit_tests) $(cli_tests)'

need() {
  "$top/tests/setup" --packages "$@"
}

# Build the checkout, as it is configured, if that has not been done.
build_checkout() {
  need libcmocka-dev python3 bzip2 xz-utils zstd procps parallel mandoc
  "$top/tests/setup" 2>&1 | sed -E '/^  [A-Z]+  /d'
}

# Go to an empty folder, $work/build, beside the files of a release in
# $work/source.  All of $work is removed unless the step fails.
enter_scratch() {
  build_checkout
  work=$(mktemp -d "${TMPDIR:-/tmp}/kvutils-${0##*/}-XXXXXX")
  trap 'if [ $? = 0 ]; then rm -rf "$work"; else echo "see $work" >&2; fi' EXIT
  make -s distdir distdir="$work/source"
  mkdir "$work/build"
  cd "$work/build"
}

# build CONFIGURE-OPTION...
build() {
  ../source/configure --quiet --disable-dependency-tracking "$@"
  make -s -j"$cores" >/dev/null
}

# check [MAKE-ARGUMENT]...: run the tests, and show all but what passed.
check() {
  make -s -j"$cores" --output-sync check VERBOSE=yes "$@" 2>&1 |
    sed -E '/^(PASS:|SKIP:|ok|  [A-Z]+ ) /d'
}

# check_slow_tools FOLDER [MAKE-ARGUMENT]...: test the C code, less the
# statistics of linesample, which start it thousands of times.
check_slow_tools() {
  local script=tests/cli/test_linesample.py
  PATH=$1:$PATH KVUTILS_TOOLS=linesample \
    python3 -B "../source/$script" same_lines_in_any_setting &&
    check "TESTS=\$(filter-out $script,${c_tests#*=})" TOOL_DIR="$1" "${@:2}"
}

# watch_sanitizers COMMAND...: fail if it does, or if there is any report.
# Those go to files, as a test may expect a failure or ignore standard error.
watch_sanitizers() {
  local options=log_path=$work/report status=0
  export ASAN_OPTIONS=$options UBSAN_OPTIONS=$options:print_stacktrace=1
  # A tool that fails exits without waiting for its threads.
  export TSAN_OPTIONS=$options:report_thread_leaks=0:atexit_sleep_ms=0
  "$@" || status=$?
  local reports=("$work"/report.*)
  [ -e "${reports[0]}" ] || return "$status"
  head -n 60 "${reports[@]:0:3}"
  cat "${reports[@]}" | grep -a '^SUMMARY' | sort | uniq -c
  return 1
}

# The sanitizers of clang 14 crash now and then on kernels that randomize many
# address bits.  So start the step again without that, where it is allowed.
fix_addresses() {
  if [ -z "${FIXED_ADDRESSES-}" ] && setarch -R true 2>/dev/null; then
    FIXED_ADDRESSES=yes exec setarch -R bash "$top/.ci/${0##*/}" "$@"
  fi
}

# emulate VARIANT EMULATOR...: put wrappers of the tools in the folder
# emulated, and have make run the unit tests likewise.  The emulated CPU must
# have the vector VARIANT, and lack AVX2.
emulate() {
  local variant=$1 tool
  shift
  export LOG_COMPILER=${*@Q}
  mkdir emulated
  for tool in src/*.o; do
    tool=$(basename "$tool" .o)
    printf '#!/bin/sh\nexec %s "$@"\n' "$LOG_COMPILER '$PWD/src/$tool'" >"emulated/$tool"
    chmod +x "emulated/$tool"
  done
  KVUTILS_SIMD=$variant emulated/kvsum /dev/null
  if KVUTILS_SIMD=avx2 emulated/kvsum /dev/null 2>/dev/null; then
    echo 'the emulated CPU has AVX2' >&2
    return 1
  fi
}
