[NAME]
kvstat \- exact count, sum, range, mean and percentiles of each key
[SUMMARY ROWS]
Without
.BR \-o ,
a result is the key and five fields:
.PP
.RS
.I count sum min max mean
.RE
.PP
.I count
is the number of values that are not missing.
.IR sum ,
.I min
and
.I max
are exact, each with as many places as the longest value.
Only
.I mean
is rounded.
.PP
Such rows may be stored, and read again along with other rows and plain values.
The new mean comes from the sums and counts, so no rounding carries over.
Five fields that cannot be the summary of any values make a bad line.
[STATISTICS]
Each is worked out exactly and rounded once.
.B sd
divides by
.IR count \-1,
and is empty for a single value.
.BI p NN
lies at rank
.RI ( count \-1)* NN /100
among the sorted values, counted from 0, and is interpolated linearly.
.I NN
is from 0 to 100 and may have a fraction, as in
.BR p99.9 .
.B median
is
.BR p50 .
[EXAMPLES]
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
Percentiles of a list of numbers:
.PP
.RS
.EX
$ seq 100 | kvstat \-k 0 \-o median,p99 \-p 2
50.50	99.01
.EE
.RE
.PP
A mean on Hadoop, with a combiner:
.PP
.RS
.EX
kvjob \-\-hadoop \-input sales \-output means \e
  \-mapper \(aqkvsplit \-d, \-H \-f 3,5\(aq \e
  \-combiner kvstat \-reducer \(aqkvstat \-o mean \-p 2\(aq
.EE
.RE
[SEE ALSO]
.BR kvutils (7),
.BR kvsum (1),
.BR kvmax (1),
.BR kvsplit (1),
.BR kvjob (1)
