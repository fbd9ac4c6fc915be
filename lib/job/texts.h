/* Text that the build puts into kvjob.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_TEXTS_H
#define KV_TEXTS_H

/* The programs of the package, with spaces between.  */
extern char const tool_names[];

/* The files of lib/job that have these names, less their opening comments.  */
extern char const check_sh[], join_sh[], read_sh[], report_sh[], spark_py[];

#endif
