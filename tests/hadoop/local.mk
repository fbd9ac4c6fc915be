# Tests of kvjob and of the tools on Hadoop, Spark and GNU parallel.

# These need no Java.
TESTS += tests/hadoop/test_cookbook.py tests/hadoop/test_kvjob.py \
  tests/hadoop/test_parallel.py tests/hadoop/test_pipelines.py \
  tests/hadoop/test_plans.py tests/hadoop/test_stages.py \
  tests/hadoop/test_tutorials.py

EXTRA_DIST += $(call matching,tests/hadoop/*.py tests/hadoop/run* tests/hadoop/with-*) \
  tests/hadoop/Cluster.java \
  tests/hadoop/bin \
  tests/hadoop/cluster-bin \
  tests/hadoop/conf \
  tests/hadoop/needs \
  tests/hadoop/pom.xml

hadoop_dir = $(abs_srcdir)/tests/hadoop
# The jobs are short, so the JVM's slow, optimising compiler never pays.
on_hadoop = $(AM_TESTS_ENVIRONMENT) KVUTILS_ENGINE=--hadoop \
  BUNDLE='$(abs_builddir)/$(bundle).tar.gz' \
  HADOOP_CLIENT_OPTS='-XX:TieredStopAtLevel=1 -XX:+UseSerialGC'
# ONLY=TEXT runs just the tests with TEXT in their names.
run_job_tests = '$(hadoop_dir)/run' '$(ONLY)'

.PHONY: check-plans check-hadoop check-cookbook check-cluster check-spark \
  bench-hadoop

check-plans: all
	@$(AM_TESTS_ENVIRONMENT) KVUTILS_TEST_ROUNDS=10 $(run_job_tests) test_plans.py

check-hadoop: bundle
	@$(on_hadoop) '$(hadoop_dir)/with-hadoop' client $(run_job_tests) \
	  test_stages.py test_tasks.py test_pipelines.py test_tutorials.py

check-cookbook: all
	@$(on_hadoop) '$(hadoop_dir)/with-hadoop' client $(run_job_tests) \
	  test_cookbook.py

check-cluster: bundle
	@$(on_hadoop) AT_ONCE=1 '$(hadoop_dir)/with-cluster' $(run_job_tests) \
	  test_pipelines.py test_cluster.py

check-spark: all
	@$(AM_TESTS_ENVIRONMENT) KVUTILS_ENGINE=--spark \
	  '$(hadoop_dir)/with-spark' $(run_job_tests) test_pipelines.py

# MB='40 1000' chooses the sizes of the input.
bench-hadoop: all
	@test -f /usr/share/dictd/gcide.dict.dz || \
	  '$(abs_srcdir)/tests/setup' --packages dict-gcide
	@$(AM_TESTS_ENVIRONMENT) '$(hadoop_dir)/with-hadoop' client \
	  python3 '$(hadoop_dir)/bench.py' $(MB)
