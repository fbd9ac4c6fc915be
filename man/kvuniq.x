[NAME]
kvuniq \- drop or count repeated lines, in any order
[KEYS]
Unlike that of the other reducers, the default key is the whole line.
.B \-c
prints the count after the key, where
.BR kvsum (1)
and
.BR kvmax (1)
look for it.
If there is a header, or without \fB\-a\fR if all lines have as many fields, a
line keeps its empty last ones before the count.
.PP
A row of \fB\-\-partial\fR is a key, or its first record, padded to the width
of the key, and then its count.
That has a plus sign if the line ends in an empty field, in a column that other
lines fill.
[EXAMPLES]
Count repeats without sorting first:
.PP
.RS
.EX
$ printf \(aqtea\enjam\entea\en\(aq | kvuniq \-c
jam	1
tea	2
.EE
.RE
.PP
Drop repeats and leave the order alone:
.PP
.RS
.EX
$ printf \(aqtea\enjam\entea\en\(aq | kvuniq \-\-keep\-order
tea
jam
.EE
.RE
.PP
The distinct values of a CSV column, on Hadoop:
.PP
.RS
.EX
kvjob \-\-hadoop \-input sales \-output users \e
  \-pipeline \(aqkvsplit \-f user | kvuniq\(aq
.EE
.RE
[SEE ALSO]
.BR kvutils (7),
.BR kvsum (1),
.BR kvgroup (1),
.BR kvjob (1),
.BR uniq (1)
