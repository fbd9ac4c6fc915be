[NAME]
kvsum \- add up the values of each key, exactly
[COLUMNS]
Each field after the key has its own sum and its own number of places.
Records may differ in length, and may have 250,000 values.
A column with only missing values is printed empty, never as 0.
[EXAMPLES]
Total the items and the money for each key:
.PP
.RS
.EX
$ printf \(aqtea\et2\et0.10\enjam\et1\et6\entea\et1\et0.2\en\(aq | kvsum
jam	1	6
tea	3	0.30
.EE
.RE
.PP
Total a list of numbers:
.PP
.RS
.EX
$ seq 100 | kvsum \-k 0
5050
.EE
.RE
.PP
Total a CSV column by another on Hadoop:
.PP
.RS
.EX
kvjob \-\-hadoop \-input sales \-output totals \e
  \-pipeline \(aqkvsplit \-f city,price | kvsum\(aq
.EE
.RE
[SEE ALSO]
.BR kvutils (7),
.BR wordtok (1),
.BR kvsplit (1),
.BR kvstat (1),
.BR kvjob (1)
