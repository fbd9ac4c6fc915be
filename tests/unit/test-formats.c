/* Test the field reader's other formats on random text.
   SPDX-License-Identifier: GPL-3.0-or-later */

#include <config.h>

#include "model-fields.h"

TEST (rows_read_alike_wherever_they_are_cut)
{
  REPEAT (1000 * FRAMING_COUNT)
    check_framing (
        random_text (S ("a/b\t/\t/,/\"/\"\"/\t\"/\"\t/\"\n/\n/\n/\r\n/"
                        "\r/\\/\\\n/\\\"/#/ /N/"),
                     30),
        turn);
}

TEST (json_follows_the_grammar)
{
  REPEAT (3000)
    check_json (
        random_text (S ("{\"a\":/{\"b\":[/[/]/}/}\n/]\n/,/,\"a\":/1/-0.5e1/0/"
                        "null/\"\\u00e9\\\\\"/\"/\\/ /\n/{\"a\":[1]}\n/"),
                     40));
}

TEST (log_fields_are_independent)
{
  REPEAT (600)
    {
      struct buffer text = { 0 };
      struct span const parts[]
          = { S ("h - - "),          S ("[05/Jan/2026:09:14:02 +0100] \""),
              S ("GET /a HTTP/1.1"), S ("\" 200 5"),
              S (" \"r\" \"a\""),    S ("\n") };
      for (size_t i = 0; i < 5 * countof (parts); i++)
        {
          buffer_append (&text, parts[i % countof (parts)]);
          if (!below (4))
            buffer_put (&text,
                        random_text (S ("x/ /,/\"/\\/[/- /\t/\\x22/"), 4));
        }
      check_log (take_buffer (&text));
    }
}

TEST_MAIN (cmocka_unit_test (rows_read_alike_wherever_they_are_cut),
           cmocka_unit_test (json_follows_the_grammar),
           cmocka_unit_test (log_fields_are_independent))
