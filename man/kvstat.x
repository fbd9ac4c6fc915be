[NAME]
kvstat \- exact statistics of each key's values
[STATISTICS]
Each passes over missing values, is worked out exactly, and is rounded once.
\fBcount\fR, \fBdistinct\fR (or \fBcountunique\fR), \fBmode\fR, \fBfirst\fR and
\fBlast\fR also take text, and compare bytes.
Of values that are equally common, the first in byte order is the mode.
.PP
\fBsum\fR, \fBmin\fR and \fBmax\fR have as many places as the longest value.
\fBvar\fR and \fBsd\fR divide by one less than the count, and are empty for a
single value.
\fBcorr\fR takes the records that have both values, and is empty if either is
constant.
.PP
.BI p NN
lies at rank
.RI ( count \-1)* NN /100
among the sorted values, counted from 0, and is interpolated linearly.
.I NN
is from 0 to 100 and may have a fraction, as in \fBp99.9\fR.
\fBmedian\fR is \fBp50\fR.
.PP
A range such as \fBsum:2\-4\fR is an item for each field; \fB2\-\fR needs a
header.
A list may have 1,000 items, and take percentiles, \fBdistinct\fR and
\fBmode\fR of 255 fields.
[SUMMARY ROWS]
Without \fB\-o\fR, a result is the key and five fields:
.PP
.RS
.I count sum min max mean
.RE
.PP
Such rows may be stored, and read again along with plain values, for those five
statistics.
The new mean comes from the sums and counts, so no rounding carries over.
Five values that cannot be a summary make a bad line.
If any item has a field, no row is taken for a summary.
[PARTIAL ROWS]
\fB\-\-partial\fR prints all that is known of each key.
kvstat with the same \fB\-o\fR and \fB\-k\fR reads such rows, mixed with
records, and gives the result that the records would have.
\fBfirst\fR and \fBlast\fR go by the order of the rows.
Under \fB\-H\fR they follow the input's own header.
.PP
A row is the key, a tag, and plain numbers or text.
The tag is \fB#kvstat1/\fR, where 1 is the format's version, and then these
parts, each followed by a slash:
.TP
\fB0\fR
The row has the number of records.
.TP
.IR FIELD " and letters"
For each field in order, the row has its count.
Unless that is 0, there follow for \fBs\fR the sum, for \fBr\fR the least and
greatest, for \fBq\fR the sum of squares, for \fBf\fR the first value and for
\fBl\fR the last.
\fBn\fR says that the field holds numbers.
\fBp\fR and \fBd\fR each stand for a list: of its numbers, and of its texts.
.TP
.IB X x Y
For a correlation, the row has the count of pairs.
Unless that is 0, there follow the sums of x, y, x*x, y*y and x*y.
.PP
The lists have rows of their own, whose tag ends with the list's number, from
1.
Then come pairs of a value and how often it came.
[EXAMPLES]
Several statistics of several columns:
.PP
.RS
.EX
$ kvsplit \-N \-f city,price,item sales/* |
>   kvstat \-o rows,max:price,mode:item
city	rows	max_price	mode_item
Lyon	5	12.95	tea
Oslo	4	6.40	jam, plum
.EE
.RE
.PP
Summarise some values, and add one more later:
.PP
.RS
.EX
$ printf \(aqa\et1\ena\et2\ena\et3\en\(aq | kvstat | tee summary
a	3	6	1	3	2.000000
$ printf \(aqa\et10\en\(aq | kvstat \-o mean \-p 1 summary \-
a	4.0
.EE
.RE
.PP
The same for a median:
.PP
.RS
.EX
$ printf \(aqa\et1\ena\et1\ena\et3\en\(aq | kvstat \-o median \-\-partial | tee rows
a	#kvstat1/2np/	3
a	#kvstat1/2np/1	1	2	3	1
$ printf \(aqa\et10\en\(aq | kvstat \-o median \-p 1 rows \-
a	2.0
.EE
.RE
.PP
On Hadoop, where each mapper sends only partial rows:
.PP
.RS
.EX
kvjob \-\-hadoop \-input sales \-output means \e
  \-pipeline \(aqkvsplit \-f city,price | kvstat \-o mean,sd \-p 2\(aq
.EE
.RE
[SEE ALSO]
.BR kvutils (7),
.BR kvsum (1),
.BR kvmax (1),
.BR kvwindow (1),
.BR kvsplit (1),
.BR kvjob (1)
