[NAME]
kvmax \- keep the greatest or least records of each key
[EXAMPLES]
The dearest item in each city:
.PP
.RS
.EX
$ printf \(aqLyon\et4.50\ettea\enLyon\et12.95\etcheese\enOslo\et5\ettea\en\(aq |
>   kvmax
Lyon	12.95	cheese
Oslo	5	tea
.EE
.RE
.PP
The two commonest words:
.PP
.RS
.EX
$ echo \(aqa rose is a rose is a\(aq | wordtok \-c | kvmax \-k 0 \-v 2 \-n 2
a	3
is	2
.EE
.RE
.PP
Each user's latest purchase, on Hadoop:
.PP
.RS
.EX
kvjob \-\-hadoop \-input sales \-output latest \e
  \-pipeline \(aqkvsplit \-f user,date,item | kvmax \-\-text\(aq
.EE
.RE
[SEE ALSO]
.BR kvutils (7),
.BR kvsplit (1),
.BR kvstat (1),
.BR kvjob (1),
.BR kvsort (1)
