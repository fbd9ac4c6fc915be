[NAME]
kvmap \- compute fields with exact expressions
[VALUES]
.TP
.BR $1 ", " $0
A field by its number, and the whole line as one field.
.TP
.BR price ", " user.country ", " "{unit price}"
A column of the header in any letter case, or a path in JSON.
A name given by
.B \-v
hides a column; braces always mean the column.
.TP
.B *
As an item, every field of the row.
.TP
.BR 12.50 ", " 1e6 ", " \(dqtext\(dq
In text,
.BR \et ,
.BR \en ,
.BR \er ,
.B \e\e
and
.B \e\(dq
are escapes; any other backslash stays, as a pattern needs it.
Single quotes work too.
.PP
A field that is only passed on keeps its bytes, but for a TAB or line break,
and under \fB\-\-decimal=,\fR the point of \fB1.500\fR.
Where a number is needed, a field is read as
.BR kvutils (7)
describes, so
.B $1,204.50
is one; other text makes a bad line.
Under
.BR \-N ,
an item without
.B as
is named after its words:
.B price * qty
is
.BR price_qty .
Only the next tool can use such a name.
[OPERATORS]
From the tightest to the loosest:
.TP
.B * / %
.TQ
.B + \-
These are exact, but for
.BR / .
A remainder has the sign of the dividend.
Arithmetic on a missing value, and a division by zero, give an empty field.
.TP
.B == != < <= > >=
.TQ
.BR "x in (a, b)" ", " "x not in (a, b)"
Beside text in quotes, a value compares as bytes; otherwise, beside a number, as
a number.
Beside an ISO date or month in quotes, it compares as a date in any spelling.
For
.B <
and the like it must be one, and the quoted date may have any spelling too.
Two fields compare as numbers if both are, are ordered as dates if both are, and
else compare as bytes.
A day stands for its midnight, and offsets count only if both sides have one.
A numeric test on a missing value is false, and so is one that orders it among
dates.
.B =
and
.B <>
also work.
.TP
.BR "s \(ti \(dqregex\(dq" ", " "s !\(ti \(dqregex\(dq"
The text matches, or does not match, a PCRE2 pattern.
.TP
.BR not ", " and ", " or
Also written
.BR ! ,
.B &&
and
.BR || .
A test is 1 or 0.
A field used as a test, or compared with
.B true
or
.BR false ,
may be a number or one of those words.
The right side is evaluated only where the left leaves the answer open.
[FUNCTIONS]
.TP
.BR "round(x" [ ", places" ] ")" ", " floor(x) ", " ceil(x) ", " abs(x)
.B round
gives just so many places, with halves away from zero.
.TP
.BR "min(x, y, ...)" ", " "max(x, y, ...)"
The least and the greatest number.
.TP
.BR sqrt(x) ", " log(x) ", " exp(x) ", " "pow(x, y)"
Like
.BR / ,
these give 15 significant digits, or the whole part if that has more, without
trailing zeros.
They are correctly rounded, so the same on every machine.
Where there is no real result they give an empty field.
.TP
.BR length(s) ", " lower(s) ", " upper(s) ", " trim(s) ", " "concat(s, ...)"
Lengths and positions count characters.
.TP
.BR "substr(s, from" [ ", n" ] )
The first character is 1, and the last \-1.
.TP
.BR "part(s, sep, n)" ", " "parts(s, sep)"
Part
.I n
of the text, where \-1 is the last; and how many it has.
Empty text has none, and an empty
.I sep
divides characters.
.TP
.BR "capture(s, regex" [ ", n" ] )
What a group, given by number or name, holds in the first match; by default
group 1, or the whole match if there are no groups.
Without a match it is empty.
.TP
.B replace(s, regex, to)
Replaces every match.
If
.I to
is written in quotes,
.B \e1
or
.B $1
in it is a group, and
.B \e0
the match.
.TP
.BR "if(test, a, b)" ", " "default(a, b)"
.B default
is
.I b
where
.I a
is missing, or is a field that the row lacks.
Only the chosen value is evaluated.
.TP
.B each(s, sep)
Makes a row for each part; several calls give every combination.
[DATES]
.TP
.BR date(s [ ", format" ] )
ISO 8601 text, with the time and the offset if
.I s
has them.
Without a format it knows the spellings that have one meaning: ISO 8601,
2026/01/05, 05.01.2026, 5 Jan 2026, Jan 5, 2026, and those of Apache, mail and
.BR date (1).
03/04/2026 needs a format, as in
.BR strptime (3),
with
.B %f
for a fraction of a second.
31 February is a bad line.
.TP
.BR seconds(d [ ", format" ] ) ", " days(d [ ", format" ] )
The seconds from 1970 to the moment, and the days to the day as it is written.
A time without an offset is UTC.
.TP
.B strftime(d, format)
Writes a date in its own offset, or seconds in UTC, as
.BR strftime (3)
does in the C locale.
A field that may rather be a day, such as 20260105 or a spreadsheet's 46027, is a
bad line; \fBx + 0\fR is always seconds.
[FROM AWK]
.EX
awk                            kvmap
{print $2, $3 * $4}            \(aq$2, $3 * $4\(aq
\-F,; no \-F                     \-d,; \-w
NR > 1                         \-H, or use names
$3 > 10                        \-m \(aq$3 > 10\(aq \(aq*\(aq
/error/                        \-m \(aq$0 \(ti "error"\(aq \(aq*\(aq
{print $0, $2 + 1}             \(aq*, $2 + 1\(aq
$1 "\-" $2                      concat($1, "\-", $2)
$NF, between TABs              part($0, "\et", \-1)
t ? a : b                      if(t, a, b)
x \(ha 2; int(x)                  pow(x, 2); round(x \- x % 1)
sprintf("%.2f", x)             round(x, 2)
gsub(/re/, "to", s)            replace(s, "re", "to")
split(s, a, ":"); a[2]         part(s, ":", 2)
for (i in a) print a[i]        each(s, ":")
{sum[$1] += $2} END {...}      \(aq$1, $2\(aq | kvsum
.EE
[LIMITS]
A program may have 20,000 terms, nested 256 deep, and 8 calls of
.BR each .
A number may have 1,000 digits on each side of its point, and 64 MiB of text
may be computed for a row; more makes a bad line.
A pattern or a format must be a constant, so no data is ever run as one.
A pattern may take 100 million steps in one text, and 16 more for each byte, and
use 64 MiB; more ends the run.
[EXAMPLES]
Total each city's sales:
.PP
.RS
.EX
$ printf \(aqcity,price,qty\enLyon,0.10,3\enLyon,19.99,2\en\(aq |
>   kvmap \(aqcity, price * qty\(aq | kvsum
Lyon	40.28
.EE
.RE
.PP
Count by weekday, from dates as people write them:
.PP
.RS
.EX
$ printf \(aq5 Jan 2026\en2026/01/12\enJan 6, 2026\en\(aq |
>   kvmap \(aqstrftime($1, "%a"), 1\(aq | kvsum
Mon	2
Tue	1
.EE
.RE
.PP
Share an amount among a list's members:
.PP
.RS
.EX
$ printf \(aq9\etann,bo\en\(aq | kvmap \(aqeach($2, ","), $1 / parts($2, ",")\(aq
ann	4.5
bo	4.5
.EE
.RE
.PP
Total each city's sales with tax, on Hadoop:
.PP
.RS
.EX
kvjob \-\-hadoop \-input sales \-output totals \e
  \-pipeline "kvmap \(aqcity, price * 1.2\(aq | kvsum"
.EE
.RE
[SEE ALSO]
.BR kvutils (7),
.BR kvsplit (1),
.BR kvstat (1),
.BR awk (1),
.BR pcre2pattern (3)
