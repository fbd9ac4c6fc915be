[NAME]
kvsort \- sort records, by text or by exact numbers
[ORDER]
The order is that of \fBLC_ALL=C sort\fR with a TAB between fields, and so
\fB\-k2\fR runs to the end of the line.
Numbers differ.
A number is its whole field, read exactly as
.BR kvutils (7)
describes, so exponents and money are compared rightly.
A missing number comes last in either direction, and any other text makes a bad
line.
.PP
Blank lines are kept.
Input past \fB\-S\fR is sorted in runs on disk.
[EXAMPLES]
Sort by a number, the greatest first:
.PP
.RS
.EX
$ printf \(aqtea\et9\enjam\etNA\enfig\et1e1\en\(aq | kvsort \-k2,2nr
fig	1e1
tea	9
jam	NA
.EE
.RE
.PP
The two dearest sales, by a column's name:
.PP
.RS
.EX
$ kvsplit \-N \-f item,price sales/* | kvsort \-k price:nr \-\-top 2
item	price
cheese	12.95
jam, plum	6.40
.EE
.RE
.PP
On Hadoop the part files are in order, one after another:
.PP
.RS
.EX
kvjob \-\-hadoop \-input sales \-output sorted \e
  \-pipeline \(aqkvsplit \-f item,price | kvsort \-k2,2n\(aq
.EE
.RE
[SEE ALSO]
.BR kvutils (7),
.BR kvmax (1),
.BR kvuniq (1),
.BR kvjob (1),
.BR sort (1)
