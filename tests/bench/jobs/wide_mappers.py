"""The mappers' other options and awkward inputs, on about 50 MB each."""

from answers import sample_of_share, sample_of_size
from job import Job, Rival
from jobs import families
from jobs.dialects import (
    ADD_ONES,
    COMMAS,
    LINES,
    NO_HEADER,
    NO_QUOTES,
    TAB,
    awk,
    awks,
    engines,
)

# Runs of letters, marks, digits and _, but each Han character on its own.
WORD = r"[\pL\pM\p{Nd}_]+"
WORD_OR_HAN = r"[\p{Han}\p{Hiragana}]|(?:[^\PL\p{Han}\p{Hiragana}]|[\pM\p{Nd}_])+"


def lower_words(pattern: str) -> tuple[Rival, ...]:
    """ClickHouse does not keep the order."""
    return engines(
        LINES,
        f"SELECT unnest(regexp_extract_all(lower(c1), '{pattern}')), 1 FROM t",
        f".select(c.c1.str.to_lowercase().str.extract_all(r'{pattern}').explode())"
        ".drop_nulls().with_columns(n=1)",
    )[1:]


def each_word(options: str, first: int, items: str) -> tuple[Rival, ...]:
    return awks(options, f"{{ for (i = {first}; i <= NF; i++) print {items}; }}")


ASCII_WORDS = Rival(r"tr -cs A-Za-z0-9_ '\n' <$IN | tr A-Z a-z", ADD_ONES)

WORDTOK = [
    Job(
        "wide/wordtok-english",
        "wordtok -w -l $IN",
        "english-50m.txt",
        (ASCII_WORDS, *lower_words(WORD)),
    ),
    Job("wide/wordtok-russian", "wordtok -w -l $IN", "russian.txt", lower_words(WORD)),
    Job(
        "wide/wordtok-chinese",
        "wordtok -w -l $IN",
        "chinese.txt",
        lower_words(WORD_OR_HAN),
    ),
    Job(
        "wide/wordtok-bigrams",
        "wordtok -n 2 $IN",
        "english-50m.txt",
        each_word("", 2, '$(i - 1) " " $i, 1'),
    ),
    Job("wide/wordtok-crlf", "wordtok $IN", "english-crlf.txt", families.words()[:1]),
    Job(
        "wide/wordtok-tags",
        "wordtok -d, $IN",
        "tags.txt",
        (Rival(r"tr , '\n' <$IN", ADD_ONES),),
    ),
    Job(
        "wide/wordtok-index",
        "wordtok -i $IN",
        "documents.tsv",
        each_word("", 2, "$i, $1"),
    ),
    # The names differ, for standard input has none.
    Job(
        "wide/wordtok-file",
        "wordtok --file $IN",
        "english-50m.txt",
        each_word("", 1, "$i, FILENAME"),
        tidy="cut -f1",
    ),
]


def cuts(fields: str, tidy: str) -> tuple[Rival, ...]:
    """Those that cut at every comma, and xan, which counts from 0."""
    from_zero = ",".join(str(int(field) - 1) for field in fields.split(","))
    return (
        Rival(f"tsv-select -d, -f {fields} $IN", tidy),
        Rival(f"cut -d, -f{fields} $IN", tidy),
        Rival(f"xan select -n {from_zero} $IN", tidy),
    )


PLAIN_ROWS = f"{NO_HEADER} | {NO_QUOTES} | {COMMAS}"
FROM_CSV = r"""python3 -c 'import csv, sys
for row in csv.reader(sys.stdin): print(*row, sep="\t")'"""

QUOTED = (
    Rival("xan select -n 1,3 $IN", FROM_CSV),
    Rival("csv2tsv $IN | tsv-select -f 2,4"),
    awk("frawk -i csv", "{ print $2, $4; }"),
)

FILTERED = (
    Rival(
        "tsv-filter -d, -H --str-eq '5:\"US\"' --not-empty 9 --ge 9:20 $IN | cut -d, -f1,9",
        PLAIN_ROWS,
    ),
    awk("frawk -i csv -H", '$5 == "US" && $9 + 0 >= 20 { print $1, $9; }'),
)

REGEX = r"/[a-m][a-z]*\.(png|jpg)$"

