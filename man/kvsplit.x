[NAME]
kvsplit \- turn CSV, logs and fixed-width text into records
[ROWS]
CSV rules are those of RFC 4180: a quoted field may hold separators, line
breaks and doubled quotes.
Blanks around a field are dropped, and a quote inside an unquoted field is an
ordinary byte.
An unclosed quote, or text after a closing one, makes a bad line.
.PP
So does a row that is too short for a wanted field or slice, and a row whose
width is not its header's, empty fields at the end aside.
A row of nothing but separators is blank.
.PP
A numeric test fails on a missing value; any other text that is no number
makes a bad line.
[HEADERS]
Each file has its own header, so with names the columns may be in another order
in each.
The header is sought in the first 100 lines, and titles above it are skipped;
a line of one column counts only if no wider line holds the names.
Write
.B {2019}
for a name that looks like another kind of item.
.PP
Only a file's first split has the header, so a Hadoop job on larger files needs
field numbers or
.BR \-\-columns .
A row that equals those names is dropped.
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
Use names in every split on Hadoop:
.PP
.RS
.EX
kvjob \-\-hadoop \-input sales \-output totals \-reducer kvsum \e
  \-mapper \(aqkvsplit \-d, \-f city,price \e
    \-\-columns=date,user,city,item,price\(aq
.EE
.RE
[SEE ALSO]
.BR kvutils (7),
.BR kvsum (1),
.BR kvjob (1),
.BR cut (1),
.BR awk (1),
.BR pcre2pattern (3)
