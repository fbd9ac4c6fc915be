[NAME]
kvgroup \- collect the values of each key on one line
[EXAMPLES]
List who bought each item:
.PP
.RS
.EX
$ printf \(aqtea\etu2\enjam\etu2\entea\etu1\entea\etu2\en\(aq | kvgroup \-u \-j,
jam	u2
tea	u1,u2
.EE
.RE
.PP
Count the distinct buyers instead:
.PP
.RS
.EX
$ printf \(aqtea\etu2\enjam\etu2\entea\etu1\entea\etu2\en\(aq | kvgroup \-u \-c
jam	1
tea	2
.EE
.RE
.PP
The buyers of each item, on Hadoop:
.PP
.RS
.EX
kvjob \-\-hadoop \-input sales \-output buyers \e
  \-pipeline \(aqkvsplit \-f item,user | kvgroup \-u \-j,\(aq
.EE
.RE
[SEE ALSO]
.BR kvutils (7),
.BR wordtok (1),
.BR kvuniq (1),
.BR kvjob (1)