KVSPLIT = [
    # tsv-select refuses CRLF.
    Job(
        "wide/kvsplit-crlf",
        "kvsplit -d, -H -f1,5,9 $IN",
        "patents-crlf.csv",
        cuts("1,5,9", PLAIN_ROWS)[1:],
    ),
    Job(
        "wide/kvsplit-names",
        "kvsplit -f patent,country,claims $IN",
        "patents-50m.csv",
        cuts("1,5,9", PLAIN_ROWS),
    ),
    Job(
        "wide/kvsplit-raw",
        "kvsplit -d, --raw -f1,5,9 $IN",
        "patents-50m.csv",
        cuts("1,5,9", COMMAS)[:2],
    ),
    Job(
        "wide/kvsplit-tsv",
        "kvsplit -f2,4 $IN",
        "sales.tsv",
        (Rival("cut -f2,4 $IN"), Rival("tsv-select -f 2,4 $IN")),
    ),
    Job("wide/kvsplit-quoted", "kvsplit -d, -f2,4 $IN", "quoted.csv", QUOTED),
    Job(
        "wide/kvsplit-multiline",
        "kvsplit -d, $IN",
        "multiline.csv",
        (Rival("csv2tsv $IN"),),
    ),
    Job(
        "wide/kvsplit-escape",
        "kvsplit -d, --escape $IN",
        "multiline.csv",
        (
            Rival(r"csv2tsv --newline-replacement '\n' $IN"),
            Rival("frawk -i csv -o tsv '{ print $1, $2, $3, $4; }' $IN"),
        ),
    ),
    Job(
        "wide/kvsplit-200-columns",
        "kvsplit -d, -f11,100,191 $IN",
        "columns.csv",
        cuts("11,100,191", COMMAS),
    ),
    Job(
        "wide/kvsplit-compare",
        "kvsplit -d, -H -f1,9 -m 5=US -m 9!= -m '9>=20' $IN",
        "patents-50m.csv",
        FILTERED,
    ),
    Job(
        "wide/kvsplit-regex",
        f"kvsplit -w -f1,7 -m '7~{REGEX}' $IN",
        "log.txt",
        (
            *awks("", f"$7 ~ /\\{REGEX}/ {{ print $1, $7; }}"),
            Rival(
                f"tsv-filter -d ' ' --regex '7:{REGEX}' $IN | cut -d ' ' -f1,7",
                f"tr ' ' {TAB}",
            ),
        ),
    ),
    Job(
        "wide/kvsplit-log",
        "kvsplit -w -f1,10 $IN",
        "log.txt",
        (*awks("", "{ print $1, $10; }"), Rival("cut -w -f1,10 $IN")),
    ),
    Job(
        "wide/kvsplit-slices",
        "kvsplit -f 2:1-7,3,=1 $IN",
        "events.tsv",
        awks(f"-F {TAB}", "{ print substr($2, 1, 7), $3, 1; }"),
    ),
    Job(
        "wide/kvsplit-lower",
        "kvsplit -d, -H -l -f1,5 $IN",
        "patents-50m.csv",
        (
            Rival("cut -d, -f1,5 $IN | tr A-Z a-z", PLAIN_ROWS),
            awk("frawk -i csv -H", "{ print $1, tolower($5); }"),
        ),
    ),
]

LINESAMPLE = [
    Job(
        "wide/linesample-seed",
        "linesample -H -p 50 -s 1 $IN",
        "citations-50m.csv",
        (Rival("tsv-sample -H -p 0.5 -v 1 $IN"),),
        check=sample_of_share(0.5),
    ),
    Job(
        "wide/linesample-keys",
        "linesample -p 10 -k 1 $IN",
        "amounts-50m.tsv",
        (Rival("tsv-sample -p 0.1 -k 1 $IN"),),
        check=sample_of_share(0.1, clump=5),
    ),
    Job(
        "wide/linesample-merge",
        "linesample -n 10000 --partial $IN | linesample -n 10000 --merge",
        "citations-50m.csv",
        (Rival("tsv-sample -n 10000 --inorder $IN"),),
        check=sample_of_size(10000),
    ),
]

JOBS = WORDTOK + KVSPLIT + LINESAMPLE
