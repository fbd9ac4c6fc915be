"""kvmap's operators and functions against mawk's, on about 50 MB."""

from job import Job
from jobs.dialects import TAB, awk, rounded


def against_mawk(
    name: str, ours: str, theirs: str, places: int | None = None, source: str = "sales"
) -> Job:
    """With PLACES, the answers are compared to so many.  THEIRS is an
    expression, or statements that print."""
    action = theirs if "print" in theirs.split() else f"print ({theirs})"
    rival = awk(f"mawk -F {TAB} -v OFMT=%.15g", f"{{ {action} }}")
    tidy = "" if places is None else rounded(places)
    command = f"kvmap '{ours}' $IN"
    return Job(f"kvmap/{name}", command, f"{source}.tsv", (rival,), 5, tidy=tidy)


def on_events(name: str, ours: str, theirs: str) -> Job:
    return against_mawk(name, ours, theirs, source="events")


PARTS = "split($2, t, /[-T:]/);"
MKTIME = 'mktime(t[1] " " t[2] " " t[3] " " t[4] " " t[5] " " t[6])'

JOBS = [
    against_mawk("add", "$4 + $5", "$4 + $5", 2),
    against_mawk("subtract", "$4 - $5", "$4 - $5", 2),
    against_mawk("multiply", "$4 * $5", "$4 * $5", 4),
    against_mawk("divide", "$4 / $3", "$4 / $3", 6),
    against_mawk("remainder", "$3 % 7", "$3 % 7"),
    against_mawk("less", "$4 < $5", "$4 < $5"),
    against_mawk("greater", "$4 > $5", "$4 > $5"),
    against_mawk("at-most", "$4 <= $5", "$4 <= $5"),
    against_mawk("at-least", "$4 >= $5", "$4 >= $5"),
    against_mawk("unequal", "$3 != 2", "$3 != 2"),
    against_mawk("negate", "0 + -$4", "-$4", 2),
    against_mawk("equal", '$1 == "kode"', '$1 == "kode"'),
    against_mawk("logic", "$3 > 2 and not $4 > 40", "$3 > 2 && !($4 > 40)"),
    against_mawk("or", "$3 > 2 or $4 > 40", "$3 > 2 || $4 > 40"),
    against_mawk("in", "$3 in (1, 5, 9)", "$3 == 1 || $3 == 5 || $3 == 9"),
    against_mawk("match", '$2 ~ "^[a-m].*e$"', "$2 ~ /^[a-m].*e$/"),
    against_mawk("mismatch", '$2 !~ "^[a-m].*e$"', "$2 !~ /^[a-m].*e$/"),
    against_mawk("if", "if($3 > 3, $1, $2)", "$3 > 3 ? $1 : $2"),
    against_mawk("default", "default($4, 0)", '$4 == "" ? 0 : $4'),
    against_mawk("round", "round($4, 3)", 'sprintf("%.3f", $4)'),
    against_mawk("floor", "floor(abs($4))", "int($4 < 0 ? -$4 : $4)"),
    against_mawk("ceil", "ceil($4)", "int($4) + (int($4) < $4)"),
    against_mawk("abs", "abs($4)", "$4 < 0 ? -$4 : $4", 2),
    against_mawk("min", "min($4, $5)", "$4 < $5 ? $4 : $5"),
    against_mawk("max", "max($4, $5)", "$4 < $5 ? $5 : $4"),
    against_mawk("sqrt", "sqrt(abs($4))", "sqrt($4 < 0 ? -$4 : $4)", 4),
    against_mawk("log", "log(abs($4))", "log($4 < 0 ? -$4 : $4)", 4),
    against_mawk("exp", "exp($3 / 7)", "exp($3 / 7)", 4),
    against_mawk("pow", "pow(abs($4), 0.3)", "($4 < 0 ? -$4 : $4) ^ 0.3", 4),
    against_mawk("length", "length($2)", "length($2)"),
    against_mawk("upper", "upper($2)", "toupper($2)"),
    against_mawk("concat", 'concat($1, "-", $2)', '$1 "-" $2'),
    against_mawk("all-fields", "*, $3 * 2", "print $0, $3 * 2"),
    on_events("lower", "lower($2)", "tolower($2)"),
    on_events("trim", "trim($1)", 'gsub(/^ +| +$/, "", $1); print $1'),
    on_events("substr", "substr($2, 6, 5)", "substr($2, 6, 5)"),
    on_events("part", 'part($2, ":", 2)', 'split($2, t, ":"); print t[2]'),
    on_events("parts", 'parts($2, ":")', 'split($2, t, ":")'),
    on_events(
        "capture",
        'capture($1, "[0-9]+")',
        "match($1, /[0-9]+/); print substr($1, RSTART, RLENGTH)",
    ),
    on_events("replace", 'replace($2, "[-:]", "")', 'gsub(/[-:]/, "", $2); print $2'),
    on_events(
        "each",
        '$1, each($2, ":")',
        'n = split($2, t, ":"); for (i = 1; i <= n; i++) print $1, t[i]',
    ),
    on_events("seconds", "seconds($2)", f"{PARTS} print {MKTIME}"),
    against_mawk(
        "strftime",
        'strftime($3 * 1000003, "%F %T")',
        'strftime("%F %T", $3 * 1000003, 1)',
    ),
]
