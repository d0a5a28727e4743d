/* The five sockets that a connection file names, and the key that signs their messages. */
#ifndef TSR_INTERP_HOSTS_JUPYTER_CONNECTION_H
#define TSR_INTERP_HOSTS_JUPYTER_CONNECTION_H

#include "interp/hosts/jupyter/transport.h"
#include "ops/formats/items/item.h"

typedef enum {
    CHANNEL_SHELL,
    CHANNEL_CONTROL,
    CHANNEL_INPUT,
    CHANNEL_OUTPUT,
    CHANNEL_HEARTBEAT,
    CHANNEL_COUNT
} Channel;

/* Starts as {0}. */
typedef struct {
    const Transport *transport;
    void *owner, *sockets[CHANNEL_COUNT];
    Text key;              /* Empty if messages are not signed. */
    uint64_t name;         /* Of this run. */
    _Atomic uint64_t sent; /* Numbers the messages. */
} Connection;

/* The connection needs closing either way. */
bool connection_open(Context *ctx, Connection *connection, const char *path);
void connection_close(Connection *connection);

/* A field of a JSON object, or `otherwise` if it has none of that kind. Bools count as integers. */
const char *text_field(const Item *object, const char *name, const char *otherwise);
int64_t integer_field(const Item *object, const char *name, int64_t otherwise);

/* A text field with any NULs that it has, or "". */
Bytes bytes_field(const Item *object, const char *name);

#endif
