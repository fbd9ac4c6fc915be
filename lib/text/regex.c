/* Regular expressions, on PCRE2.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "text/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <stdlib.h>
#include <unistr.h>

#include "base/message.h"
#include "text/callouts.h"
#include "text/utf8.h"
#include "c-ctype.h"
#include "minmax.h"
#include "xalloc.h"

/* The most that one search may use to remember where it has been.  */
#define MEMORY_LIMIT (64 * MiB)

/* PCRE2's match limit bounds only the choices made from one starting place,
   and each may cost a pass over the subject.  So a search runs at first under
   a limit low enough that it reads at most QUICK_BYTES.  If that is not
   enough, it is first tried with callouts, which count steps.  */
enum
{
  QUICK_BYTES = 1 << 30,
  STEPS_MAX = 100000000, /* For all the searches in one subject...  */
  STEPS_PER_BYTE = 16,   /* ...and so many more for each of its bytes.  */
  BYTES_PER_STEP = 16
};

struct code
{
  pcre2_code *pcre;
  bool native; /* It has been compiled to machine code.  */
  uint32_t flags;
};

/* On ASCII the two agree, and bytes are quicker.  Either may be null.  */
struct regex
{
  struct code characters, bytes;
  struct span pattern; /* A copy.  */

  /* Patterns such as [-:] and \d+ are common, and in short ASCII need no
     search but for one of the MEMBERS; and for more, if the class REPEATS.  */
  bool is_class, repeats;
  bool members[128];
};

struct matcher
{
  struct regex const *regex;
  pcre2_match_data *data;
  PCRE2_SIZE *offsets; /* In SEARCHED, a pair for each group.  */
  pcre2_match_context *context;
  pcre2_jit_stack *stack; /* Made when the small default one overflows.  */
  size_t stack_size;
  struct code code;
  struct code trial;       /* One of the next two, if steps are counted.  */
  struct code counting[2]; /* With callouts; by whether it is for UTF-8.  */
  size_t longest; /* What the match limit allows for; 0 if counting.  */
  uint64_t steps_left;
  size_t position; /* At the last callout.  */
  bool by_class;
  struct span subject;
  struct span searched;  /* The subject, or else MENDED.  */
  struct buffer mended;  /* The subject, with its stray bytes in UTF-8.  */
  struct buffer origins; /* A uint32_t for each offset in MENDED.  */
};

static void *
must (void *allocated)
{
  if (!allocated)
    xalloc_die ();
  return allocated;
}

static struct code
compile (struct span pattern, uint32_t flags, struct regex_error *error)
{
  int status;
  pcre2_code *pcre = pcre2_compile ((PCRE2_SPTR)pattern.ptr, pattern.len,
                                    flags | PCRE2_NEVER_BACKSLASH_C, &status,
                                    &error->offset, NULL);
  if (pcre)
    {
      size_t size = 0;
      pcre2_jit_compile (pcre, PCRE2_JIT_COMPLETE);
      pcre2_pattern_info (pcre, PCRE2_INFO_JITSIZE, &size);
      return (struct code){ pcre, size != 0, flags };
    }
  if (status == PCRE2_ERROR_HEAP_FAILED)
    xalloc_die ();
  pcre2_get_error_message (status, (PCRE2_UCHAR *)error->reason,
                           sizeof error->reason);
  return (struct code){ 0 };
}

/* Does PATTERN, which is valid, match one character, whatever is around it? */
static bool
is_one_class (struct span pattern)
{
  char const *p = pattern.ptr;
  if (pattern.len == 1)
    return !strchr ("^$|", p[0]);
  if (pattern.len == 2)
    return p[0] == '\\' && (c_ispunct (p[1]) || strchr ("dDsSwW", p[1]));
  return pattern.len && p[0] == '['
         && memchr (p, ']', pattern.len) == span_end (pattern) - 1;
}

static void
find_members (struct regex *regex, struct span pattern)
{
  regex->is_class = is_one_class (pattern);
  if (!regex->is_class && span_ends_with (pattern, span_of_string ("+")))
    regex->is_class = regex->repeats
        = is_one_class ((struct span){ pattern.ptr, pattern.len - 1 });
  pcre2_match_data *data = must (pcre2_match_data_create (1, NULL));
  for (size_t c = 0; regex->is_class && c < countof (regex->members); c++)
    regex->members[c]
        = 0 <= pcre2_match (regex->bytes.pcre, &(PCRE2_UCHAR){ c }, 1, 0,
                            PCRE2_NO_JIT, data, NULL);
  pcre2_match_data_free (data);
}

