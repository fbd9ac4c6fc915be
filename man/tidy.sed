# Break help2man's long lines of text at a space, as mandoc -T lint asks.
/^\.EX/,/^\.EE/b
/^[^.].\{80\}/s/^\(.\{40\}[^ ]*\)  *\([^.' ]\)/\1\
\2/
P
D
