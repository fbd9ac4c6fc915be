# Turn the files into the C strings that texts.h declares.
BEGIN {
  print "#include \"job/texts.h\""
  print "#pragma GCC diagnostic ignored \"-Woverlength-strings\""
  printf "char const tool_names[] = \"%s\"\n", tools
}
FNR == 1 {
  name = FILENAME
  sub(/.*\//, "", name)
  sub(/\./, "_", name)
  printf ";\nchar const %s[] =\n", name
  started = 0
}
!started && /^#/ { next }
!started++ && /^$/ { next }
{
  gsub(/[\\"?]/, "\\\\&")
  printf "  \"%s\\n\"\n", $0
}
END { print ";" }