struct regex *
regex_compile (struct span pattern, struct regex_error *error)
{
  struct regex regex = { 0 };
  struct regex_error problem;
  struct regex_error ignored;
  if (u8_check ((uint8_t const *)pattern.ptr, pattern.len))
    regex.bytes = compile (pattern, PCRE2_NEVER_UTF, &problem);
  else
    {
      regex.characters = compile (pattern, PCRE2_UTF | PCRE2_UCP, &problem);
      if (regex.characters.pcre && utf8_length (pattern) == pattern.len)
        regex.bytes = compile (pattern, PCRE2_NEVER_UTF, &ignored);
      if (regex.bytes.pcre)
        find_members (&regex, pattern);
    }
  if (regex.characters.pcre || regex.bytes.pcre)
    {
      regex.pattern.ptr = ximemdup0 (pattern.ptr, pattern.len);
      regex.pattern.len = pattern.len;
      return xmemdup (&regex, sizeof regex);
    }
  if (!error)
    die_usage ("invalid regular expression %s: %s", shown (pattern),
               problem.reason);
  *error = problem;
  return NULL;
}

void
regex_free (struct regex *regex)
{
  if (!regex)
    return;
  pcre2_code_free (regex->characters.pcre);
  pcre2_code_free (regex->bytes.pcre);
  free ((char *)regex->pattern.ptr);
  free (regex);
}

static pcre2_code const *
either_code (struct regex const *regex)
{
  return regex->characters.pcre ? regex->characters.pcre : regex->bytes.pcre;
}

static uint32_t
info (struct regex const *regex, uint32_t what)
{
  uint32_t value;
  pcre2_pattern_info (either_code (regex), what, &value);
  return value;
}

size_t
regex_groups (struct regex const *regex)
{
  return info (regex, PCRE2_INFO_CAPTURECOUNT);
}

struct span
regex_group_name (struct regex const *regex, size_t n)
{
  /* An entry is a group's number in two bytes, and then its name.  */
  PCRE2_SPTR entry;
  pcre2_pattern_info (either_code (regex), PCRE2_INFO_NAMETABLE, &entry);
  for (uint32_t left = info (regex, PCRE2_INFO_NAMECOUNT); left; left--)
    {
      if ((size_t)(entry[0] << 8 | entry[1]) == n)
        return span_of_string ((char const *)entry + 2);
      entry += info (regex, PCRE2_INFO_NAMEENTRYSIZE);
    }
  return span_of_string ("");
}

struct matcher *
matcher_new (struct regex const *regex)
{
  struct matcher *m = xzalloc (sizeof *m);
  m->regex = regex;
  m->data = must (
      pcre2_match_data_create_from_pattern (either_code (regex), NULL));
  m->offsets = pcre2_get_ovector_pointer (m->data);
  m->context = must (pcre2_match_context_create (NULL));
  pcre2_set_heap_limit (m->context, MEMORY_LIMIT / KiB);
  return m;
}

void
matcher_free (struct matcher *m)
{
  if (!m)
    return;
  pcre2_match_data_free (m->data);
  pcre2_match_context_free (m->context);
  pcre2_jit_stack_free (m->stack);
  pcre2_code_free (m->counting[0].pcre);
  pcre2_code_free (m->counting[1].pcre);
  buffer_release (&m->mended);
  buffer_release (&m->origins);
  free (m);
}

static int
count_step (pcre2_callout_block *at, void *matcher)
{
  struct matcher *m = matcher;
  size_t const now = at->current_position;
  size_t const moved = MAX (now, m->position) - MIN (now, m->position);
  uint64_t const steps = 1 + moved / BYTES_PER_STEP;
  if (m->steps_left < steps)
    return PCRE2_ERROR_CALLOUT;
  m->steps_left -= steps;
  m->position = now;
  return 0;
}

/* Code that tells whether REGEX matches, and at what cost.  It is best without
   groups, which beside callouts keep PCRE2 from skipping hopeless starts.  */
static struct code
compile_counting (struct regex const *regex, uint32_t flags)
{
  struct span const pattern = regex->pattern;
  if (!info (regex, PCRE2_INFO_NAMECOUNT)
      && !info (regex, PCRE2_INFO_BACKREFMAX))
    flags |= PCRE2_NO_AUTO_CAPTURE;
  struct regex_error ignored;
  struct buffer text = { 0 };
  struct code code
      = (add_callouts (&text, pattern, flags)
             ? compile (buffer_since (&text, 0), flags, &ignored)
             : compile (pattern, flags | PCRE2_AUTO_CALLOUT, &ignored));
  buffer_release (&text);
  return code;
}

/* Count the steps of all further searches in this subject.  A pattern that
   does not compile for that is left to PCRE2's own limit.  */
COLD static void
start_counting (struct matcher *m)
{
  struct code *counting = &m->counting[(m->code.flags & PCRE2_UTF) != 0];
  if (!counting->pcre)
    *counting = compile_counting (m->regex, m->code.flags);
  m->trial = *counting;
  m->steps_left = STEPS_MAX + (uint64_t)STEPS_PER_BYTE * m->searched.len;
  m->position = m->longest = 0;
  pcre2_set_callout (m->context, count_step, m);
  pcre2_set_match_limit (m->context, MIN (m->steps_left, UINT32_MAX));
}

