[NAME]
kvprint \- print records for people, and for other programs
[FORMS]
.TP
Table
A column goes to the right if at least half of its values are numbers.
Text is measured as UTF-8, with wide characters counted twice.
Control bytes, characters that hide or reorder text, and bytes that are not
UTF-8 are shown as \fB\exHH\fR.
.TP
\fB\-\-bars\fR
Bars share one zero, with negative values to its left.
The width is \fB\-w\fR, or else \fBCOLUMNS\fR, the terminal's, or 80.
Long text is cut so that a third of it is left for the bars.
.TP
\fB\-\-pivot\fR
The last two fields are the column and the value, and those before them name
the row.
Rows keep their order.
Columns are sorted, by value if all are plain numbers.
A second value for one cell makes a bad line.
The cross table has a header, and can be printed in any of the other forms.
.TP
\fB\-\-csv\fR
RFC 4180, with CRLF.
Text that starts with \fB=\fR, \fB+\fR, \fB\-\fR or \fB@\fR and is no number
gets a leading apostrophe, so that a spreadsheet does not run it.
.TP
\fB\-\-json\fR
A field is a number only if JSON spells it so: \fB007\fR and \fB+1\fR stay
strings.
An empty field is an empty string.
A line that is not UTF-8 is bad.
.TP
\fB\-\-markdown\fR
A table as GitHub reads it, with markup escaped.
[LIMITS]
A table, with or without bars, and a cross table may have 64 MiB of text and
10,000,000 cells.
The other forms stream, in constant memory.
.PP
Except in a plain table and in JSON's arrays, short rows are padded to the
width of the header, or else of the widest of the first 1,000 lines.
A wider line is bad.
[EXAMPLES]
Each city's sales:
.PP
.RS
.EX
$ kvsplit \-N \-f city,price sales/* | kvsum \-H | kvprint \-H
city  price
Lyon  28.75
Oslo  24.00
$ kvsplit \-N \-f city,price sales/* | kvsum \-H | kvprint \-H \-\-json
{"city":"Lyon","price":28.75}
{"city":"Oslo","price":24.00}
.EE
.RE
.PP
Turn the result of a Hadoop job into a file for a spreadsheet:
.PP
.RS
.EX
kvjob \-\-hadoop \-input sales \e
  \-pipeline \(aqkvsplit \-f item,price | kvsum | kvprint \-\-csv\(aq >totals.csv
.EE
.RE
[SEE ALSO]
.BR kvutils (7),
.BR kvsplit (1),
.BR kvsort (1),
.BR column (1)
