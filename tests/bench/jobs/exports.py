"""Everyday questions, on a CSV file as a script exports it."""

from job import Job
from jobs.dialects import Table, engines, rounded
from jobs.families import CENTS

ORDERS = Table(
    "text text text text int real real text text",
    ",",
    header=True,
    quote='"',
    names="id time user city qty price score note state",
)
BY_KEY = "FROM t GROUP BY 1 ORDER BY 1"


def question(name: str, command: str, columns: str, chain: str, tidy: str = "") -> Job:
    rivals = engines(ORDERS, f"SELECT {columns} {BY_KEY}", chain, tidy)
    return Job(f"export/{name}", command, "export.csv", rivals, tidy=tidy, target=3)


JOBS = [
    question(
        "sum",
        "kvsplit -f city,price $IN | kvsum",
        "city, sum(price)",
        ".group_by('city').agg(c.price.sum()).sort('city')",
        CENTS,
    ),
    question(
        "revenue",
        "kvmap 'substr(time, 1, 7), price * qty' $IN | kvsum",
        "substr(time, 1, 7), sum(price * qty)",
        ".group_by(c.time.str.head(7)).agg((c.price * c.qty).sum()).sort('time')",
        CENTS,
    ),
    question(
        "mean",
        "kvsplit -f city,score $IN | kvstat -o mean,max",
        "city, avg(score), max(score)",
        ".group_by('city').agg(c.score.mean(), m=c.score.max()).sort('city')",
        rounded(None, 6, 6),
    ),
    question(
        "users",
        "kvsplit -f state,user $IN | kvstat -o distinct",
        "state, count(DISTINCT user)",
        ".group_by('state').agg(c.user.n_unique()).sort('state')",
    ),
]
