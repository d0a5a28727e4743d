/* Jupyter's messages. On the wire, one is the frames: its route, "<IDS|MSG>", a signature, and in
 * JSON its header, its parent's header, metadata and content. */
#ifndef TSR_INTERP_HOSTS_JUPYTER_MESSAGE_H
#define TSR_INTERP_HOSTS_JUPYTER_MESSAGE_H

#include "interp/hosts/jupyter/connection.h"

#define PROTOCOL_VERSION "5.3"

enum { MOST_FRAMES = 16 }; /* Any later ones are buffers, which no request here uses. */

/* Starts as {0}. */
typedef struct {
    Channel channel;
    Text frames[MOST_FRAMES];
    int route_length;
    Item *header, *content;
} Message;

/* Replaces the message by the one that waits on the channel. False if there is none, or if that is
 * malformed or wrongly signed, which is logged. */
bool message_receive(Connection *connection, Channel channel, Message *message);

void message_free(Message *message);

#define SCOPED_MESSAGE __attribute__((cleanup(message_free))) Message

bool message_is(const Message *message, const char *type);

/* Sends a JSON object, as caused by `parent`: to its sender, or on CHANNEL_OUTPUT to everyone. */
void message_send(Connection *connection, Channel channel, const Message *parent, const char *type,
                  const char *content);

/* Sends the X_reply to an X_request. */
void message_reply(Connection *connection, const Message *request, const char *content);

/* Appends `"name": "text"`. */
void json_add_field(Text *out, const char *name, Bytes text);

#endif
