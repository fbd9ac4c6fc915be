# Tests of kvjob and of the tools on Hadoop, Spark and GNU parallel.

# These need no Java.
hadoop_local_tests = tests/hadoop/examples.sh tests/hadoop/kvjob.sh \
  tests/hadoop/parallel.sh
TESTS += $(hadoop_local_tests)

EXTRA_DIST += $(hadoop_local_tests) \
  tests/hadoop/Cluster.java \
  tests/hadoop/bench.py \
  tests/hadoop/bin \
  tests/hadoop/check.py \
  tests/hadoop/cluster_tests.py \
  tests/hadoop/conf \
  tests/hadoop/engine_tests.py \
  tests/hadoop/example_tests.py \
  tests/hadoop/harness.py \
  tests/hadoop/local_tests.py \
  tests/hadoop/needs \
  tests/hadoop/pom.xml \
  tests/hadoop/recipe_tests.py \
  tests/hadoop/task_tests.py \
  tests/hadoop/with-cluster \
  tests/hadoop/with-hadoop \
  tests/hadoop/with-spark \
  doc/examples \
  doc/hadoop.md \
  doc/tutorials.md

hadoop_dir = $(abs_srcdir)/tests/hadoop
hadoop_env = PATH='$(abs_builddir)/src':"$$PATH" \
  BUNDLE='$(abs_builddir)/$(bundle).tar.gz'
hadoop_check = python3 -B '$(hadoop_dir)/check.py'
# The jobs are short, so the JVM's slow, optimising compiler never pays.
quick_java = HADOOP_CLIENT_OPTS='-XX:TieredStopAtLevel=1 -XX:+UseSerialGC'

.PHONY: check-hadoop check-cluster check-spark bench-hadoop

# ONLY=TEXT runs just the tests with TEXT in their names.
check-hadoop: bundle
	@$(hadoop_env) $(quick_java) '$(hadoop_dir)/with-hadoop' client \
	  $(hadoop_check) hadoop '$(ONLY)'

check-cluster: bundle
	@$(hadoop_env) $(quick_java) '$(hadoop_dir)/with-cluster' \
	  $(hadoop_check) cluster '$(ONLY)'

check-spark: all
	@$(hadoop_env) '$(hadoop_dir)/with-spark' $(hadoop_check) spark '$(ONLY)'

# MB='40 1000' chooses the sizes of the input.
bench-hadoop: all
	@test -f /usr/share/dictd/gcide.dict.dz || \
	  '$(abs_srcdir)/tests/setup' --packages dict-gcide
	@$(hadoop_env) '$(hadoop_dir)/with-hadoop' client \
	  python3 -B '$(hadoop_dir)/bench.py' $(MB)
