[NAME]
kvjoin \- look keys up in a table
[TABLE]
A row of TABLE is a key and any number of values.
A table of bare keys is a set: it selects each record once, and appends nothing.
A separator after each of its keys, as Hadoop writes them, makes no difference.
.PP
A table takes at most one and a half times its size in memory.
If that is past \fB\-S\fR, both sides are sorted on disk.
The output is the same, but comes only when the input has ended.
[COLUMNS]
Every line gets as many values as the widest row of TABLE has.
Records are first padded to the width of their header, or to \fB\-\-width\fR,
or else to that of the widest of the first 1,000 in the first file.
A wider record is a bad line, as its columns would not line up.
Under \fB\-v\fR, and with a set, records are printed as they are.
[EXAMPLES]
Add each city's country:
.PP
.RS
.EX
$ printf \(aqOslo\et5.00\enLyon\et3.10\en\(aq | kvjoin countries.tsv
Oslo	5.00	Norway
Lyon	3.10	France
.EE
.RE
.PP
Leave out stop words:
.PP
.RS
.EX
$ echo \(aqa tale and a tub\(aq | wordtok | kvjoin \-v stop.txt
tale	1
tub	1
.EE
.RE
.PP
On Hadoop, the table is shipped if it is small and shuffled if it is large:
.PP
.RS
.EX
kvjob \-\-hadoop \-input books \-output counts \e
  \-pipeline \(aqwordtok \-w \-l | kvjoin \-v stop.txt | kvsum\(aq
.EE
.RE
[SEE ALSO]
.BR kvutils (7),
.BR kvsplit (1),
.BR kvjob (1),
.BR join (1)
