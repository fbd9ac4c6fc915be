[NAME]
kvjoin \- look keys up in a table
[TABLE]
A row of TABLE is a key and any number of values.
A table of bare keys is a set: it selects records and appends nothing.
A record's empty last fields are kept, so that the table's values stay in
their columns; but a key followed by just one separator is a bare key,
as Hadoop writes it.
When both sides are too large for memory, use
.BR sort (1)
and
.BR join (1).
[EXAMPLES]
Add each city's country:
.PP
.RS
.EX
$ printf \(aqLyon\etFrance\enOslo\etNorway\en\(aq >countries.tsv
$ printf \(aqOslo\et5.00\enBern\et3.10\en\(aq | kvjoin \-\-left countries.tsv
Oslo	5.00	Norway
Bern	3.10
.EE
.RE
.PP
Leave out stop words:
.PP
.RS
.EX
$ printf \(aqa\enof\en\(aq >stop.txt
$ echo \(aqa tale of a tub\(aq | wordtok | kvjoin \-v stop.txt
tale	1
tub	1
.EE
.RE
.PP
On Hadoop, ship the table and join in the mapper:
.PP
.RS
.EX
kvjob \-\-hadoop \-input books \-output counts \-files stop.txt \e
  \-mapper \(aqwordtok \-w \-l | kvjoin \-v stop.txt\(aq \-reducer kvsum
.EE
.RE
[SEE ALSO]
.BR kvutils (7),
.BR kvsplit (1),
.BR kvjob (1),
.BR join (1)
