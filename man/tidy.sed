# Never hyphenate, as that garbles the names of options.
/^\.TH /a\
.nr HY 0\
.nh

# Break help2man's long lines of text at a space, as mandoc -T lint asks.
/^\.EX/,/^\.EE/b
/^[^.].\{80\}/s/^\(.\{40\}[^ ]*\)  *\([^.' ]\)/\1\
\2/
P
D