/* Set the limit for quick searches in the subject, and any of like length.  */
static void
limit_search (struct matcher *m)
{
  m->longest = m->searched.len | 255;
  size_t const limit = QUICK_BYTES / m->longest / m->longest;
  m->trial.pcre = NULL;
  pcre2_set_callout (m->context, NULL, NULL);
  pcre2_set_match_limit (m->context, limit);
  if (!limit)
    start_counting (m);
}

INLINE int
run (struct matcher *m, struct code const *code, size_t from, uint32_t flags)
{
  return (code->native ? pcre2_jit_match : pcre2_match) (
      code->pcre, (PCRE2_SPTR)m->searched.ptr, m->searched.len, from,
      flags | PCRE2_NO_UTF_CHECK, m->data, m->context);
}

static enum match
search (struct matcher *m, size_t from, uint32_t flags)
{
  int result = unlikely (m->trial.pcre) ? run (m, &m->trial, from, flags) : 0;
  if (0 <= result)
    result = run (m, &m->code, from, flags);
  if (likely (PCRE2_ERROR_NOMATCH <= result))
    return result == PCRE2_ERROR_NOMATCH ? MATCH_NONE : MATCH_FOUND;
  if (result == PCRE2_ERROR_NOMEMORY)
    xalloc_die ();
  if (result == PCRE2_ERROR_MATCHLIMIT && m->longest)
    {
      start_counting (m);
      return search (m, from, flags);
    }
  if (result != PCRE2_ERROR_JIT_STACKLIMIT || m->stack_size == MEMORY_LIMIT)
    return MATCH_GAVE_UP;
  m->stack_size = m->stack ? 4 * m->stack_size : MEMORY_LIMIT / 64;
  pcre2_jit_stack_free (m->stack);
  m->stack = must (pcre2_jit_stack_create (MiB, m->stack_size, NULL));
  pcre2_jit_stack_assign (m->context, NULL, m->stack);
  return search (m, from, flags);
}

INLINE enum match
search_class (struct matcher *m, size_t from)
{
  bool const *members = m->regex->members;
  unsigned char const *s = (unsigned char const *)m->subject.ptr;
  size_t const len = m->subject.len;
  while (from < len && !members[s[from]])
    from++;
  size_t end = from + 1;
  while (m->regex->repeats && end < len && members[s[end]])
    end++;
  m->offsets[0] = from;
  m->offsets[1] = end;
  return from < len ? MATCH_FOUND : MATCH_NONE;
}

static void
add_origin (struct matcher *m, uint32_t offset)
{
  buffer_append (&m->origins, (struct span){ (char *)&offset, sizeof offset });
}

COLD static void
mend (struct matcher *m)
{
  m->mended.len = m->origins.len = 0;
  for (size_t i = 0; i < m->subject.len;)
    {
      ucs4_t c;
      size_t len = utf8_first (span_after (m->subject, i), &c);
      int written
          = u8_uctomb ((uint8_t *)buffer_reserve (&m->mended, 4), c, 4);
      m->mended.len += written;
      while (written--)
        add_origin (m, i);
      i += len;
    }
  add_origin (m, m->subject.len);
  m->searched = buffer_since (&m->mended, 0);
}

enum match
matcher_find (struct matcher *m, struct span subject)
{
  m->subject = m->searched = subject;
  m->by_class = m->regex->is_class && subject.len <= 64 && is_ascii (subject);
  if (m->by_class)
    return search_class (m, 0);
  m->code = m->regex->bytes;
  if (m->regex->characters.pcre && !(m->code.pcre && is_ascii (subject)))
    {
      m->code = m->regex->characters;
      if (u8_check ((uint8_t const *)subject.ptr, subject.len))
        mend (m);
    }
  if (unlikely (m->longest != (m->searched.len | 255)))
    limit_search (m);
  return search (m, 0, 0);
}

enum match
matcher_find_next (struct matcher *m)
{
  if (m->by_class)
    return search_class (m, m->offsets[1]);
  bool was_empty = m->offsets[1] <= m->offsets[0];
  return search (m, m->offsets[1], was_empty ? PCRE2_NOTEMPTY_ATSTART : 0);
}

struct span
matcher_group (struct matcher const *m, size_t n)
{
  size_t start = m->offsets[2 * n];
  size_t end = m->offsets[2 * n + 1];
  if (start == PCRE2_UNSET)
    start = end = 0;
  if (unlikely (m->searched.ptr != m->subject.ptr))
    {
      uint32_t const *origins = (void *)m->origins.data;
      start = origins[start];
      end = origins[end];
    }
  return (struct span){ m->subject.ptr + start, end - start };
}

struct fault
matcher_fault (struct span subject)
{
  return (struct fault){
    "the regular expression needs too many steps, or over 64 MiB, for",
    subject,
    "give it fewer ways to match: write [ab]* for (a|b)*, a+ for (a+)+, and"
    " ^[^a]*a[^b]*b for a.*b"
  };
}
