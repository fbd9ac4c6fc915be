[NAME]
kvwindow \- append values that depend on a key's other records
[WINDOWS]
Order within a key is the order of the input, so put
.BR kvsort (1)
first if that is not the one wanted.
An item without a field takes the first value.
One key may be larger than memory.
.PP
\fBrank\fR leaves gaps after a tie, as in 1, 2, 2, 4.
Fields are equal if their bytes are, or if both are numbers of the same value,
however they were saved.
A number with two meanings is a bad line, as it is for \fBkvsort \-n\fR.
.PP
\fBcumsum\fR and \fBmoving\fR pass over missing values, and are empty while
they have no other.
\fBmoving\fR starts with the records that there are so far;
.I N
is at most 1,000,000, and so many values are held in memory.
Several for one field have it in their names, as in \fBmoving_price_7\fR.
.PP
Short records are padded to the width of the widest, so that the new columns
line up.
Under \fB\-H\fR the header gives that width, and under \fB\-a\fR the first
1,000 lines do; a wider line is then bad.
[EXAMPLES]
Number each key's records, and keep a running total beside the whole one:
.PP
.RS
.EX
$ printf \(aqb\et5\ena\et1\ena\et3\en\(aq | kvwindow \-o row,cumsum:2,sum:2
a	1	1	1	4
a	3	2	4	4
b	5	1	5	5
.EE
.RE
.PP
The days since each user's last purchase, on Hadoop:
.PP
.RS
.EX
kvjob \-\-hadoop \-input sales \-output gaps \-pipeline \e
  \(aqkvmap \-N "user, days(date) as day" | kvsort \-k day:n |
   kvwindow \-o lag:day | kvmap "user, day \- lag_day"\(aq
.EE
.RE
[SEE ALSO]
.BR kvutils (7),
.BR kvstat (1),
.BR kvsort (1),
.BR kvmap (1),
.BR kvjob (1)
