[NAME]
linesample \- pick random lines, by chance or by number
[SEEDS]
One seed draws the same lines from a file or a pipe, on any CPU and with any
number of threads.
With
.BR \-k ,
it draws the same keys from every file and split.
Without
.BR \-s ,
each run differs; in a Hadoop task the job's id is the seed.
[TABLES]
With
.BR \-H ,
the input is a table whose separator is the first of TAB , ; | that the header
holds.
A row is drawn or left as a whole, even if its quoted cells hold line breaks.
Each file must start with the same header.
.B \-k
cuts at that separator, and otherwise at TAB.
[PARTIAL ROWS]
.B \-\-partial
gives each line a random ticket and prints the N lines with the lowest, as rows
of three parts with TABs between:
.PP
.RS
.BI sample: "N ticket line"
.RE
.PP
.I ticket
is 16 lower-case hexadecimal digits, or
.B header
for the line that
.B \-H
passes.
.I line
is the rest of the row, unchanged; but if it holds line breaks, a backslash
follows the ticket, and they and backslashes are written as
.B \en
and
.BR \e\e .
All rows have one key, so one reducer gets them however many the job has.
.PP
.B \-\-merge
keeps the lowest tickets of all pieces, which is a uniform sample of the whole
even if the pieces differ in size.
Rows may be stored and merged later, with the same
.B \-n
or a smaller one.
[EXAMPLES]
Keep the header and exactly three other lines:
.PP
.RS
.EX
$ seq 0 1000 | linesample \-H \-n 3 \-s 1
0
100
400
852
.EE
.RE
.PP
Sample two pieces apart, then as one:
.PP
.RS
.EX
$ seq 10 | linesample \-n 5 \-\-partial >small
$ seq 11 9999 | linesample \-n 5 \-\-partial >large
$ linesample \-n 5 \-\-merge small large | wc \-l
5
.EE
.RE
.PP
Draw exactly five lines from all the splits of a Hadoop job:
.PP
.RS
.EX
kvjob \-\-hadoop \-input logs \-output five \e
  \-pipeline \(aqlinesample \-n 5\(aq
.EE
.RE
[SEE ALSO]
.BR kvutils (7),
.BR kvjob (1),
.BR shuf (1)
