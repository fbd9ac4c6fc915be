[EXIT STATUS]
.TP
0
Success.
.TP
1
A line is bad, a limit is passed, or a file cannot be read or written.
The output may then be incomplete; a reducer without \fB\-a\fR prints nothing
after bad input.
.TP
2
The command line is wrong.
