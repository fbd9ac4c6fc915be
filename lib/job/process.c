/* Run shell commands, and stop them when a signal comes.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "job/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/message.h"
#include "safe-read.h"

enum
{
  RUNNING_MAX = 64,
  CANNOT_RUN = 127
};

static int const fatal_signals[] = { SIGHUP, SIGINT, SIGQUIT, SIGTERM };

/* Signal handlers and atexit take no context, so this cannot be passed.  */
static struct
{
  _Atomic pid_t running[RUNNING_MAX];
  _Atomic int caught;
  void (*clean_up) (void *);
  void *context;
} self;

void
process_stop (pid_t pid)
{
  kill (-pid, SIGTERM);
  kill (-pid, SIGCONT);
}

static void
stop_all (bool by_force)
{
  for (size_t i = 0; i < RUNNING_MAX; i++)
    if (self.running[i] && by_force)
      kill (-self.running[i], SIGKILL);
    else if (self.running[i])
      process_stop (self.running[i]);
}

static void
take_signal (int number)
{
  int saved = errno;
  if (self.clean_up)
    stop_all (self.caught);
  self.caught = number;
  errno = saved;
}

/* Wait a little for what is left of the command PID, lest it write on.  */
static void
await_group (pid_t pid)
{
  for (int i = 0; i < 300 && kill (-pid, 0) == 0; i++)
    {
      waitpid (pid, NULL, WNOHANG);
      usleep (10000);
    }
  kill (-pid, SIGKILL);
}

static void
finish (void)
{
  void (*clean_up) (void *) = self.clean_up;
  if (!clean_up)
    return;
  self.clean_up = NULL;
  stop_all (false);
  for (size_t i = 0; i < RUNNING_MAX; i++)
    if (self.running[i])
      {
        await_group (self.running[i]);
        self.running[i] = 0;
      }
  clean_up (self.context);
  if (self.caught)
    {
      signal (self.caught, SIG_DFL);
      raise (self.caught);
    }
}

void
process_on_end (void (*clean_up) (void *), void *context)
{
  self.clean_up = clean_up;
  self.context = context;
  atexit (finish);
  signal (SIGCHLD, SIG_DFL);
  for (size_t i = 0; i < countof (fatal_signals); i++)
    {
      struct sigaction action;
      sigaction (fatal_signals[i], NULL, &action);
      if (action.sa_handler == SIG_IGN)
        continue;
      action.sa_handler = take_signal;
      action.sa_flags = SA_RESTART;
      sigaction (fatal_signals[i], &action, NULL);
    }
}

static void
replace_running (pid_t old, pid_t new)
{
  size_t i = 0;
  while (i < RUNNING_MAX && self.running[i] != old)
    i++;
  if (i < RUNNING_MAX)
    self.running[i] = new;
}

static _Noreturn void
become (struct process const *p, int output)
{
  setpgid (0, 0);
  for (size_t i = 0; i < p->variables.count; i++)
    putenv ((char *)p->variables.at[i]);
  struct words argv = { 0 };
  words_add_all (&argv, "bash", "-o", "pipefail", "-c", p->command, "bash");
  words_add_list (&argv, p->arguments.at);
  int log = p->log
                ? open (p->log, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600)
                : STDERR_FILENO;
  if (0 <= log && 0 <= dup2 (log, STDERR_FILENO)
      && 0 <= dup2 (output, STDOUT_FILENO)
      && (!p->folder || chdir (p->folder) == 0))
    execvp ("bash", (char **)argv.at);
  complain (errno, "cannot run bash");
  _exit (CANNOT_RUN);
}

static pid_t
start (struct process const *p, int output)
{
  fflush (stdout);
  pid_t pid = fork ();
  if (pid < 0)
    die (errno, "cannot start a process");
  if (pid == 0)
    become (p, output);
  setpgid (pid, pid);
  replace_running (0, pid);
  if (self.caught)
    finish ();
  return pid;
}

pid_t
process_start (struct process const *p)
{
  return start (p, STDOUT_FILENO);
}

pid_t
process_wait (int *status)
{
  int how;
  pid_t pid;
  while ((pid = wait (&how)) < 0)
    if (errno != EINTR)
      die (errno, "cannot wait for a process");
  if (self.caught)
    finish ();
  replace_running (pid, 0);
  *status = WIFEXITED (how) ? WEXITSTATUS (how) : 128 + WTERMSIG (how);
  return pid;
}

static int
status_of (pid_t pid)
{
  int status;
  while (process_wait (&status) != pid)
    continue;
  return status;
}

int
process_run (struct process const *p)
{
  return status_of (process_start (p));
}

int
process_capture (struct process const *p, struct span *output)
{
  int ends[2];
  if (pipe2 (ends, O_CLOEXEC) != 0)
    die (errno, "cannot make a pipe");
  pid_t pid = start (p, ends[1]);
  close (ends[1]);
  struct buffer text = { 0 };
  ssize_t got;
  while (0
         < (got = safe_read (ends[0], buffer_reserve (&text, BUFSIZ), BUFSIZ)))
    text.len += got;
  close (ends[0]);
  *output = (struct span){ keep_span (buffer_since (&text, 0)), text.len };
  buffer_release (&text);
  return status_of (pid);
}

void
process_must (char const *command)
{
  if (process_run (&(struct process){ command }) != 0)
    exit (EXIT_FAILURE);
}

char const *
process_find (char const *name)
{
  char const *path = getenv ("PATH");
  struct words folders = words_split (span_of_string (path ? path : ""), ':');
  for (size_t i = 0; i < folders.count; i++)
    {
      char const *file
          = phrase ("%s/%s", *folders.at[i] ? folders.at[i] : ".", name);
      struct stat st;
      if (stat (file, &st) == 0 && S_ISREG (st.st_mode)
          && access (file, X_OK) == 0)
        return file;
    }
  return NULL;
}
