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
Hadoop hands a reducer a key's values in no fixed order, so sort them there.
The combiner leaves out the final option:
.PP
.RS
.EX
kvjob \-\-hadoop \-input sales \-output buyers \e
  \-mapper \(aqkvsplit \-d, \-H \-f 4,2\(aq \e
  \-combiner \(aqkvgroup \-u\(aq \-reducer \(aqkvgroup \-u \-j,\(aq
.EE
.RE
[SEE ALSO]
.BR kvutils (7),
.BR wordtok (1),
.BR kvuniq (1),
.BR kvjob (1)
