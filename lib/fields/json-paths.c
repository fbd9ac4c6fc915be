/* The paths that are wanted of JSON values, as a graph to walk along.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "fields/json-paths.h"

#include "base/message.h"
#include "c-ctype.h"

struct builder
{
  struct json_paths *paths;
  struct arena *arena;
};

static struct json_node *
new_node (struct builder *b)
{
  struct json_node *node = arena_alloc (b->arena, sizeof *node);
  *node = (struct json_node){ b->paths->node_count++ };
  return node;
}

static size_t
index_of (struct span key)
{
  size_t index = 0;
  for (size_t i = 0; i < key.len; i++)
    {
      if (!c_isdigit (key.ptr[i]) || 9 < i)
        return SIZE_MAX;
      index = 10 * index + (key.ptr[i] - '0');
    }
  return key.len ? index : SIZE_MAX;
}

/* Return where KEY leads from FROM.  If nowhere yet, let it lead to TO, or if
   that is null to a new node.  */
static struct json_node *
link_nodes (struct builder *b, struct json_node *from, struct span key,
            struct json_node *to)
{
  if (!from->lookup)
    {
      from->lookup = arena_alloc (b->arena, sizeof *from->lookup);
      *from->lookup = (struct json_lookup){ .initials['\\'] = true };
    }
  from->lookup->initials[key.len ? (unsigned char)*key.ptr : '"'] = true;
  struct json_node *known = json_follow_key (from, key);
  if (known)
    return known;

  struct json_edge *e = arena_alloc (b->arena, sizeof *e);
  *e = (struct json_edge){ key, json_key_word (key), index_of (key),
                           to ? to : new_node (b), from->edges };
  struct json_edge const **bucket
      = &from->lookup->buckets[json_bucket (e->word, key.len)];
  e->next_in_bucket = *bucket;
  from->edges = *bucket = e;
  from->indexed |= e->index != SIZE_MAX;
  return e->node;
}

/* Add PATH, which has no [], below TOP.  Return its node.  */
static struct json_node *
add_keys (struct builder *b, struct json_node *top, struct span path)
{
  for (char const *end = path.ptr;; end++)
    {
      end = span_find (span_between (end, span_end (path)), '.');
      struct span const prefix = span_between (path.ptr, end);
      struct json_node *node = link_nodes (b, top, prefix, NULL);
      for (char const *dot = path.ptr;
           (dot = span_find (span_between (dot, end), '.')) < end; dot++)
        link_nodes (b, json_follow_key (top, span_between (path.ptr, dot)),
                    span_between (dot + 1, end), node);
      if (end == span_end (path))
        return node;
    }
}

static struct json_node *
add_path (struct builder *b, struct span path)
{
  struct span const each = span_of_string ("[]");
  for (struct json_node *node = b->paths->root;; node = node->element)
    {
      char const *end = span_search (path, each);
      if (path.ptr < end)
        node = add_keys (b, node, span_between (path.ptr, end));
      if (end == span_end (path))
        return node;
      if (!node->element)
        {
          node->element = new_node (b);
          b->paths->arrays[b->paths->array_count++] = node;
        }
      path = span_between (end + each.len, span_end (path));
      path = span_after (path, path.len && *path.ptr == '.');
    }
}

struct json_paths *
json_paths_new (struct layout *l, size_t column_count, bool literal,
                struct arena *arena)
{
  struct names const *names = &l->schema.names;
  size_t bytes = 0;
  for (size_t i = 0; i < names->count; i++)
    bytes += names->at[i].text.len;
  for (size_t i = 0; i < column_count; i++)
    bytes += l->columns[i].name.len;

  struct json_paths *paths = arena_alloc (arena, sizeof *paths);
  struct builder b = { paths, arena };
  *paths = (struct json_paths){
    .fields
    = arena_alloc (arena, (names->count + column_count) * sizeof (void *)),
    .arrays = arena_alloc (arena, bytes / 2 * sizeof (void *))
  };
  paths->root = new_node (&b);
  for (size_t i = 0; i < names->count; i++)
    paths->fields[paths->field_count++]
        = (literal ? link_nodes (&b, paths->root, names->at[i].text, NULL)
                   : add_path (&b, names->at[i].text));
  for (struct selector *s = l->columns; s < l->columns + column_count; s++)
    if (s->name.len)
      {
        paths->fields[paths->field_count++] = add_path (&b, s->name);
        s->first = s->last = paths->field_count;
      }

  /* A position that has no name must not reach the fields of the paths.  */
  for (struct selector *s = l->columns; s < l->columns + column_count; s++)
    {
      paths->closed |= literal && s->last == SELECT_TO_END;
      size_t const last = layout_range_end (l, s, names->count);
      if (!s->name.len && names->count < last && last <= paths->field_count)
        s->first = s->last = paths->field_count + 1;
    }
  return paths;
}

void
json_note_unseen (struct layouts const *all)
{
  for (size_t i = 0; i < all->request->wanted_count; i++)
    {
      bool read = false;
      bool seen = false;
      struct span const name = all->request->wanted[i].name;
      for (struct layout const *l = all->newest; l && name.len; l = l->older)
        {
          read |= l->paths && l->paths->root->seen;
          seen |= l->paths ? l->paths->fields[l->columns[i].first - 1]->seen
                           : l->schema.names.count != 0;
        }
      for (size_t j = 0; j < i && read; j++)
        seen |= all->request->wanted[j].name.len
                && span_equal (all->request->wanted[j].name, name);
      if (read && !seen)
        complain (0,
                  "no line has %s; in JSON, letter case counts, and an "
                  "array's elements are [].NAME",
                  shown (name));
    }
}
