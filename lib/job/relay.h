/* kvjob --task: the small filters that a job's scripts are made of.
   SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef KV_RELAY_H
#define KV_RELAY_H

/* Act as ARGV says, and return the exit status.  */
int relay_main (int argc, char **argv);

#endif
