[NAME]
kvjob \- run a streaming job on this machine or on Hadoop
[STAGES]
A stage runs under
.BR bash (1)
as if after
.BR "set \-e \-o pipefail" ,
so write
.B "grep x || test $? = 1"
where no match is no fault.
SIGPIPE before the end of a pipeline, as in
.BR "sort | head" ,
is not a failure, and a stage need not read all its input.
.PP
A task's folder holds the files of
.B \-files
and
.BR \-file ,
each program that a stage names by a relative path, and the kvutils tools that
a stage or a shipped script names.
It comes first in the stage's PATH.
A local job that ships no files runs in the current folder, which then comes
last in PATH.
[LOCAL JOBS]
Each input file is one map task, and the tasks run in turn, with the variables
that Hadoop gives a task.
The combiner runs once on the output of each.
The result is one file,
.BR part\-00000 ,
with the bytes that Hadoop writes: CR ends a line, a line that is all key
gains a TAB, and a reducer that gets no input writes nothing.
Hadoop leaves the order of a key's values open; here it is their order in the
input.
.PP
As in Hadoop, input files whose names start with
.B _
or
.B .\&
are skipped, and a glob may hold
.BR * ,
.BR ? ,
.B [...]
and
.BR {a,b} .
A path that exists is never taken for a glob or a list.
.PP
Of Hadoop's properties, a local job honours the number of reducers, the key
widths and recursive input; ignores those that only tune a cluster; and refuses
the rest.
Every property is exported, with
.B _
for each character that is not a letter or a digit.
Counters are totalled and printed on standard error at the end.
.PP
The output folder must not exist.
If the job fails, kvjob removes it again.
[HADOOP JOBS]
A lone kvutils tool goes to Hadoop as it is.
Any other command travels in a script, so Hadoop's own quoting never applies.
A Java class and the reducer
.B aggregate
pass through.
kvjob warns when it ships a program that needs shared libraries.
.PP
.B \-\-dry\-run
leaves any scripts in a temporary folder, so that the printed command works.
[EXAMPLES]
Count words here, and then on a cluster:
.PP
.RS
.EX
kvjob \-input books \-mapper \(aqwordtok \-w \-l\(aq \-reducer kvsum
kvjob \-input books \-mapper \(aqwordtok \-w \-l\(aq \-reducer kvsum \e
  \-output counts \-\-hadoop
.EE
.RE
.PP
Leave out stop words, with a pipeline and a shipped table:
.PP
.RS
.EX
kvjob \-input books \-files stop.txt \e
  \-mapper \(aqwordtok \-l | kvjoin \-v stop.txt\(aq \e
  \-combiner kvsum \-reducer kvsum
.EE
.RE
[EXIT STATUS]
.TP
0
The job succeeded.
.TP
1
A stage failed, a file could not be read or written, the output exists, or
Hadoop refused the job.
.TP
2
The arguments are wrong, or ask what the engine cannot do.
[SEE ALSO]
.BR kvutils (7),
.BR wordtok (1),
.BR kvsplit (1),
.BR kvsum (1),
.BR sort (1)
