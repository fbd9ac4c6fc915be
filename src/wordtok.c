/* wordtok -- turn text into one record for each word.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include <stdlib.h>

#include "base/message.h"
#include "cli/group-options.h"
#include "cli/role.h"
#include "group/tally.h"
#include "sys/task.h"
#include "text/fold.h"
#include "text/ngrams.h"
#include "text/words.h"
#include "minmax.h"
#include "xalloc.h"

/* A line longer than this is read in pieces.  */
#define LONG_LINE MiB

enum
{
  FILE_NAME = CLI_LONG_ONLY
};

static struct cli_tool const tool = {
  .summary = "Print each word of the text as a record: the word, a TAB and 1.",
  .notes
  = "By default, words are split at Unicode white space and keep their"
    " case.\n-w and -l need UTF-8, UTF-16 or --encoding.  -S and -T apply to"
    " -c.",
};

static struct cli_option const option_table[]
    = { { 'w', "words", NULL,
          "words are runs of letters, marks, digits and _, in NFC; each Han or"
          " Hiragana character is a word" },
        { 'l', "lower", NULL, "put words in lower case" },
        { 'd', "delimiter", "SEP", "split at SEP, as in a list of tags" },
        { 'n', "ngrams", "N", "print each N words in a row, within a line" },
        { 'i', "id", NULL,
          "the first field of a line is an id; print it in place of 1" },
        { FILE_NAME, "file", NULL, "print the file's name in place of 1" },
        { 'c', "count", NULL, "print totals, as wordtok | kvsum would" },
        { 0 } };

/* What the words of a line depend on.  */
struct line_state
{
  struct buffer suffix; /* A TAB, the value and an LF.  */
  struct ngrams ngrams;
};

struct OWN_CACHE_LINES splitter
{
  struct job *job;
  struct block const *block;
  struct tokenizer tokenizer;
  struct line_state line;
};

struct job
{
  struct group_options options;
  struct word_rules rules;
  size_t n;
  bool id, file, count;

  struct group *group;
  struct splitter **splitters;
  struct line_state unfinished; /* Passed from one piece to the next.  */
};

static void
take_option (void *target, int key, char const *argument)
{
  struct job *job = target;
  job->rules.letters |= key == 'w';
  job->rules.lower |= key == 'l';
  job->id |= key == 'i';
  job->file |= key == FILE_NAME;
  job->count |= key == 'c';
  if (key == 'd')
    job->rules.separator = cli_separator (argument);
  if (key == 'n')
    job->n = cli_number (argument, 1, NGRAM_MAX, "number of words");
}

static void
count_words (struct splitter *s, char const *base, struct offsets const *words)
{
  struct rows rows;
  rows.bare = true;
  for (size_t done = 0; done < words->count; done += 2 * rows.count)
    {
      uint32_t const *at = words->at + done;
      rows.count = MIN ((words->count - done) / 2, ROW_BATCH);
      for (struct row *row = rows.at; row < rows.at + rows.count; at += 2)
        *row++ = (struct row){ base + at[0], at[1] - at[0] };
      group_add (s->job->group, s->block, &rows);
    }
}

static void
print_words (struct splitter *s, char const *base, struct offsets const *words)
{
  struct worker *worker = s->block->worker;
  struct span const suffix = buffer_since (&s->line.suffix, 0);
  uint64_t const short_suffix = load_word (suffix.ptr);
  struct pen pen = pen_open (&worker->out);
  for (uint32_t const *at = words->at, *end = at + words->count; at < end;
       at += 2)
    {
      struct span word = span_between (base + at[0], base + at[1]);
      pen_reserve (&pen, word.len + suffix.len);
      if (likely (word.len <= 16))
        memcpy (pen.next, word.ptr, 16);
      else
        memcpy (pen.next, word.ptr, word.len);
      pen.next += word.len;
      if (likely (suffix.len <= 8))
        store_word (pen.next, short_suffix);
      else
        copy_padded (pen.next, suffix);
      pen.next += suffix.len;
    }
  pen_close (pen);
  worker_limit_output (worker);
}

static void
emit (struct splitter *s, char const *base, struct offsets const *words)
{
  (s->job->group ? count_words : print_words) (s, base, words);
}

static void
emit_ngrams (struct splitter *s)
{
  if (s->job->n == 1)
    return;
  emit (s, s->line.ngrams.text.data, &s->line.ngrams.found);
  ngrams_drop_found (&s->line.ngrams);
}

/* Emit the words of TEXT, which under -n or -i is within one line.  Stop at
   a bad line, and return what follows it.  */
static struct span
split_text (struct splitter *s, struct span text)
{
  char const *bad = tokenizer_start (&s->tokenizer, text);
  for (char const *base; (base = tokenizer_next (&s->tokenizer));)
    if (s->job->n == 1)
      emit (s, base, &s->tokenizer.words);
    else
      {
        ngrams_add (&s->line.ngrams, base, &s->tokenizer.words);
        if (SCAN_BATCH < s->line.ngrams.found.count)
          emit_ngrams (s);
      }
  if (!bad)
    return span_after (text, text.len);

  emit_ngrams (s);
  struct span line = block_line_at (s->block, bad);
  struct span excerpt
      = span_between (bad - line.ptr < 40 ? line.ptr : bad, span_end (line));
  block_reject (s->block, bad,
                (struct fault){ "invalid UTF-8", excerpt, FOLD_CURE });
  return span_between (span_end (line), span_end (text));
}

