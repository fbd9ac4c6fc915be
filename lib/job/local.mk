## Only kvjob links this layer.
noinst_LIBRARIES += lib/libjob.a
src_kvjob_LDADD = lib/libjob.a $(LDADD)

lib_libjob_a_SOURCES = \
  lib/job/draft.c \
  lib/job/draft.h \
  lib/job/cluster.c \
  lib/job/engine.h \
  lib/job/feed.c \
  lib/job/feed.h \
  lib/job/hadoop.c \
  lib/job/job.c \
  lib/job/job.h \
  lib/job/listing.c \
  lib/job/listing.h \
  lib/job/local.c \
  lib/job/parcel.c \
  lib/job/parcel.h \
  lib/job/pipe.c \
  lib/job/plan-pipeline.c \
  lib/job/plan-stages.c \
  lib/job/pool.c \
  lib/job/pool.h \
  lib/job/process.c \
  lib/job/process.h \
  lib/job/relay.c \
  lib/job/relay.h \
  lib/job/run.c \
  lib/job/scratch.c \
  lib/job/scratch.h \
  lib/job/script.c \
  lib/job/script.h \
  lib/job/shell.c \
  lib/job/shell.h \
  lib/job/ship.c \
  lib/job/ship.h \
  lib/job/spark.c \
  lib/job/stage.c \
  lib/job/stage.h \
  lib/job/store.c \
  lib/job/store.h \
  lib/job/texts.h \
  lib/job/words.c \
  lib/job/words.h

## Each of these becomes a string, less the comment at its top.
job_texts = lib/job/check.sh lib/job/join.sh lib/job/read.sh \
  lib/job/report.sh lib/job/spark.py
nodist_lib_libjob_a_SOURCES = lib/job/texts.c
EXTRA_DIST += $(job_texts) lib/job/texts.awk
CLEANFILES += lib/job/texts.c

lib/job/texts.c: lib/job/texts.awk $(job_texts) Makefile
	$(AM_V_GEN)$(MKDIR_P) lib/job && \
	$(AWK) -v tools='$(patsubst %-static,%,$(tools))' -f $(filter-out Makefile,$^) >$@.tmp && \
	mv $@.tmp $@
