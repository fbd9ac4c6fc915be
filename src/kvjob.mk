include lib/job/local.mk
