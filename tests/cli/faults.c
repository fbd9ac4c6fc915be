/* An LD_PRELOAD library that makes calls into the C library go wrong.

   FAULT names what goes wrong, and FAULT_AFTER how many such calls succeed
   first.  When the fault strikes, the file "struck" is made in the current
   folder, so that a test knows that it has tested something.

     short      reads and writes move a few bytes at a time
     interrupt  every other read and write fails with EINTR
     read       reads fail with EIO
     spill      writes to any but the standard streams fail with ENOSPC
     shrink     the file "input" is cut to FAULT_SIZE bytes after a read
     memory     allocations fail
     thread     threads cannot start
     random     getrandom is missing
     pipe       pipes cannot grow  */

#define _GNU_SOURCE
#undef _FORTIFY_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/uio.h>
#include <unistd.h>

/* The function that this library's NAME hides.  */
#define REAL(name) ((__typeof__ (&(name)))dlsym (RTLD_NEXT, #name))

static char const *fault = "";
static long fault_after;
static atomic_long calls;

static long
number_from_environment (char const *name)
{
  char const *text = getenv (name);
  return text ? strtol (text, NULL, 10) : 0;
}

__attribute__ ((constructor)) static void
read_environment (void)
{
  char const *name = getenv ("FAULT");
  fault = name ? name : "";
  fault_after = number_from_environment ("FAULT_AFTER");
}

/* Count a call that fault NAME applies to.  Return true if it strikes.  */
static bool
strikes (char const *name)
{
  if (strcmp (name, fault) != 0)
    return false;
  if (calls++ < fault_after)
    return false;

  /* Any thread that is struck may be the one to end the program.  */
  static atomic_bool marked;
  if (!marked)
    close (open ("struck", O_WRONLY | O_CREAT, 0600));
  marked = true;
  return true;
}

static bool
fails (char const *name, int error)
{
  bool struck = strikes (name);
  if (struck)
    errno = error;
  return struck;
}

static bool
interrupted (void)
{
  static _Thread_local bool last_time;
  last_time = !last_time && fails ("interrupt", EINTR);
  return last_time;
}

static size_t
shortened (size_t size)
{
  static size_t const limits[] = { 1, 2, 61, 1, 509, 4099 };
  if (!strikes ("short"))
    return size;
  size_t limit = limits[(size_t)calls % (sizeof limits / sizeof *limits)];
  return size < limit ? size : limit;
}

static bool
read_fails (void)
{
  return interrupted () || fails ("read", EIO);
}

static bool
write_fails (int fd)
{
  return interrupted () || (fd > STDERR_FILENO && fails ("spill", ENOSPC));
}

static void
maybe_shrink (void)
{
  if (strikes ("shrink")
      && truncate ("input", number_from_environment ("FAULT_SIZE")) != 0)
    abort ();
}

/* The C library's headers give these parameters reserved names.
   NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)  */

ssize_t
read (int fd, void *buffer, size_t size)
{
  if (read_fails ())
    return -1;
  ssize_t result = REAL (read) (fd, buffer, shortened (size));
  maybe_shrink ();
  return result;
}

ssize_t
pread (int fd, void *buffer, size_t size, off_t offset)
{
  if (read_fails ())
    return -1;
  ssize_t result = REAL (pread) (fd, buffer, shortened (size), offset);
  maybe_shrink ();
  return result;
}

ssize_t
write (int fd, void const *buffer, size_t size)
{
  return write_fails (fd) ? -1 : REAL (write) (fd, buffer, shortened (size));
}

ssize_t
pwrite (int fd, void const *buffer, size_t size, off_t offset)
{
  if (write_fails (fd))
    return -1;
  return REAL (pwrite) (fd, buffer, shortened (size), offset);
}

/* Writing only the first piece that holds anything is always allowed.  */
ssize_t
writev (int fd, struct iovec const *pieces, int count)
{
  for (int i = 0; i < count; i++)
    if (pieces[i].iov_len)
      return write (fd, pieces[i].iov_base, pieces[i].iov_len);
  return 0;
}

void *
mmap (void *address, size_t size, int access, int flags, int fd, off_t offset)
{
  if (fails ("memory", ENOMEM))
    return MAP_FAILED;
  void *result = REAL (mmap) (address, size, access, flags, fd, offset);
  if (!(flags & MAP_ANONYMOUS))
    maybe_shrink ();
  return result;
}

void *
malloc (size_t size)
{
  return fails ("memory", ENOMEM) ? NULL : REAL (malloc) (size);
}

void *
calloc (size_t count, size_t size)
{
  return fails ("memory", ENOMEM) ? NULL : REAL (calloc) (count, size);
}

void *
realloc (void *old, size_t size)
{
  return fails ("memory", ENOMEM) ? NULL : REAL (realloc) (old, size);
}

void *
aligned_alloc (size_t alignment, size_t size)
{
  if (fails ("memory", ENOMEM))
    return NULL;
  return REAL (aligned_alloc) (alignment, size);
}

int
posix_memalign (void **result, size_t alignment, size_t size)
{
  if (strikes ("memory"))
    return ENOMEM;
  return REAL (posix_memalign) (result, alignment, size);
}

int
pthread_create (pthread_t *thread, pthread_attr_t const *attributes,
                void *(*start) (void *), void *argument)
{
  if (strikes ("thread"))
    return EAGAIN;
  return REAL (pthread_create) (thread, attributes, start, argument);
}

ssize_t
getrandom (void *buffer, size_t size, unsigned int flags)
{
  return fails ("random", ENOSYS) ? -1
                                  : REAL (getrandom) (buffer, size, flags);
}

int
fcntl (int fd, int command, ...)
{
  va_list args;
  va_start (args, command);
  void *argument = va_arg (args, void *);
  va_end (args);
  if (command == F_SETPIPE_SZ && fails ("pipe", EPERM))
    return -1;
  return REAL (fcntl) (fd, command, argument);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name)  */
