/* A job as the command line describes it, and the steps that do it.
   SPDX-License-Identifier: GPL-3.0-or-later

   A planner turns the job into steps.  Each is either one Hadoop Streaming
   job, which any engine can run, or a command for this machine.  */

#ifndef KV_JOB_H
#define KV_JOB_H

#include "job/words.h"

enum engine
{
  ENGINE_LOCAL,
  ENGINE_HADOOP,
  ENGINE_SPARK
};

enum phase
{
  MAPPER,
  COMBINER,
  REDUCER,
  PHASES
};

#define PHASE_NAMES WORDS ("mapper", "combiner", "reducer")

enum
{
  REDUCERS_UNSET = -1
};

struct job
{
  /* What is asked for.  */
  char const *pipeline;
  char const *commands[PHASES];
  struct words inputs;
  char const *output;
  long reducers;
  size_t map_keys, reduce_keys;       /* 0 if not given.  */
  struct words properties, variables; /* NAME=VALUE.  */
  enum engine engine;
  bool dry_run, explain;

  /* Options that only Hadoop reads, before and after its streaming options
     begin; and an argument that other engines must refuse.  */
  struct words generic, streaming, archives, remote_files;
  char const *hadoop_only;

  /* Local files, and their names in a task's folder.  */
  struct words shipped_files, shipped_names;

  /* What has been settled or made.  */
  char const *id;      /* "kvjob-" and something unique.  */
  char const *scratch; /* A private folder on this machine.  */
  char const *work;    /* One that tasks can reach, for the steps' output.  */
  char const *default_store; /* The URI of Hadoop's file system, once known. */
  char const *submitted;     /* The log of the running Hadoop job.  */
  size_t serial;             /* For naming things.  */
  bool has_scratch, owns_output, warned;
  bool whole_files; /* No file may be cut into splits.  */
};

/* An input file.  */
struct input_file
{
  char const *name; /* As a pipe would call it.  */
  char const *path; /* As the engine is told.  */
  uint64_t size;
  bool remote;
  bool whole;           /* It must not be cut.  */
  bool unpacked;        /* The engine unpacks it.  */
  char const *preamble; /* What a later split must be read behind, or null.  */
};

/* Whole lines of an input file.  */
struct split
{
  size_t file;
  uint64_t start, len;
  char const *stand_in; /* See feed_directly.  */
};

struct splits
{
  struct split *at;
  size_t count;
};

struct input_files
{
  struct input_file *at;
  size_t count;
};

struct step
{
  char const *here;  /* If not null, the step is just this shell command, */
  char const *makes; /* which may make a file that later steps need.  */

  /* The input: FILES, and the output FOLDERS of earlier steps.  If neither is
     given, it is the job's, as Hadoop reads that.  */
  struct input_files files;
  struct words folders;
  bool fed;             /* The mapper reads FILES through kvjob_read.  */
  char const *lead;     /* The preamble of the first file, or null.  */
  uint64_t least_split; /* No piece of a file may be smaller.  */

  struct splits
      direct; /* If there are any, the mappers read these of FILES. */

  char const *commands[PHASES]; /* For bash.  All but the first may be null. */
  long reducers;
  size_t map_keys, reduce_keys; /* The fields that make a key.  */
  size_t partition_keys; /* If not 0, only so many of them pick the reducer. */
  char separator;
  bool any_order;     /* The reducer has no need of sorted input.  */
  char const *output; /* If null, standard output; only for a local job.  */
};

struct plan
{
  struct step *at;
  size_t count;

  /* If the first tool of a pipeline runs only after a shuffle, it cannot name
     a bad line's file.  Then this is its name, and a command that can.  */
  char const *blind_tool, *diagnosis;
};

/* A split size that no file reaches.  */
#define NO_SPLITS (UINT64_C (1) << 60)

void plan_add (struct plan *, struct step const *);

/* Fill in the defaults, and exit if the options clash.  */
void job_settle (struct job *);

/* Has the user said how to cut, partition or sort?  */
bool job_has_own_shuffle (struct job const *);

/* Is the command of PHASE no command at all, but one of Hadoop's classes?  */
bool is_java_class (struct job const *, enum phase);

/* The value that -D gave the property NAME, or null.  */
char const *job_property (struct job const *, char const *name);

/* That as a number of bytes, or else FALLBACK.  */
uint64_t job_size_property (struct job const *, char const *name,
                            uint64_t fallback);

/* The files of a pipeline: the OPERANDS of its first tool, or else -input.  */
struct input_files pipeline_inputs (struct job *, struct words operands);

/* The planners, for -pipeline and for -mapper and its fellows.  */
struct plan plan_pipeline (struct job *);
struct plan plan_stages (struct job *);

/* Plan JOB and run it, or print how.  Exit if it fails.  */
void job_run (struct job *);

#endif
