/* The paths that are wanted of JSON values, as a graph to walk along.
   SPDX-License-Identifier: GPL-3.0-or-later

   A key may hold dots itself, so a node has an edge to each node below it:
   a.b is found in {"a":{"b":1}} and in {"a.b":1}.  Only SEEN changes once the
   graph is made.  */

#ifndef KV_JSON_PATHS_H
#define KV_JSON_PATHS_H

#include "fields/layout.h"

#define JSON_BUCKETS 64

struct json_edge
{
  struct span key;
  uint64_t word; /* See json_key_word.  */
  size_t index;  /* In an array, or SIZE_MAX if KEY is no number.  */
  struct json_node *node;
  struct json_edge const *next, *next_in_bucket;
};

struct json_lookup
{
  bool initials[256]; /* What may follow the quote that opens a key.  */
  struct json_edge const *buckets[JSON_BUCKETS];
};

struct json_node
{
  size_t id; /* From 0.  */
  struct json_edge const *edges;
  struct json_lookup *lookup; /* Null if there are no edges.  */
  bool indexed;               /* Some edge has an index.  */
  struct json_node *element;  /* What [] leads to, or null.  */
  _Atomic bool seen;
};

struct json_paths
{
  struct json_node *root;
  size_t node_count;
  struct json_node **fields; /* Those that make up a row.  */
  size_t field_count;
  struct json_node **arrays; /* Those with an element, outer ones first.  */
  size_t array_count;
  bool closed; /* The root must have no member that lacks an edge.  */
};

/* Make the graph for L, whose columns then refer to its fields.  L's names
   stand for the positions; they are the very keys if LITERAL, else paths.  */
struct json_paths *json_paths_new (struct layout *l, size_t column_count,
                                   bool literal, struct arena *);

/* Say which names no line has had.  */
void json_note_unseen (struct layouts const *);

/* The first eight bytes of padded KEY.  */
INLINE uint64_t
json_key_word (struct span key)
{
  return load_word (key.ptr)
         & load_word (prefix_mask (key.len < 8 ? key.len : 8));
}

INLINE size_t
json_bucket (uint64_t word, size_t len)
{
  return (word + len) * UINT64_C (0x9e3779b97f4a7c15)
         / (UINT64_MAX / JSON_BUCKETS + 1);
}

/* Where padded KEY leads from NODE, which has edges; or null.  */
INLINE struct json_node *
json_follow_key (struct json_node const *node, struct span key)
{
  uint64_t const word = json_key_word (key);
  for (struct json_edge const *e
       = node->lookup->buckets[json_bucket (word, key.len)];
       e; e = e->next_in_bucket)
    if (e->word == word && e->key.len == key.len
        && (key.len <= 8 || span_equal (e->key, key)))
      return e->node;
  return NULL;
}

INLINE struct json_node *
json_follow_index (struct json_node const *node, size_t index)
{
  for (struct json_edge const *e = node->edges; e; e = e->next)
    if (e->index == index)
      return e->node;
  return NULL;
}

#endif
