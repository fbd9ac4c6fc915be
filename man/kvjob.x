[NAME]
kvjob \- run a pipeline or a streaming job here, on Hadoop or on Spark
[PIPELINES]
The result of
.B \-pipeline
is what the pipeline prints when its first tool is given the input files, for
any splits and any number of reducers.
That tool may name the files itself, in place of
.BR \-input .
Part files hold those lines between them, each with a TAB after it if it has
none, and in that order after a final
.BR kvsort .
Only
.B linesample
may draw other lines, by the same law.
.PP
kvjob asks each tool for its role with
.BR \-\-describe ,
and from the roles works out what runs in the mappers, the partial form that
shrinks the shuffle, the key, and where another step is needed.
The shell expands a tool's words once, before the job starts.
.PP
Any other program sees the whole stream in order, in one task; as the first
stage it reads the lines of the files, unpacked, on its standard input.
Write
.BI perline " COMMAND"
if it deals with each line alone, and it runs in every task.
.B perline grep
may find no match.
.PP
The table of
.BR kvjoin ,
a file or
.BI <( PIPELINE ),
is looked for on this machine first.
It is shipped to the tasks if its files have up to 64 MiB, and is otherwise
shuffled with the records.
.PP
Without
.BR \-numReduceTasks ,
a local job is just the pipe, and one on a cluster has a reducer for every
256 MiB of input, up to 200.
.PP
If a later split of a file cannot be read, because a cell holds a line break or
a line is bad, the job starts again with each file as one split.
So the message of a job that fails has the line's true number.
[STAGES]
With
.BR \-mapper ,
.B \-combiner
and
.BR \-reducer ,
kvjob gives the tools what they need: the header in every split, their
separator, a key that keeps their groups whole, and one reducer for a grand
total.
It refuses a job that their roles show to be wrong, and says what to write.
Other programs, and tools whose words need expanding, are taken on trust.
[COMMANDS]
A command runs under
.BR bash (1)
as if after
.BR "set \-e \-o pipefail" ,
so write
.B "grep x || test $? = 1"
where no match is no fault.
A failure within
.BI <( COMMAND )
counts too.
SIGPIPE before the end of a pipeline, as in
.BR "sort | head" ,
is not a failure, and a command need not read all its input.
.PP
A task's folder holds the files of
.B \-files
and
.BR \-file ,
each program that a command names by a relative path, and the kvutils tools
that a command or a shipped script names; for
.BR \-pipeline ,
also each file that is a word of a command.
It comes first in the command's PATH.
A local job that ships no files runs in the current folder, which then comes
last in PATH.
[FILES]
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
Files may be packed in any way that the tools know.
.PP
The output folder must not exist.
On a cluster, the results of earlier steps lie beside it in a folder whose name
starts with
.BR kvjob\- .
That is removed when the job ends; if the job fails or is interrupted, so is the
output.
[LOCAL JOBS]
Map tasks run side by side, with the variables that Hadoop gives a task.
The combiner runs once on the output of each, unless it is the reducer itself and
that takes any order.
There is a part file for each reducer, or one for a map-only job, with the bytes
that Hadoop writes: CR ends a line, a line that is all key gains a TAB, and a
reducer that gets no input writes nothing.
Hadoop leaves the order of a key's values open; here it is their order in the
input.
.PP
Of Hadoop's properties, a local job honours the number of reducers, the key
widths, the size of splits and recursive input; ignores those that only tune a
cluster; and refuses the rest.
Every property is exported, with
.B _
for each character that is not a letter or a digit.
Counters are totalled and printed on standard error at the end.
[CLUSTER JOBS]
A lone kvutils tool that needs no header goes to Hadoop as it is.
Any other command travels in a script, so Hadoop's own quoting never applies.
A Java class and the reducer
.B aggregate
pass through.
kvjob warns when it ships a program that needs shared libraries.
.PP
Files in Hadoop's file system are listed, and their headers read, with
.BR "hadoop fs" .
Without that command on PATH, paths are taken to be local.
.PP
The scripts call
.BR "kvjob \-\-task=" ...,
which
.B "kvjob \-\-task=cat \-\-help"
describes.
[PROPERTIES]
.TP
.B mapreduce.input.fileinputformat.split.maxsize
The size of a split in bytes, on any engine.
.TP
.B kvjob.ship.limit
The size in bytes of the largest table that is shipped.
.TP
.B kvjob.stream.limit
Input of more bytes than this (default 16 MiB) that lies in a mounted file
system is read by the tasks themselves, not passed to them line by line.
.TP
.BR spark. ...
Passed to
.B spark\-submit
as
.BR \-\-conf .
[EXAMPLES]
Count words here, and then on a cluster:
.PP
.RS
.EX
kvjob \-input books \-pipeline \(aqwordtok \-w \-l | kvsum\(aq
kvjob \-input books \-pipeline \(aqwordtok \-w \-l | kvsum\(aq \e
  \-output counts \-\-hadoop
.EE
.RE
.PP
Name the stages, and ship a table of stop words:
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
A command failed, a file could not be read or written, the output exists, or
the cluster refused the job.
.TP
2
The arguments are wrong, make a job that is, or ask what the engine cannot do.
[SEE ALSO]
.BR kvutils (7),
.BR kvsplit (1),
.BR kvsum (1),
.BR kvsort (1),
.BR kvjoin (1)
