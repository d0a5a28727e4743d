/* A tree of items on its way from a child to its parent. An item is its kind and then its parts.
 * Every number is 8 bytes, and text follows its length. */
#ifndef TSR_OPS_FORMATS_ISOLATED_WIRE_H
#define TSR_OPS_FORMATS_ISOLATED_WIRE_H

#include "ops/formats/isolated/process.h"

typedef enum {
    SENT_NONE,
    SENT_TENSOR,
    SENT_BATCH,
    SENT_TEXT,
    SENT_LIST,
    SENT_RECORD,
    SENT_ARRAY,
    SENT_ERROR
} Sent;

/* In a child: an array that is still in the file. The member's name is its key. */
Item *wire_array(Child *child, const ChildArray *array, const char *key);

/* A NULL item is passed on as a failure. */
bool wire_send(Child *child, const Item *item);

/* Makes the parent's member for such an array. */
typedef Item *(*MakeMember)(Context *ctx, void *maker, Bytes name, Bytes key,
                            const StoredLayout *layout);

/* Checks all that it gets, since the child's memory may have been damaged. */
Item *wire_receive(Context *ctx, ByteStream *stream, Input *input, MakeMember make, void *maker);

#endif
