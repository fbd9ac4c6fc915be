[NAME]
wordtok \- split text into words, for counting or indexing
[WORDS]
The default rule is that of Hadoop's WordCount, widened to all Unicode white
space.
Bytes that are not UTF-8 stay in their words as they are.
.PP
On ASCII,
.B \-w
is a split at the regular expression
.BR \eW .
An accent or other mark belongs to the character before it.
The joiners of Persian and Indic scripts stay inside a word.
Soft hyphens, marks of direction and variation selectors are dropped, and part
nothing.
.B \-l
follows Unicode's rules in any locale.
For either, a line that is not UTF-8 is a bad line; name its encoding with
.BR \-\-encoding .
.PP
.B \-d
also splits at TAB, trims the blanks around each word, and drops empty words.
The words of an N-gram are joined by a space.
In a Hadoop task,
.B \-\-file
prints the URI of the split's file.
[EXAMPLES]
Count words, whatever their case and punctuation:
.PP
.RS
.EX
$ echo \(aqTo be, or not to be\(aq | wordtok \-w \-l | kvsum
be	2
not	1
or	1
to	2
.EE
.RE
.PP
List the lines that hold each word:
.PP
.RS
.EX
$ printf \(aqp1\etred fox\enp2\etred hen\en\(aq | wordtok \-i | kvgroup \-u
fox	p1
hen	p2
red	p1	p2
.EE
.RE
.PP
Count words on Hadoop:
.PP
.RS
.EX
mapred streaming \e
  \-files "$(command \-v wordtok),$(command \-v kvsum)" \e
  \-input books \-output counts \-mapper wordtok \-reducer kvsum
.EE
.RE
[SEE ALSO]
.BR kvutils (7),
.BR kvsum (1),
.BR kvgroup (1),
.BR kvjob (1)
