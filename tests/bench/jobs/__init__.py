"""The table of jobs, in the order in which they run."""

from jobs import (
    exports,
    expressions,
    groupby,
    headline,
    scale,
    small,
    tpch,
    wide_mappers,
    wide_reducers,
)

_WIDE = wide_mappers.JOBS + wide_reducers.JOBS

ALL = [
    *headline.JOBS,
    *tpch.JOBS,
    *groupby.JOBS,
    *exports.JOBS,
    *expressions.JOBS,
    *small.JOBS,
    *(variant for job in _WIDE for variant in (job, job.from_pipe())),
    *scale.JOBS,
]
