"""The table of jobs, in the order in which they run."""

from jobs import headline, scale, small, wide_mappers, wide_reducers

_WIDE = wide_mappers.JOBS + wide_reducers.JOBS

ALL = [
    *headline.JOBS,
    *small.JOBS,
    *(variant for job in _WIDE for variant in (job, job.from_pipe())),
    *scale.JOBS,
]
