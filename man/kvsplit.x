[NAME]
kvsplit \- turn CSV, JSON Lines, logs and fixed-width text into records
[ROWS]
CSV rules are those of RFC 4180: a quoted field may hold separators, line
breaks and doubled quotes.
Blanks around a field are dropped, and a quote inside an unquoted field is an
ordinary byte.
An unclosed quote, or text after a closing one, makes a bad line;
.B \-\-skip\-bad
goes on with the next line.
.PP
A row is also bad if it is too short for a wanted field or slice, or if its
width is not its header's, empty fields at the end aside.
But if the first rows have none of those, they are not set aside in a row that
has a comma before a blank, or as in 1,234.
A row of nothing but separators is blank.
.PP
In TSV under a header, a row's quotes count if they are well formed and leave it
the header's width.
If a name is quoted, as R writes them, every such cell loses its quotes.
Otherwise only those do that a spreadsheet must quote, for a quote, TAB, line
break, comma or semicolon within.
Any other quote is an ordinary byte, and with
.B \-\-raw
all are.
Blanks around a cell of TSV are data; \fB\-\-quotes\fR drops them.
.PP
Under a header, a last row of numbers behind a label such as \fBTotal\fR is
data too, but gets a note unless a test names that label.
.PP
With
.BR \-\-backslash ,
a backslash makes a separator, quote or line break part of a field.
.BR \e0 ", " \eb ", " \ef ", " \en ", " \er ", " \et ", " \ev " and " \eZ
are control bytes, the field
.B \eN
is empty, and a lone CR ends no line.
[HEADERS]
With names, the header is sought in the first 100 lines, comments aside.
Titles above it are skipped, but a line there that looks like data is an error.
A line of one column counts only if no wider line holds the names.
Write
.B {2019}
for a name that looks like another kind of item.
.PP
Without
.BR \-d ,
the header shows the separator: TAB, comma, semicolon, bar,
.B \ex01
or, failing those, blanks.
A first line such as
.B sep=;
names it.
R gives each row a name, and the header none for that column.
This is recognised by R's quotes, or in TSV by numbers in the first or the last
column; the row's name is then field 1.
.PP
Each file has its own header, and a row that holds a header's names starts
another, as where
.B cat
has joined files.
Their columns may be in any order.
A row that holds only most of the names is an error if it could be data, with
no number right below them.
A number is a position in the first header, and finds the column of that name in
the others.
A later file that lacks the column, or has no header, is an error.
.PP
.B \-N
implies
.B \-H
unless the columns have other names.
It calls the line
.BR line ,
the constant 1
.BR count ,
and any other constant by its text.
.PP
.B kvjob \-pipeline
gives each split of a file its header.
In any other Hadoop job only the first split has it, so give
.B \-d
and either numbers or
.BR \-\-columns .
[JSON]
.B \-\-json
is implied if names are used and the first line starts with
.BR { .
A name is a path of keys and indexes with dots between, in the exact letter case.
It also finds a key that has dots itself.
Absent values and
.B null
are empty, strings are unescaped, and numbers, objects and arrays keep their
text.
Of two members with one key, the last counts.
.PP
.B tags[]
gives a row for each element: none if the array is empty or absent, and one for
any other value.
.B items[].id
and
.B items[].n
go through their array together; different arrays give every combination.
.PP
A number picks a member by its place in the first line.
So does the default list, for which a line with any further member is bad.
A line that is not valid JSON, or is nested over 1,000 levels deep, is bad too.
A name that no line has gets a note.
[LOGS]
.B \-\-log
reads the common and the combined format; in the first,
.B referer
and
.B agent
are empty.
.B time
is ISO 8601 with the log's offset.
Of a list of addresses,
.B host
is the first; a prefix such as the virtual host is dropped.
If the request is junk, all of it is
.BR path .
Escaped quotes and backslashes are restored, fields after
.B agent
are ignored, and the last one may be cut short.
[TESTS]
With
.B =
and
.B !=
a number also matches its other spellings, such as 2008.0, unless either has a
leading zero.
The other comparisons take a number or an ISO date; a date alone compares days,
and a time without an offset the time as it is written.
They fail on a missing value, and any other text that is no number or date makes
a bad line.
.PP
Patterns match characters, a stray byte counting as one.
A pattern may take 100 million steps in one text, and 16 more for each byte, and
use 64 MiB; more ends the run.
[EXAMPLES]
Pick columns by name, from the rows that pass a test:
.PP
.RS
.EX
$ printf \(aqItem,Price\en"jam, plum",6.20\entea,4.50\en\(aq |
>   kvsplit \-f price,item \-m \(aqprice>5\(aq
6.20	jam, plum
.EE
.RE
.PP
Count by month, with a slice and a constant:
.PP
.RS
.EX
$ printf \(aq2026\-01\-05 tea\en2026\-01\-17 jam\en\(aq |
>   kvsplit \-w \-f 1:1\-7,=1 | kvsum
2026\-01	2
.EE
.RE
.PP
Count tags in JSON Lines:
.PP
.RS
.EX
$ echo \(aq{"user": {"id": 7}, "tags": ["tea", "jam"]}\(aq |
>   kvsplit \-f \(aqtags[],user.id\(aq
tea	7
jam	7
.EE
.RE
.PP
Name the fields of any other line with a pattern:
.PP
.RS
.EX
$ echo \(aqtook 12 ms in db\(aq |
>   kvsplit \-\-regex=\(aq(?<ms>\ed+) ms in (?<part>\ew+)\(aq \-f part,ms
db	12
.EE
.RE
.PP
Total a column by name on Hadoop:
.PP
.RS
.EX
kvjob \-\-hadoop \-input sales \-output totals \e
  \-pipeline \(aqkvsplit \-f city,price | kvsum\(aq
.EE
.RE
[SEE ALSO]
.BR kvutils (7),
.BR kvmap (1),
.BR kvsum (1),
.BR kvjob (1),
.BR cut (1),
.BR awk (1),
.BR pcre2pattern (3)