static void
set_value (struct splitter *s, struct span value)
{
  struct buffer *suffix = &s->line.suffix;
  suffix->len = 0;
  buffer_put_byte (suffix, '\t');
  for (size_t i = 0; i < value.len; i++)
    {
      char c = value.ptr[i];
      buffer_put_byte (suffix, c == '\t' || c == '\n' || c == '\r' ? ' ' : c);
    }
  buffer_put_byte (suffix, '\n');
}

/* Take the id off the front of LINE, and return the rest.  */
static struct span
take_id (struct splitter *s, struct span line)
{
  struct span rest = line;
  struct span id = fields_next (&rest, '\t');
  emit_ngrams (s);
  set_value (s, id);
  if (!rest.ptr && !line_is_blank (line, '\t'))
    block_reject (s->block, line.ptr,
                  (struct fault){ "no TAB after the id", line,
                                  "kvsplit makes records of other formats; to"
                                  " index by file, use --file" });
  return rest.ptr ? rest : (struct span){ line.ptr, 0 };
}

static void
hand_over (struct line_state *to, struct line_state *from)
{
  to->suffix.len = 0;
  buffer_put (&to->suffix, buffer_since (&from->suffix, 0));
  ngrams_hand_over (&to->ngrams, &from->ngrams);
}

static void
split_lines (struct splitter *s, struct block const *b)
{
  if (b->continued || b->unfinished)
    worker_flush (b->worker);
  if (b->continued)
    hand_over (&s->line, &s->job->unfinished);
  for (struct span rest = b->text; rest.ptr && rest.len;)
    {
      struct span line = fields_next (&rest, '\n');
      bool starts = !b->continued || line.ptr != b->text.ptr;
      if (starts)
        ngrams_end_line (&s->line.ngrams);
      split_text (s, starts && s->job->id ? take_id (s, line) : line);
    }
  emit_ngrams (s);
  if (b->unfinished)
    hand_over (&s->job->unfinished, &s->line);
}

static void
consume (void *context, struct block const *b)
{
  struct job *job = context;
  struct splitter *s = job->splitters[b->worker->id];
  if (!s)
    {
      s = job->splitters[b->worker->id] = parallel_calloc (1, sizeof *s);
      s->job = job;
      s->tokenizer.rules = &job->rules;
      s->line.ngrams.n = job->n;
    }
  s->block = b;
  bool from_task = is_standard_input (b->file) && task_input_file ();
  set_value (s, span_of_string (!job->file  ? "1"
                                : from_task ? task_input_file ()
                                            : b->file));
  if (1 < job->n || job->id)
    split_lines (s, b);
  else
    /* Where one line is bad many are, so go on a line at a time.  */
    for (struct span rest = split_text (s, b->text); rest.len;)
      split_text (s, fields_next (&rest, '\n'));
  if (job->group)
    group_end_block (job->group, b);
}

static size_t
frame (void *context, struct block *b)
{
  struct job const *job = context;
  size_t whole = input_whole_lines (b->text);
  if (whole || b->text.len < LONG_LINE)
    return whole;
  size_t cut = words_cut (&job->rules, b->text);
  return !job->id || b->continued || memchr (b->text.ptr, '\t', cut) ? cut : 0;
}

static void
parse_command (int argc, char **argv, struct job *job)
{
  struct cli_group const groups[] = {
    { option_table, take_option, job },
    { group_memory_options, group_take_option, &job->options },
    { 0 },
  };
  cli_parse (argc, argv, &tool, groups, &job->options.input);
  if (1 < job->id + job->file + job->count)
    die_usage ("only one of -c, -i and --file can be given");
  if (job->rules.letters && job->rules.separator.len)
    die_usage ("only one of -d and -w can be given");
  word_rules_init (&job->rules);
  struct role const counting = {
    ROLE_KEYED, { 1, '\t' }, .partial = "", .merger = "kvsum", .gives = "sums"
  };
  struct role const splitting = { .names_files = job->file, .even = true };
  role_declare (job->count ? &counting : &splitting, &job->options.input);
  if (job->file && task_input_is_combined ())
    die (0, "--file cannot tell the files of a combined split apart; use"
            " TextInputFormat");
  job->count |= !job->id && !job->file && task_feeds_only_kvsum (argv);
}

int
main (int argc, char **argv)
{
  static struct job job;
  job.options.format = (struct key_format){ 1, '\t' };
  job.n = 1;
  parse_command (argc, argv, &job);

  struct input *input = &job.options.input;
  if (job.count)
    job.group = group_new (&job.options, &tally_reducer);
  job.splitters = xcalloc (input->threads, sizeof (void *));
  /* A line cannot be read in pieces if it may have to be skipped whole.  */
  struct consumer const in_pieces
      = { consume, frame, .unit = "word", .context = &job };
  struct consumer const whole = { consume, .context = &job };
  input_read (input,
              input->skip_bad && job.rules.folding ? &whole : &in_pieces);
  if (job.group)
    group_finish (job.group);
  return input_finish (input);
}
